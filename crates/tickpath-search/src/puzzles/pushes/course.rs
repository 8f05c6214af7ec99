//! The puzzle as it is played forwards, or backwards from its end. Every search works in both senses.
//!
//! ```text
//!     a push, eastwards    @$_  ->  _@$      from where the crates begin, to the targets
//!     a pull, westwards    _@$  ->  @$_      from the targets, to where the crates begin
//! ```

use super::plan::Push;
use super::room::Room;
use crate::store::Bits;
use tickpath_model::grid::Direction::{self, East, North, South, West};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sense {
    Pushing,
    Pulling,
}

impl Sense {
    pub const BOTH: [Self; 2] = [Self::Pushing, Self::Pulling];

    pub fn reversed(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// The side of a crate that the player is on, before and after it moves the crate that way.
    #[inline(always)]
    pub fn side(self, way: Direction) -> Direction {
        if self == Self::Pushing { way.turned(2) } else { way }
    }
}

pub(super) struct Course<'a, const WORDS: usize> {
    pub room: &'a Room<WORDS>,
    pub sense: Sense,
    /// Where the crates are at first.
    pub origins: Bits<WORDS>,
    pub goals: Bits<WORDS>,
    /// For each direction, the cells from which a crate can be moved that way, and still be of use.
    pub can_move: [Bits<WORDS>; 4],
}

/// One course for each sense.
pub(super) type Courses<'a, const WORDS: usize> = [Course<'a, WORDS>; 2];

impl<'a, const WORDS: usize> Course<'a, WORDS> {
    pub fn new(room: &'a Room<WORDS>, sense: Sense) -> Self {
        let has_floor = |way: Direction| room.can_step[way as usize];
        let (origins, goals, can_move) = match sense {
            Sense::Pushing => {
                (room.crates, room.targets, Direction::ALL.map(|way| has_floor(way) & has_floor(way.turned(2))))
            }
            Sense::Pulling => {
                (room.targets, room.crates, Direction::ALL.map(|way| room.stepped(has_floor(way), way.turned(2))))
            }
        };
        let mut course = Self { room, sense, origins, goals, can_move };
        // A spare crate may have to be pushed out of the way, to a cell that it can never leave.
        if !(room.has_spares && sense == Sense::Pushing) {
            let live = course.fronts_to(goals).fold(Bits::EMPTY, |live, front| live | front);
            course.can_move = Direction::ALL.map(|way| course.leading_to(live, way));
        }
        course
    }

    /// The cells from which a move that way brings a crate to one of these.
    #[inline(always)]
    pub fn leading_to(&self, cells: Bits<WORDS>, way: Direction) -> Bits<WORDS> {
        self.room.shifted(cells, way.turned(2)) & self.can_move[way as usize]
    }

    /// The cells from which a lone crate is no moves from the nearest of these, then one move, and so on.
    pub fn fronts_to(&self, ends: Bits<WORDS>) -> impl Iterator<Item = Bits<WORDS>> {
        let mut seen = Bits::EMPTY;
        std::iter::successors(Some(ends), move |&front| {
            seen = seen | front;
            let before = |way: Direction| self.leading_to(front, way);
            Some((before(North) | before(East) | before(South) | before(West)) - seen).filter(|next| !next.is_empty())
        })
    }

    /// The cells from which a crate could be moved that way, if the player could get to it.
    #[inline(always)]
    fn unblocked(&self, blocked: Bits<WORDS>, way: Direction) -> Bits<WORDS> {
        let blocked_ahead = self.room.shifted(blocked, way.turned(2));
        let blocked_player = match self.sense {
            Sense::Pushing => self.room.shifted(blocked, way),
            Sense::Pulling => self.room.shifted(blocked_ahead, way.turned(2)),
        };
        self.can_move[way as usize] - blocked_ahead - blocked_player
    }

    /// The crates that a player in `region` can move that way.
    #[inline(always)]
    pub fn movable(&self, crates: Bits<WORDS>, region: Bits<WORDS>, way: Direction) -> Bits<WORDS> {
        crates & self.unblocked(crates, way) & self.room.shifted(region, self.sense.side(way).turned(2))
    }

    /// The same in any direction.
    pub fn movers(&self, crates: Bits<WORDS>, region: Bits<WORDS>) -> Bits<WORDS> {
        let movable = |way: Direction| self.movable(crates, region, way);
        movable(North) | movable(East) | movable(South) | movable(West)
    }

    /// The cells of the crate and of the player after a move.
    #[inline(always)]
    pub fn after(&self, from: usize, way: Direction) -> (usize, usize) {
        let to = self.room.next_to(from, way);
        (to, self.room.next_to(to, self.sense.side(way)))
    }

    /// The push that a move is, or that it takes back.
    #[inline(always)]
    pub fn push_of(&self, from: usize, way: Direction) -> Push {
        match self.sense {
            Sense::Pushing => Push { from: from as u16, way },
            Sense::Pulling => Push { from: self.room.next_to(from, way) as u16, way: way.turned(2) },
        }
    }

    /// The crates that walls, dead cells and one another hold in place for good.
    #[inline(always)]
    pub fn frozen(&self, crates: Bits<WORDS>) -> Bits<WORDS> {
        let mut frozen = crates;
        loop {
            let loose = |way: Direction| self.unblocked(frozen, way);
            let still = frozen - loose(North) - loose(East) - loose(South) - loose(West);
            if still == frozen || still.is_empty() {
                return still;
            }
            frozen = still;
        }
    }

    /// Whether a crate that is needed can never move again, and is on no goal.
    #[inline(always)]
    pub fn is_jammed(&self, crates: Bits<WORDS>) -> bool {
        !self.room.has_spares && !self.frozen(crates).is_within(self.goals)
    }

    /// The regions in which the player may be at first. A plan can end in any.
    pub fn first_regions(&self) -> Vec<Bits<WORDS>> {
        match self.sense {
            Sense::Pushing => vec![self.room.region(self.origins, self.room.player)],
            Sense::Pulling => self.room.regions(self.room.floor - self.origins).collect(),
        }
    }

    pub fn is_finished(&self, crates: Bits<WORDS>, region: Bits<WORDS>) -> bool {
        self.goals.is_within(crates) && (self.sense == Sense::Pushing || region.contains(self.room.player))
    }
}
