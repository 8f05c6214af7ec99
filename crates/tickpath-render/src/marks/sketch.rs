//! A display list in the making.

use std::collections::HashMap;

use tickpath_model::grid::Region;
use tickpath_model::level::caps::grouped;
use tickpath_model::meter;

use crate::list::{Anchor, DisplayList, Ink, Look, LookId, Mark, Meaning, Phrase, Point, Sizing, Stroke, Track};
use crate::scene::Scene;

#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// The whole route at once, with so many pixels to a cell. What follows the plan is shown at its end.
    Still(f64),
    Animation,
    Page,
}

/// From the bottom to the top.
#[derive(Clone, Copy)]
pub enum Tier {
    /// Only for what never changes.
    Floor,
    Sweeps,
    Fixtures,
    Trails,
    Bodies,
    Items,
    Goals,
    Guards,
    Doors,
    Remarks,
    Names,
}

/// Whose steps a mark's tracks count, and when it is shown.
#[derive(Clone, Copy)]
pub enum Follows {
    Ticks,
    Steps(usize),
    /// The steps of an actor, while that is picked out.
    Picked(usize),
    /// The same, while another is.
    Unpicked(usize),
}

pub struct Sketch<'a> {
    pub medium: Medium,
    pub list: DisplayList<'a>,
    /// By their JSON, so that a thousand alike things share a look.
    known_looks: HashMap<String, LookId>,
    known_phrases: HashMap<Phrase, usize>,
}

impl<'a> Sketch<'a> {
    pub fn new(scene: &'a Scene, medium: Medium) -> Self {
        let list = DisplayList {
            title: scene.title(),
            verdict: &scene.findings.verdict,
            has_failed: scene.findings.has_failed,
            ground: &scene.ground,
            hatches: Vec::new(),
            looks: Vec::new(),
            layers: (0..=Tier::Names as usize).map(|_| Vec::new()).collect(),
            movers: Vec::new(),
            phrases: Vec::new(),
            picked: scene.findings.picked,
            timeline: &scene.timeline,
            legend: Vec::new(),
            chart: scene.findings.shift.as_ref().map(|shift| &shift.backlog),
            notes: Vec::new(),
            shows_start: scene.shows_start(),
            glides: scene.has_things_that_glide(),
            bytes: 0,
        };
        Self { medium, list, known_looks: HashMap::new(), known_phrases: HashMap::new() }
    }

    pub fn is_still(&self) -> bool {
        matches!(self.medium, Medium::Still(_))
    }

    /// Counts bytes that the list will hold, and says whether the limits allow them.
    pub fn has_room(&mut self, bytes: usize) -> bool {
        self.list.bytes += bytes;
        meter::hold_for_picture(self.list.bytes);
        meter::work(bytes).is_ok()
    }

    pub fn look(&mut self, look: Look) -> LookId {
        let json = serde_json::to_string(&look).expect("it has no map");
        *self.known_looks.entry(json).or_insert_with_key(|json| {
            self.list.bytes += 2 * json.len();
            self.list.looks.push(look);
            self.list.looks.len() as LookId - 1
        })
    }

    pub fn phrase(&mut self, phrase: Phrase) -> usize {
        *self.known_phrases.entry(phrase).or_insert_with_key(|phrase| {
            self.list.phrases.push(phrase.clone());
            self.list.phrases.len() - 1
        })
    }

    /// The one look while a track is false, and the other while it is true.
    pub fn either(&mut self, track: &Track<bool>, looks: [Look; 2]) -> Track<LookId> {
        let looks = looks.map(|look| self.look(look));
        track.map(|is_true| looks[usize::from(is_true)])
    }

    pub fn add(&mut self, layer: Tier, place: Anchor, follows: Follows, looks: Track<LookId>) {
        let (mover, if_picked) = match follows {
            Follows::Ticks => (None, None),
            Follows::Steps(actor) => (Some(actor), None),
            Follows::Picked(actor) => (Some(actor), Some(true)),
            Follows::Unpicked(actor) => (Some(actor), Some(false)),
        };
        let place_bytes = match &place {
            Anchor::Cells(cells) if cells.is_empty() => return,
            Anchor::Cells(cells) => cells.bytes(),
            Anchor::Grid(cells) => size_of_val(cells.words()),
            Anchor::Walk(cells) => cells.bytes(),
            Anchor::Dash(way, reached) => size_of_val(&way[..]) + reached.bytes(),
            Anchor::Stances(_) | Anchor::Mover | Anchor::Ahead | Anchor::Trail | Anchor::Route => 0,
        };
        if self.has_room(size_of::<Mark>() + place_bytes + looks.bytes()) {
            self.list.layers[layer as usize].push(Mark { place, looks, mover, if_picked });
        }
    }

    /// Adds a mark that keeps one look.
    pub fn add_steady(&mut self, layer: Tier, place: Anchor, follows: Follows, look: Look) {
        let look = self.look(look);
        self.add(layer, place, follows, look.into());
    }

    /// The same, on some cells and for every agent.
    pub fn put(&mut self, layer: Tier, cells: &Region, look: Look) {
        self.add_steady(layer, Anchor::Cells(cells.clone()), Follows::Ticks, look);
    }

    /// The same, about a point.
    pub fn put_at(&mut self, layer: Tier, point: Point, strokes: impl IntoIterator<Item = Stroke>) {
        self.add_steady(layer, Anchor::Stances(vec![point.into()]), Follows::Ticks, Look::of(strokes));
    }

    /// Adds a line through some points of the map.
    pub fn put_line(&mut self, layer: Tier, ink: Ink, points: impl Iterator<Item = Point>, width: f64) {
        self.put_at(layer, [0.0; 2], [Stroke::line(ink, points.collect::<Vec<_>>(), width).scaled(Sizing::Cells)]);
    }

    /// Whether it is a still that has what moves at the end of the plan, with the ways that lead there.
    pub fn shows_ways(&self) -> bool {
        self.is_still() && !self.list.shows_start
    }

    /// Adds to the legend, unless it says so already. The page shows the symbol, and a still tells its `appearance`.
    pub fn explain(&mut self, ink: Ink, symbol: &'static str, appearance: &'static str, text: &str) {
        if self.list.legend.iter().all(|known| known.text != text) {
            self.list.legend.push(Meaning { ink, symbol, appearance, text: text.into() });
        }
    }

    /// The name of things that change, and in a still the time at which they are shown.
    pub fn timed(&self, things: &str) -> String {
        match self.list.timeline.broken_at {
            _ if !self.is_still() => things.into(),
            Some(tick) => format!("{things} at tick {}", grouped(tick)),
            None => format!("{things} at the start"),
        }
    }
}
