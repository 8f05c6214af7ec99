//! When a pose or a move is safe. The timed searches ask this, and know nothing of what the danger is.
//!
//! The rules give each of a move's four sets of cells its own ticks. Put together, they say something simpler: the pose
//! that a move leaves must be safe until just before its end, and the pose that it reaches from just after its beginning.
//!
//! ```text
//!     tick          t   t+1  ...  t+d-1  t+d
//!     old pose      [=================]           the cells that it leaves and keeps
//!     new pose           [=================]      the cells that it enters and keeps
//!     swept cells   [======================]
//! ```

use super::repeats::Repeats;
use super::tick::Tick;
use crate::request::Act;
use crate::space::{Board, DoorExit};
use tickpath_model::world::{Motion, Pose};

pub(crate) trait Schedule {
    /// Whether nothing is ever unsafe, or has to wait for anything but a release. It may err towards no.
    fn is_idle(&self) -> bool {
        false
    }

    /// Whether a pose that fits is safe at every tick.
    fn is_calm(&self, pose: Pose) -> bool;

    /// Whether the new pose and the swept cells of a move are safe at every tick. It may err towards no.
    fn is_calm_move(&self, transit: &Transit) -> bool;

    /// The last tick until which the body can stay in a pose that is safe at `tick`.
    fn safe_until(&mut self, pose: Pose, tick: Tick) -> Tick;

    /// `tick` itself if a pose is safe then, or else a later tick before which it is not.
    fn next_safe(&mut self, pose: Pose, tick: Tick) -> Tick;

    /// Whether any pose is known to have a last safe tick.
    fn shuts_for_good(&self) -> bool {
        false
    }

    /// A tick after which a pose is never safe again, or [`Tick::NEVER`].
    fn last_safe(&mut self, _: Pose) -> Tick {
        Tick::NEVER
    }

    /// `tick` itself if a release, the doors, the new pose and the swept cells let a move begin then, or else a later tick before
    /// which they do not. The caller sees to the old pose, with [`Transit::leaves_in_time`].
    fn postponed(&mut self, transit: &Transit, tick: Tick) -> Tick;

    /// The last tick until which the cells that a move sweeps stay safe, given one at which they are.
    fn sweep_safe_until(&mut self, transit: &Transit, tick: Tick) -> Tick;

    /// The period of all that goes on anywhere.
    fn whole_period(&self) -> u64;

    /// The period of all that goes on around a pose. With none it is a haven: only one-off events can make it unsafe.
    fn period(&mut self, pose: Pose) -> Option<u64>;

    /// The period with which a move from a haven is legal, between one-off events.
    fn period_of_move(&mut self, transit: &Transit) -> u64;

    /// The stretches of time in which nothing happens but those periods.
    fn repeats(&self) -> &Repeats;

    /// The bytes of what it has worked out so far.
    fn bytes(&self) -> usize;

    /// As `postponed`, for acts that follow one another with no pause. The caller sees to the first old pose.
    #[inline(always)]
    fn postponed_run<'t>(&mut self, run: impl Iterator<Item = &'t Transit>, begins: Tick) -> Tick {
        let mut tick = begins;
        for (place, transit) in run.enumerate() {
            let mut later = self.postponed(transit, tick);
            if later == tick && place > 0 {
                let until = self.safe_until(transit.from, tick);
                if !transit.leaves_in_time(tick, until) {
                    later = self.next_safe(transit.from, until + 1);
                }
            }
            if later > tick {
                return if later >= Tick::NEVER { Tick::NEVER } else { begins + (later - tick) };
            }
            tick = tick + transit.ticks;
            // No plan goes on from there. The search says so, if it finds no other.
            if tick > Tick::LAST {
                break;
            }
        }
        begins
    }
}

/// One act from one pose, which walls allow and doors do not bar for good.
#[derive(Clone, Copy)]
pub(crate) struct Transit {
    pub from: Pose,
    pub act: Act,
    pub to: Pose,
    pub ticks: u64,
    exit: DoorExit,
}

impl Transit {
    #[inline(always)]
    pub fn new(board: &Board, from: Pose, motion: usize) -> Option<Self> {
        let to = board.after(from, motion)?;
        let exit = board.exit(from.at, motion);
        if exit == DoorExit::Barred {
            return None;
        }
        Some(Self { from, act: Act::Move(motion as u16), to, ticks: board.duration(motion, to), exit })
    }

    /// For a move that walls allow.
    #[inline]
    pub fn of_the_floor(board: &Board, from: Pose, act: Act, motion: &Motion) -> Option<Self> {
        let to = Pose { at: from.at + motion.by, ..from };
        let ticks = motion.duration(&board.gait.facings[to.facing], to.at, board.terrain.costs());
        let exit = DoorExit::new(board.doors.as_ref(), from.at, motion);
        (exit != DoorExit::Barred).then_some(Self { from, act, to, ticks, exit })
    }

    /// An act in which the body stands still.
    #[inline]
    pub fn standing(pose: Pose, act: Act, ticks: u64) -> Self {
        Self { from: pose, act, to: pose, ticks, exit: DoorExit::Free }
    }

    /// The first tick from `tick` on at which the doors let it begin.
    #[inline(always)]
    pub fn after_doors(&self, tick: Tick) -> Tick {
        Tick(self.exit.next(tick.0))
    }

    /// The last tick until which they go on doing so.
    pub fn last_by_doors(&self, tick: Tick) -> Tick {
        Tick(self.exit.last(tick.0))
    }

    /// Whether, begun at `begins`, it is out of an old pose that is safe only until `until`.
    #[inline(always)]
    pub fn leaves_in_time(&self, begins: Tick, until: Tick) -> bool {
        begins + self.ticks <= until + 1 && begins < Tick::NEVER
    }

    /// Given the end of one safe interval of the new pose, the first beginning that could lead into a later one.
    #[inline(always)]
    pub fn next_chance(until: Tick) -> Tick {
        // The new pose is unsafe at the tick after `until`, and it need only be safe after the move's first tick.
        until + 1
    }
}

/// Where and when a search may begin. The pose is safe then.
#[derive(Clone, Copy)]
pub(super) struct SafeStart {
    pub pose: Pose,
    pub tick: Tick,
}
