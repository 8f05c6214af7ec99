//! A shift: where its robots have waited, and where its jobs are picked and dropped.

use crate::list::{Ink, Look, Stamps, Stroke};
use crate::marks::sketch::{Sketch, Tier};
use crate::scene::{GRADES, Scene};

/// From the most waiting to the least, each with its name. No robot has these colours, and they can be told apart in grey.
const HEAT: [(Ink, &str); GRADES] = [(Ink::Guard, "red"), (Ink::Sight, "peach"), (Ink::Cost1, "cream")];
/// With more places, their marks would hide the floor.
const MOST_MARKED: u64 = 64;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let Some(shift) = &scene.findings.shift else { return };
    for (grade, time, cells) in &shift.heat {
        let ((ink, colour), text) = (HEAT[*grade], format!("up to {time} of waiting"));
        sketch.put(Tier::Floor, cells, Look::of([Stroke::fill(ink)]).named(&text));
        sketch.explain(ink, "■", colour, &text);
    }
    let ends = [
        (&shift.picks, -1.0, Ink::Goal, "▲", "green triangle", "pick"),
        (&shift.drops, 1.0, Ink::Gate, "▼", "purple triangle", "drop"),
    ];
    for (cells, down, ink, symbol, appearance, text) in ends {
        if (1..=MOST_MARKED).contains(&cells.len()) {
            let corners = [[0.0, 0.4 * down], [0.4, -0.35 * down], [-0.4, -0.35 * down]];
            sketch.put(Tier::Sweeps, cells, Look::of([Stroke::polygon(ink, corners)]).named(text).stamped(Stamps::ALL));
            sketch.explain(ink, symbol, appearance, text);
        }
    }
    sketch.list.notes.push(format!("most waiting: {}", shift.most_waiting));
}
