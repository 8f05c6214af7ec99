//! The chasers' turn.

use super::ground::Ground;
use super::setting::{Draft, cell_of, spot};
use tickpath_model::grid::{Cell, Direction, Rect};
use tickpath_model::level::Axis;

impl Ground<'_> {
    /// Moves the chasers of a draft towards the body's box. It gives `None` if one catches the body.
    pub fn chase(&self, bounds: Rect, draft: &mut Draft) -> Option<()> {
        for (number, chaser) in self.parts.mechanisms.chasers.all.iter().enumerate() {
            let mut at = cell_of(draft.view().chasers()[number]);
            for _ in 0..chaser.steps {
                let nearest = Cell::new(at.x.clamp(bounds.min.x, bounds.max.x), at.y.clamp(bounds.min.y, bounds.max.y));
                let Cell { x, y } = nearest - at;
                let mut ways = [Cell::new(x, 0), Cell::new(0, y)].map(Direction::of);
                if chaser.first == Axis::Vertical {
                    ways.reverse();
                }
                let Some(way) = ways.into_iter().flatten().find(|&way| self.can_chase(at, way, draft)) else { break };
                at = at + way.offset();
                if self.is_under_the_body(at) {
                    return None;
                }
            }
            draft.set_chaser(number, at);
        }
        Some(())
    }

    fn can_chase(&self, from: Cell, way: Direction, draft: &Draft) -> bool {
        let next = from + way.offset();
        // A cell under the body has not crumbled yet.
        let is_free = self.is_clear(next) || self.is_under_the_body(next);
        is_free && !self.parts.floor.fencing.is_between(from, way) && !draft.view().chasers().contains(&spot(next))
    }
}
