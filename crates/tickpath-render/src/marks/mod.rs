//! The picture of each rule. A file here adds its marks, its hover texts and its legend to the display list, and the SVG,
//! the GIF and the page all have them. A new file needs only its line in [`PICTURES`].

mod bodies;
mod chasers;
mod clock;
mod crates;
mod fences;
mod findings;
mod flags;
mod holes;
mod items;
mod pieces;
mod props;
mod sketch;
mod zones;

use std::io;

use findings::{analysis, collision, failure, shift};
pub use sketch::Medium;
use sketch::Sketch;
use tickpath_model::meter;

use crate::list::DisplayList;
use crate::scene::Scene;

/// In the order of the legend, and within a tier from the bottom to the top.
const PICTURES: [fn(&Scene, &mut Sketch); 15] = [
    shift::draw,
    analysis::draw_dead_states,
    bodies::draw,
    collision::draw,
    items::draw,
    clock::draw,
    props::draw,
    holes::draw,
    crates::draw,
    pieces::draw,
    chasers::draw,
    fences::draw,
    zones::draw,
    analysis::draw_parts,
    failure::draw,
];

/// It fails only if a limit comes.
pub fn display_list(scene: &Scene, medium: Medium) -> io::Result<DisplayList<'_>> {
    let mut sketch = Sketch::new(scene, medium);
    for draw in PICTURES {
        draw(scene, &mut sketch);
    }
    meter::work(0).map(|()| sketch.list).map_err(io::Error::other)
}
