//! What is out of reach, and the cell to blame.

use super::sketch::{Sketch, Tier};
use crate::list::{Ink, Sizing, Stance, Stroke, middle};
use crate::scene::Scene;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let findings = &scene.findings;
    if scene.ground.highlight.is_some() {
        sketch.explain(Ink::Swept, "■", "pale blue", "where the body can go");
    }
    if let Some(bounds) = findings.target.bounds() {
        const ROUND_ONE_CELL: f64 = 0.58;
        let [first, last] = [bounds.min, bounds.max].map(|cell| Stance::from(middle(cell)));
        let ring = Stroke::ring(Ink::Guard, first.distance_to(last) / 2.0 + ROUND_ONE_CELL, 0.1);
        let scale = if bounds.area() == 1 { Sizing::Symbols } else { Sizing::Cells };
        sketch.put_at(Tier::Remarks, first.toward(last, 0.5).centre, [ring.scaled(scale)]);
        sketch.explain(Ink::Guard, "◯", "orange ring", "out of reach");
    }
    if let Some(cell) = findings.blame {
        let cross = [Stroke::cross(Ink::Floor, 0.3, 0.3), Stroke::cross(Ink::Guard, 0.3, 0.16)];
        sketch.put_at(Tier::Remarks, middle(cell), cross);
        sketch.explain(Ink::Guard, "✕", "cross", "cell to blame");
    }
}
