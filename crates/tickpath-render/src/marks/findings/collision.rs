//! Two agents that collide: what their steps sweep, and the cells that they share.

use crate::list::{Anchor, Ink, Look, Point, Side, Sizing, Stamps, Stroke, Track};
use crate::marks::sketch::{Follows, Sketch, Tier};
use crate::scene::{Actor, Scene};

/// A cell that both cover is cut in two, and each has a half.
const HALVES: [[Point; 3]; 2] = [[[-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]], [[-0.5, 0.5], [0.5, 0.5], [0.5, -0.5]]];

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let Some((pair, collision)) = scene.findings.collision() else { return };
    let actors = pair.map(|number| &scene.actors[number]);
    actors.into_iter().for_each(|actor| sweep(actor, collision.tick, sketch));
    // A vehicle is not drawn by its cells.
    if actors.iter().any(|actor| actor.vehicle.is_some()) {
        return;
    }
    let [one, other] = actors.map(|actor| actor.cells_at(collision.tick));
    let shared = one.without(&one.without(&other));
    let nothing = sketch.look(Look::default());
    for ((number, actor), half) in pair.into_iter().zip(actors).zip(HALVES) {
        let half = sketch.look(Look::of([Stroke::polygon(Ink::Own, half).scaled(Sizing::Cells)]).stamped(Stamps::ALL));
        let looks = Track::changing(nothing, Some((actor.ended_by(collision.tick), half)));
        sketch.add(Tier::Items, Anchor::Cells(shared.clone()), Follows::Steps(number), looks);
    }
}

/// It shows from when the step is under way, or else from the collision.
fn sweep(actor: &Actor, collides: u64, sketch: &mut Sketch) {
    const MEANING: &str = "swept by a step that collides";
    let Some(impact) = actor.impact.as_ref().filter(|impact| !impact.swept.is_empty()) else { return };
    let shows_from = collides.min(actor.steps[impact.step - 1].tick + 1);
    let nothing = sketch.look(Look::default());
    let swept = sketch.look(Look::of([Stroke::fill(Ink::Sight), Stroke::outline(Ink::Guard, 0.05)]).named(MEANING));
    let looks = Track { before: Some((shows_from, nothing)), ..swept.into() };
    sketch.add(Tier::Sweeps, Anchor::Cells(impact.swept.clone()), Follows::Ticks, looks);
    sketch.explain(Ink::Sight, "■", "pale orange, edged", MEANING);
}

/// The side on which an agent is named. Only those that collide have one, so that their names stay apart.
pub fn side_of_name(scene: &Scene, number: usize) -> Option<Side> {
    let (pair, collision) = scene.findings.collision().filter(|(pair, _)| pair.contains(&number))?;
    let row = |actor: &Actor| actor.centre(actor.steps[actor.ended_by(collision.tick)])[1];
    let upper = if row(&scene.actors[pair[0]]) <= row(&scene.actors[pair[1]]) { pair[0] } else { pair[1] };
    Some(if number == upper { Side::Above } else { Side::Below })
}
