//! Holes, crates, pieces and chasers in a terminal.

use tickpath_model::grid::Region;

use super::{BLAME, Canvas, Glyph, HOLE, PIECE, glyph};
use crate::scene::{Footing, Scene};

const CRUMBLING: Glyph = glyph('c', "crumbling cell", "37");
const FILLED: Glyph = glyph(']', "filled hole", "33");
const SLIPPERY: Glyph = glyph('s', "crates slide here", "33");
const CRATE: Glyph = glyph('[', "crate", "1;30;43");
const CHASER: Glyph = glyph('M', "chaser", "1;97;41");
const PIECE_GOAL: Glyph = glyph('x', "piece's goal", "1;32");
/// The pieces take these in turn.
const PIECE_COLOURS: [&str; 6] = ["30;46", "30;45", "30;42", "30;47", "30;43", "30;106"];

/// A symbol for each piece: the first of its label if that is free, or else a spare letter. Alike labels share one.
fn symbols_of_pieces(scene: &Scene) -> Vec<char> {
    let props = &scene.props;
    let has_holes = scene.ground.holes.is_some() || !props.pits.all.is_empty();
    let others = [(BLAME, true), (HOLE, has_holes), (CHASER, !props.pursuers.is_empty())];
    let mut taken: Vec<char> = others.iter().filter(|(_, is_used)| *is_used).map(|(glyph, _)| glyph.symbol).collect();
    let mut symbols: Vec<char> = Vec::new();
    for (number, block) in props.blocks.iter().enumerate() {
        let alike = props.blocks[..number].iter().position(|earlier| earlier.label == block.label);
        let own = block.label.chars().take(1).filter(char::is_ascii_alphanumeric);
        let free = own.chain('A'..='Z').chain('a'..='z').chain('2'..='9').find(|symbol| !taken.contains(symbol));
        let symbol = alike.map(|earlier| symbols[earlier]).or(free).unwrap_or(PIECE.symbol);
        taken.push(symbol);
        symbols.push(symbol);
    }
    symbols
}

impl Canvas<'_> {
    /// What lies flat after a step. Slippery floor is left out where it would hide the area that the body can reach.
    pub(super) fn flat_things(&self, step: usize) -> Vec<(Region, Glyph)> {
        let (scene, props) = (self.scene, &self.scene.props);
        let mut things = Vec::new();
        if !props.crates_slide_everywhere && !scene.ground.shows_highlight() {
            let slippery = &scene.world().mechanisms_or_none().pushing.slippery;
            let is_plain = |&cell: &_| !scene.ground.terrain.is_wall(cell) && !scene.ground.is_hole(cell);
            things.push((slippery.clone().clipped(self.window).cells().filter(is_plain).collect(), SLIPPERY));
        }
        for (footing, glyph) in [(Footing::Crumbling, CRUMBLING), (Footing::Hole, HOLE), (Footing::Filled, FILLED)] {
            let pits = props.pits.all.iter().filter(|pit| pit.footing.at(step as u64) == footing);
            things.push((pits.map(|pit| pit.cell).collect(), glyph));
        }
        for (block, symbol) in props.blocks.iter().zip(symbols_of_pieces(scene)) {
            let symbol = if symbol.is_ascii_uppercase() { symbol.to_ascii_lowercase() } else { PIECE_GOAL.symbol };
            let uncovered = |goal: &Region| {
                props.blocks.iter().fold(goal.clone(), |rest, own| rest.without(&own.cells_after(step)))
            };
            things.extend(block.piece.kind.goal.iter().map(|goal| (uncovered(goal), PIECE_GOAL.showing(symbol))));
        }
        things
    }

    /// What stands on the floor after a step.
    pub(super) fn standing_things(&self, step: usize) -> Vec<(Region, Glyph)> {
        let props = &self.scene.props;
        let mut things = vec![(props.crates.iter().filter_map(|own| own.after(step)).collect(), CRATE)];
        for (block, symbol) in props.blocks.iter().zip(symbols_of_pieces(self.scene)) {
            let colours = PIECE_COLOURS[block.colour % PIECE_COLOURS.len()];
            things.push((block.cells_after(step), Glyph { symbol, colours, ..PIECE }));
        }
        things.push((props.pursuers.iter().map(|pursuer| pursuer.after(step)).collect(), CHASER));
        things
    }

    /// Puts them over the route and the goal, which go beside them: a fence may take that column.
    pub(super) fn raise_pieces_and_chasers(&mut self, step: usize) {
        for (cells, glyph) in self.standing_things(step).into_iter().filter(|&(_, glyph)| glyph != CRATE) {
            for cell in cells.clipped(self.window).cells() {
                let Some((row, column)) = self.place(cell) else { continue };
                let under = std::mem::replace(&mut self.rows[row][column], glyph);
                self.reveal(cell, under);
            }
        }
    }

    /// Shows a chaser that catches the body beside it.
    pub(super) fn reveal_catch(&mut self) {
        let scene = self.scene;
        scene.props.pursuers.iter().filter_map(|own| own.pounce.last()).for_each(|&cell| self.reveal(cell, CHASER));
    }
}
