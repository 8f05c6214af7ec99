//! Crates, and the floor on which they slide.

use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Hatch, Ink, Look, Stroke, Track, middle};
use crate::scene::Scene;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    if scene.props.crates.is_empty() {
        return;
    }
    let crate_with = |rim| {
        let strokes = [Stroke::square(rim, 0.37), Stroke::square(Ink::Cost3, 0.3), Stroke::cross(rim, 0.28, 0.06)];
        Look::of(strokes).named("crate")
    };
    let [astray, home, gone] =
        [crate_with(Ink::Text), crate_with(Ink::Goal), Look::default()].map(|own| sketch.look(own));
    let shows_ways = sketch.shows_ways();
    for own in &scene.props.crates {
        let mut looks = Track::empty();
        for &step in &own.at.starts {
            let on = |cell| if scene.props.is_target(cell) { home } else { astray };
            looks.note(step, own.after(step as usize).map_or(gone, on));
        }
        sketch.add(Tier::Bodies, Anchor::Walk(own.at.clone()), Follows::Steps(scene.findings.picked), looks);
        if shows_ways && own.at.values.len() > 1 {
            sketch.put_line(Tier::Floor, Ink::Cost3, own.at.values.iter().copied().map(middle), 0.3);
            let beginning = [Stroke::square(Ink::Cost3, 0.32), Stroke::square(Ink::Cost1, 0.25)];
            sketch.put_at(Tier::Floor, middle(own.at.values[0]), beginning);
        }
    }
    let text = if shows_ways { "crate at the end, pale where it began" } else { "crate" };
    sketch.explain(Ink::Text, "⊠", "crossed box", text);
    slippery_floor(scene, sketch);
}

fn slippery_floor(scene: &Scene, sketch: &mut Sketch) {
    const MEANING: &str = "crates slide here";
    let cells = &scene.world().mechanisms_or_none().pushing.slippery;
    if scene.props.crates_slide_everywhere {
        sketch.put(Tier::Floor, cells, Look::default().named(MEANING));
        sketch.explain(Ink::Cost3, "⇥", "all the floor", "crates slide until they are stopped");
    } else if !cells.is_empty() {
        let hatch = Hatch { cells: cells.clone(), ink: Ink::Cost3, spacing: 6, width: 1, hover: MEANING.into() };
        sketch.list.hatches.push(hatch);
        sketch.explain(Ink::Cost3, "▧", "sand stripes", MEANING);
    }
}
