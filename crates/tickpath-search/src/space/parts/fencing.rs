//! The fences as bits, for what has no masks of its own: the floor's moves, crates, pieces and chasers.

use tickpath_model::grid::{BitGrid, Cell, Direction, Edges, Region};
use tickpath_model::world::World;

pub(crate) struct Fencing {
    /// The cells with a fence to their east, and to their south, unless there are no fences.
    grids: Option<[BitGrid; 2]>,
}

impl Fencing {
    pub fn new(world: &World) -> Self {
        let fences = &world.body.fences;
        let grid_of = |cells: &Region| {
            let mut grid = BitGrid::new(world.width(), world.height());
            grid.fill(cells, true);
            grid
        };
        Self { grids: (!fences.is_empty()).then(|| [&fences.east, &fences.south].map(grid_of)) }
    }

    pub fn is_empty(&self) -> bool {
        self.grids.is_none()
    }

    /// Whether there is one between a cell and the next.
    #[inline(always)]
    pub fn is_between(&self, cell: Cell, way: Direction) -> bool {
        let Some([east, south]) = &self.grids else { return false };
        match way {
            Direction::East => east.get(cell),
            Direction::South => south.get(cell),
            Direction::West => east.get(cell + way.offset()),
            Direction::North => south.get(cell + way.offset()),
        }
    }

    /// Whether there is one on any of some edges, moved by `at`.
    #[inline(always)]
    pub fn is_on(&self, edges: &Edges, at: Cell) -> bool {
        let Some([east, south]) = &self.grids else { return false };
        east.meets(&edges.east, at) || south.meets(&edges.south, at)
    }
}
