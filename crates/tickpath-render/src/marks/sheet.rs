//! A display list in the making.

use std::collections::HashMap;
use std::io;

use tickpath_model::grid::Region;
use tickpath_model::level::caps::grouped;
use tickpath_model::meter;

use crate::list::{DisplayList, Hatch, Ink, Look, LookId, Mark, Meaning, Mover, Phrase, Place, Point, Stroke, Track};
use crate::scene::Scene;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Medium {
    /// The whole route at once, with so many pixels to a cell. What follows the plan is shown at its end.
    Still(f64),
    Animation,
    #[default]
    Page,
}

/// From the bottom to the top.
#[derive(Clone, Copy)]
pub enum Layer {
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

#[derive(Default)]
pub struct Sheet {
    pub medium: Medium,
    pub movers: Vec<Mover>,
    pub hatches: Vec<Hatch>,
    pub notes: Vec<String>,
    layers: [Vec<Mark>; Layer::Remarks as usize + 1],
    looks: Vec<Look>,
    /// By their JSON, so that a thousand alike things share a look.
    known_looks: HashMap<String, LookId>,
    phrases: Vec<Phrase>,
    known_phrases: HashMap<Phrase, usize>,
    legend: Vec<Meaning>,
    /// When a still shows the clock, in words.
    still_time: String,
    bytes: usize,
}

impl Sheet {
    pub fn new(scene: &Scene, medium: Medium) -> Self {
        let bad_step = scene.timeline.bad_step.as_ref();
        let still_time = bad_step.map_or("the start".into(), |step| format!("tick {}", grouped(step.tick)));
        Self { medium, still_time, ..Self::default() }
    }

    pub fn is_still(&self) -> bool {
        matches!(self.medium, Medium::Still(_))
    }

    /// Counts bytes that the list will hold, and says whether the limits allow them.
    pub fn has_room(&mut self, bytes: usize) -> bool {
        self.bytes += bytes;
        meter::hold_for_picture(self.bytes);
        meter::work(bytes).is_ok()
    }

    pub fn look(&mut self, look: Look) -> LookId {
        let json = serde_json::to_string(&look).expect("it has no map");
        *self.known_looks.entry(json).or_insert_with_key(|json| {
            self.bytes += 2 * json.len();
            self.looks.push(look);
            self.looks.len() as LookId - 1
        })
    }

    pub fn phrase(&mut self, phrase: Phrase) -> usize {
        *self.known_phrases.entry(phrase).or_insert_with_key(|phrase| {
            self.phrases.push(phrase.clone());
            self.phrases.len() - 1
        })
    }

    /// The one look while a track is false, and the other while it is true.
    pub fn either(&mut self, track: &Track<bool>, looks: [Look; 2]) -> Track<LookId> {
        let looks = looks.map(|look| self.look(look));
        track.map(|is_true| looks[usize::from(is_true)])
    }

    pub fn add(&mut self, layer: Layer, place: Place, follows: Follows, looks: Track<LookId>) {
        let (mover, if_picked) = match follows {
            Follows::Ticks => (None, None),
            Follows::Steps(actor) => (Some(actor), None),
            Follows::Picked(actor) => (Some(actor), Some(true)),
            Follows::Unpicked(actor) => (Some(actor), Some(false)),
        };
        let place_bytes = match &place {
            Place::Cells(cells) if cells.is_empty() => return,
            Place::Cells(cells) => cells.bytes(),
            Place::Grid(cells) => size_of_val(cells.words()),
            Place::Walk(cells) => cells.bytes(),
            Place::Stances(_) | Place::Mover | Place::Ahead | Place::Trail => 0,
        };
        if self.has_room(size_of::<Mark>() + place_bytes + looks.bytes()) {
            self.layers[layer as usize].push(Mark { place, looks, mover, if_picked });
        }
    }

    /// Adds a mark that keeps one look.
    pub fn add_steady(&mut self, layer: Layer, place: Place, follows: Follows, look: Look) {
        let look = self.look(look);
        self.add(layer, place, follows, look.into());
    }

    /// The same, on some cells and for every agent.
    pub fn put(&mut self, layer: Layer, cells: &Region, look: Look) {
        self.add_steady(layer, Place::Cells(cells.clone()), Follows::Ticks, look);
    }

    /// The same, about a point.
    pub fn put_at(&mut self, layer: Layer, point: Point, strokes: impl IntoIterator<Item = Stroke>) {
        self.add_steady(layer, Place::Stances(vec![point.into()]), Follows::Ticks, Look::of(strokes));
    }

    /// Adds to the legend, unless it says so already. The page shows the symbol, and a still tells its `appearance`.
    pub fn explain(&mut self, ink: Ink, symbol: &'static str, appearance: &'static str, text: &str) {
        if self.legend.iter().all(|known| known.text != text) {
            self.legend.push(Meaning { ink, symbol, appearance, text: text.into() });
        }
    }

    /// The name of things that change, and in a still the time at which they are shown.
    pub fn timed(&self, things: &str) -> String {
        if self.is_still() { format!("{things} at {}", self.still_time) } else { things.into() }
    }

    pub fn into_list(self, scene: &Scene) -> io::Result<DisplayList<'_>> {
        meter::work(0).map_err(io::Error::other)?;
        Ok(DisplayList {
            title: scene.world().name.as_deref().unwrap_or_default(),
            verdict: &scene.findings.verdict,
            has_failed: scene.findings.has_failed,
            ground: &scene.ground,
            hatches: self.hatches,
            looks: self.looks,
            layers: self.layers.into(),
            movers: self.movers,
            phrases: self.phrases,
            picked: scene.findings.picked,
            timeline: &scene.timeline,
            legend: self.legend,
            notes: self.notes,
            bytes: self.bytes,
        })
    }
}
