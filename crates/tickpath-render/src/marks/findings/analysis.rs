//! What an analysis finds: dead states, and the parts that are needless or can be bypassed.

use crate::list::{Ink, Look, Stamps, Stroke};
use crate::marks::sketch::{Sketch, Tier};
use crate::scene::Scene;

/// A square on each cell, whose area goes by the share of the states there that are dead.
pub fn draw_dead_states(scene: &Scene, sketch: &mut Sketch) {
    const LEAST_REACH: f64 = 0.08;
    const MOST_REACH: f64 = 0.44;
    for (percent, cells) in &scene.findings.dead {
        let reach = LEAST_REACH.max(MOST_REACH * (f64::from(*percent) / 100.0).sqrt());
        let tint =
            [Stroke::square(Ink::Limit, reach).fine(), Stroke::fill(Ink::Limit).shown_under(Stroke::FINE_PIXELS)];
        let look = Look::of(tint).named(format!("{percent}% of the states here are dead"));
        sketch.put(Tier::Floor, cells, look.stamped(Stamps::ALL));
        sketch.explain(Ink::Limit, "▪■", "pink squares", "dead states, larger where more are");
    }
}

pub fn draw_parts(scene: &Scene, sketch: &mut Sketch) {
    let findings = &scene.findings;
    let struck = vec![Stroke::ring(Ink::Text, 0.47, 0.07), Stroke::slash(Ink::Text, 0.33, 0.07)];
    let corner = vec![Stroke::polygon(Ink::Gate, [[0.5, -0.5], [0.5, -0.1], [0.1, -0.5]])];
    let frame = vec![Stroke::outline(Ink::Floor, 0.2), Stroke::outline(Ink::Gate, 0.13)];
    for (cells, strokes, ink, symbol, appearance, text) in [
        (&findings.needless, struck, Ink::Text, "⊘", "struck through", "needless"),
        (&findings.bypassable, corner, Ink::Gate, "◥", "purple corner", "can be bypassed"),
        (&findings.unused, frame, Ink::Gate, "▣", "purple frame", "not used by this plan"),
    ] {
        if !cells.is_empty() {
            sketch.put(Tier::Remarks, cells, Look::of(strokes).named(text).stamped(Stamps::ALL));
            sketch.explain(ink, symbol, appearance, text);
        }
    }
}
