//! One level's rows, and the level that they draw.

use super::rows::{self, CRATES, PLAYERS, ROW_BREAK, TARGETS, WALL};
use crate::text::quoted;
use tickpath_model::error::{Result, error};
use tickpath_model::grid::{BitGrid, Cell, Direction};
use tickpath_model::level::{Crates, Level, Place, Spec, caps};

/// Far more than any level has, and few enough that a short line of runs cannot fill the memory.
const MOST_CELLS: usize = 1 << 24;

pub struct Puzzle {
    rows: Vec<Vec<u8>>,
    width: usize,
}

impl Puzzle {
    /// Reads lines of a file, the first of which has this number.
    pub fn read(lines: &str, first_line: usize) -> Result<Self> {
        let mut symbols = Vec::new();
        for (number, line) in (first_line..).zip(lines.lines().map(rows::bare)) {
            if let Some((column, stray)) = (1..).zip(line.chars()).find(|&(_, symbol)| !rows::is_notation(symbol)) {
                let error = error!("{} is no Sokoban symbol", quoted(&stray.to_string()));
                let help = "the symbols are # wall, @ player, $ crate, . target, * crate on a target, + player on one";
                return Err(error.with_help(help).at_line(number, column));
            }
            rows::expand(line, MOST_CELLS, &mut symbols).map_err(|error| error.at_line(number, 1))?;
            if line.is_empty() || symbols.last() != Some(&ROW_BREAK) {
                symbols.push(ROW_BREAK);
            }
        }
        symbols.pop();
        let rows = || symbols.split(|&symbol| symbol == ROW_BREAK);
        let (width, _) = caps::map_size(rows().map(<[u8]>::len).max().unwrap_or(0) as u64, rows().count() as u64)?;
        Ok(Self { rows: rows().map(Vec::from).collect(), width })
    }

    fn cells_of(&self, symbols: &[u8]) -> Vec<Cell> {
        let rows = (0..).zip(&self.rows);
        let all = rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, symbol)| (Cell::new(x, y), symbol)));
        all.filter(|(_, symbol)| symbols.contains(symbol)).map(|(cell, _)| cell).collect()
    }

    fn at(&self, cell: Cell) -> Option<u8> {
        self.rows.get(cell.y as usize)?.get(cell.x as usize).copied()
    }

    /// The cells on the player's side of the walls. The blanks outside them are no floor.
    fn room_around(&self, player: Cell) -> BitGrid {
        let mut floor = BitGrid::new(self.width, self.rows.len());
        let mut open = vec![player];
        while let Some(cell) = open.pop() {
            if self.at(cell).is_some_and(|symbol| symbol != WALL) && !floor.get(cell) {
                floor.set(cell, true);
                open.extend(Direction::ALL.map(|way| cell + way.offset()));
            }
        }
        floor
    }

    /// Whether it has one player, walled in, and a target for each crate.
    pub fn is_classic(&self) -> bool {
        let (crates, targets) = (self.cells_of(CRATES).len(), self.cells_of(TARGETS).len());
        let is_inside = |cell: Cell| Direction::ALL.iter().all(|way| self.at(cell + way.offset()).is_some());
        let is_walled_in = |player: Cell| self.room_around(player).cells().all(is_inside);
        crates == targets && crates > 0 && matches!(self.cells_of(PLAYERS)[..], [player] if is_walled_in(player))
    }

    pub fn level(&self) -> Result<Level> {
        let (players, crates, targets) = (self.cells_of(PLAYERS), self.cells_of(CRATES), self.cells_of(TARGETS));
        let [player] = players[..] else {
            return Err(error!("this level has {} players, and needs one", players.len())
                .with_help("the player is @, or + on a target"));
        };
        if targets.is_empty() {
            return Err(error!("this level has no target").with_help("a target is ., or * under a crate"));
        }
        let mut floor = self.room_around(player);
        crates.iter().chain(&targets).for_each(|&cell| floor.set(cell, true));
        let mut spec = Spec::across(floor, player, None);
        spec.crates = Some(Crates::new(crates));
        spec.goal.crates = Some(Place::from(targets).0);
        Ok(spec.into())
    }
}
