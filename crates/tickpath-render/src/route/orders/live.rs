//! The legs that a dispatcher has given a robot, as orders.

use tickpath_model::error::Result;
use tickpath_model::plan::{Leg, Stretch};
use tickpath_model::world::{Fleet, Pose};

use super::actions::{Action, Deed, timed_leg};
use super::poses::Pen;
use super::windows::{Hazards, Window};

pub fn legs(fleet: &Fleet, robot: usize, stretches: &[Stretch]) -> Result<Vec<Leg>> {
    let world = &fleet.agents[robot].world;
    let mut pen = Pen::new(world);
    let mut hazards = stretches.iter().any(|own| own.is_on_the_clock).then(|| Hazards::new(world)).transpose()?;
    let leg = |stretch: &Stretch| {
        let &Stretch { from, begins, ticks, .. } = stretch;
        let motions = || stretch.moves.iter().map(|&number| &world.body.moves[number]);
        let window = match (hazards.as_mut().filter(|_| stretch.is_on_the_clock), motions().next()) {
            (None, _) => None,
            (Some(hazards), None) => hazards.open_around(&world.body.facings[from.facing].shape, from.at, begins)?,
            (Some(hazards), Some(motion)) => {
                let of_doors = hazards.window_of_doors(motion, from.at, begins, begins + ticks);
                hazards.window_of_move(motion, from.at, begins)?.into_iter().chain(of_doors).reduce(Window::overlap)
            }
        };
        let moves = motions().scan(from, |pose, motion| {
            let next = Pose { at: pose.at + motion.by, facing: motion.to };
            Some(Action::untimed(robot, Deed::Move(motion), std::mem::replace(pose, next)))
        });
        let mut actions: Vec<_> =
            moves.chain(stretch.item.iter().map(|item| Action::untimed(robot, Deed::Collect(item), from))).collect();
        // Only the leg as a whole has a time.
        (actions[0].ends, actions[0].window) = (ticks, window);
        let after = stretch.after.iter().map(|&(other, leg)| (fleet.agents[other].name.to_string(), leg)).collect();
        Ok(Leg { poses: pen.poses(&world.body, &actions)?, after, ..timed_leg(&actions, world) })
    };
    stretches.iter().map(leg).collect()
}
