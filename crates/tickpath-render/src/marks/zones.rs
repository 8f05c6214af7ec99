//! Dear floor, speed limits, one-way lanes and the cells that a facing avoids.

use tickpath_model::level::caps::counted;

use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Hatch, Ink, Look, Point, Stamps, Stroke};
use crate::scene::Scene;

const STRIPE_PIXELS_APART: u8 = 8;
const ARROW_PIXELS_APART: f64 = 26.0;
/// It has a shaft, which a door's has not.
const ARROW: [Point; 7] =
    [[0.4, 0.0], [0.05, 0.24], [0.05, 0.05], [-0.4, 0.05], [-0.4, -0.05], [0.05, -0.05], [0.05, -0.24]];

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    if scene.ground.terrain.even_cost().is_none() {
        sketch.explain(Ink::Cost3, "■", "sand", "slower floor");
    }
    for limit in &scene.speed_limits {
        let (cells, hover) = (limit.cells.clone(), describe_limit(scene, limit.pace));
        let hatch = Hatch { cells, ink: Ink::Limit, spacing: STRIPE_PIXELS_APART, width: limit.grade, hover };
        sketch.list.hatches.push(hatch);
        sketch.explain(Ink::Limit, "▧", "pink stripes", "speed limit, wider where slower");
    }
    for lane in &scene.lanes {
        let arrow = Look::of([Stroke::pointing(Ink::Lane, lane.way.offset(), &ARROW)]);
        let look =
            arrow.named(format!("one-way to the {}", lane.way.name())).stamped(Stamps::Apart(ARROW_PIXELS_APART));
        sketch.put(Tier::Floor, &lane.cells, look);
        sketch.explain(Ink::Lane, "→", "long arrows", "one-way lane");
    }
    for (number, actor) in scene.actors.iter().enumerate() {
        const MEANING: &str = "barred to some facings";
        let avoided = actor.avoided();
        if avoided.is_empty() {
            continue;
        }
        let look = Look::of([Stroke::slash(Ink::Faint, 0.3, 0.06).fine()]).named(MEANING).stamped(Stamps::ALL);
        sketch.add_steady(Tier::Floor, Anchor::Cells(avoided), Follows::Picked(number), look);
        sketch.explain(Ink::Faint, "╱", "slash", MEANING);
    }
}

/// In ticks and, on a map in metres with real times, as a speed.
fn describe_limit(scene: &Scene, pace: u64) -> String {
    let in_ticks = format!("speed limit: {} a cell", counted(pace, "tick"));
    let Some((frame, tick)) = scene.ground.frame.zip(scene.timeline.tick_length) else { return in_ticks };
    let speed = frame.resolution / (pace as f64 * tick.seconds);
    let to_three_figures: f64 = format!("{speed:.2e}").parse().unwrap_or(speed);
    format!("{in_ticks} ({to_three_figures} m/s)")
}
