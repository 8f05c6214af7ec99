//! What is out of reach, what is needless, and the cell to blame.

use super::sheet::{Layer, Sheet};
use crate::list::{Ink, Look, Scale, Stance, Stroke, middle};
use crate::scene::Scene;

pub fn draw(scene: &Scene, sheet: &mut Sheet) {
    let findings = &scene.findings;
    if scene.ground.highlight.is_some() {
        sheet.explain(Ink::Swept, "■", "pale blue", "where the body can go");
    }
    if let Some(bounds) = findings.target.bounds() {
        const ROUND_ONE_CELL: f64 = 0.58;
        let [first, last] = [bounds.min, bounds.max].map(|cell| Stance::from(middle(cell)));
        let ring = Stroke::ring(Ink::Guard, first.distance_to(last) / 2.0 + ROUND_ONE_CELL, 0.1);
        let scale = if bounds.area() == 1 { Scale::Symbols } else { Scale::Cells };
        sheet.put_at(Layer::Remarks, first.toward(last, 0.5).centre, [ring.scaled(scale)]);
        sheet.explain(Ink::Guard, "◯", "orange ring", "out of reach");
    }
    if !findings.needless.is_empty() {
        let look = Look::of([Stroke::ring(Ink::Text, 0.47, 0.07), Stroke::slash(Ink::Text, 0.33, 0.07)]);
        sheet.put(Layer::Remarks, &findings.needless, look.named("needless"));
        sheet.explain(Ink::Text, "⊘", "struck through", "needless");
    }
    if let Some(cell) = findings.blame {
        let cross = [Stroke::cross(Ink::Floor, 0.3, 0.3), Stroke::cross(Ink::Guard, 0.3, 0.16)];
        sheet.put_at(Layer::Remarks, middle(cell), cross);
        sheet.explain(Ink::Guard, "✕", "cross", "cell to blame");
    }
}
