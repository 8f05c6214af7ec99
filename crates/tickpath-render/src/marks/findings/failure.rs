//! What is out of reach, and the cell to blame.

use crate::list::{Highlight, Ink, Point, Sizing, Stance, Stroke, middle};
use crate::marks::sketch::{Medium, Sketch, Tier};
use crate::scene::Scene;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let findings = &scene.findings;
    explain_highlight(scene, sketch);
    if let Some(bounds) = findings.target.bounds() {
        const ROUND_ONE_CELL: f64 = 0.58;
        let [first, last] = [bounds.min, bounds.max].map(|cell| Stance::from(middle(cell)));
        let ring = Stroke::ring(Ink::Guard, first.distance_to(last) / 2.0 + ROUND_ONE_CELL, 0.1);
        let scale = if bounds.area() == 1 { Sizing::Symbols } else { Sizing::Cells };
        sketch.put_at(Tier::Remarks, first.toward(last, 0.5).centre, [ring.scaled(scale)]);
        sketch.explain(Ink::Guard, "◯", "orange ring", "out of reach");
    }
    if let Some(cell) = findings.blame {
        sketch.put_at(Tier::Remarks, middle(cell), open_cross());
        sketch.explain(Ink::Guard, "✕", "cross", "cell to blame");
    }
}

fn explain_highlight(scene: &Scene, sketch: &mut Sketch) {
    let can_be_seen = |highlight: &&Highlight| highlight.is_shown || sketch.medium == Medium::Page;
    let Some(highlight) = scene.ground.highlight.as_ref().filter(can_be_seen) else { return };
    let text = match &scene.actors[highlight.mover].name {
        Some(name) => format!("where {name} can go, while it is picked out"),
        None => "where the body can go".into(),
    };
    sketch.explain(Ink::Swept, "■", "pale blue", &text);
}

/// A cross that has only the ends of its arms, so that it does not hide what it blames.
fn open_cross() -> Vec<Stroke> {
    /// Where an arm begins and ends, along each axis.
    const ARM: [f64; 2] = [0.38, 0.6];
    const CORNERS: [Point; 4] = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
    let arms = |ink, width| CORNERS.map(|[x, y]| Stroke::line(ink, ARM.map(|along| [x * along, y * along]), width));
    [arms(Ink::Floor, 0.22), arms(Ink::Guard, 0.13)].concat()
}
