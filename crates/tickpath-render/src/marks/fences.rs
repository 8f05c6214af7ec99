//! Fences.

use super::sketch::{Follows, Medium, Sketch, Tier};
use crate::list::{Anchor, Ink, Look, Sizing, Stamps, Stroke};
use crate::scene::{Scene, as_grid};

/// So many are drawn over all that moves. More go with the floor, which an animation paints only once.
const MOST_ON_TOP: u64 = 5000;
/// More than these are drawn only where a cell has [`FEWEST_PIXELS`]. They would be a blur, and a large one to store.
const MOST_AT_ANY_SIZE: u64 = 50_000;
const FEWEST_PIXELS: f64 = 4.0;
const WIDTH: f64 = 0.13;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let fences = &scene.world().body.fences;
    if fences.is_empty() {
        return;
    }
    let count = fences.east.len() + fences.south.len();
    let tier = if count <= MOST_ON_TOP { Tier::Items } else { Tier::Floor };
    let is_dense = count > MOST_AT_ANY_SIZE;
    let fewest_pixels = if is_dense { FEWEST_PIXELS } else { 0.0 };
    for (cells, side, first_end) in [(&fences.east, "east", [0.5, -0.5]), (&fences.south, "south", [-0.5, 0.5])] {
        let line = Stroke::line(Ink::Wall, [first_end, [0.5, 0.5]], WIDTH).scaled(Sizing::Cells);
        let look = Look::of([line.shown_from(fewest_pixels)]).named(format!("fence to the {side}"));
        let place = if is_dense { Anchor::Grid(as_grid(cells, scene.world())) } else { Anchor::Cells(cells.clone()) };
        sketch.add_steady(tier, place, Follows::Ticks, look.stamped(Stamps::ALL));
    }
    let text = match sketch.medium {
        Medium::Still(pixels) if pixels < fewest_pixels => "fences, left out: too many for this size",
        Medium::Page if is_dense => "fence, once you zoom in",
        _ => "fence",
    };
    sketch.explain(Ink::Wall, "┃", "dark lines", text);
}
