//! Gates, guards and what they see, and doors.

use tickpath_model::grid::{BitGrid, Direction};

use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Ink, Look, LookId, Point, SYMBOL_PIXELS, Sizing, Stamps, Stroke, Track, middle};
use crate::scene::{Patrol, Scene};

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    gates(scene, sketch);
    guards(scene, sketch);
    sight(scene, sketch);
    doors(scene, sketch);
}

fn gates(scene: &Scene, sketch: &mut Sketch) {
    if scene.gates.is_empty() {
        return;
    }
    let edge = || Stroke::outline(Ink::Gate, 0.07);
    let bar = || Stroke::line(Ink::Floor, [[-0.25, 0.0], [0.25, 0.0]], 0.14).fine();
    for gate in &scene.gates {
        let open = Look::of([edge()]).named("open gate");
        let shut = Look::of([edge(), Stroke::fill(Ink::Gate), bar()]).named("shut gate");
        let looks = [open, shut.stamped(Stamps::Apart(SYMBOL_PIXELS))].map(|look| look.called(gate.name.as_deref()));
        let looks = sketch.either(&gate.shut, looks);
        sketch.add(Tier::Fixtures, Anchor::Cells(gate.cells.clone()), Follows::Ticks, looks);
    }
    let text = if sketch.is_still() { sketch.timed("gates") } else { "gate, shut and open".into() };
    sketch.explain(Ink::Gate, "■□", "purple", &text);
}

fn guards(scene: &Scene, sketch: &mut Sketch) {
    // In a crowd, routes and symbols that are larger than cells would hide the floor.
    let is_crowd = scene.guards.len() > Patrol::MOST_ROUTES;
    let disc = Stroke::disc(Ink::Guard, 0.36).scaled(if is_crowd { Sizing::Cells } else { Sizing::Symbols });
    for guard in &scene.guards {
        let look = sketch.look(Look::of([disc.clone()]).named("guard").called(guard.name.as_deref()));
        sketch.add(Tier::Guards, Anchor::Walk(guard.at.clone()), Follows::Ticks, look.into());
        sketch.explain(Ink::Guard, "●", "orange discs", &sketch.timed("guards"));
        if !is_crowd && guard.at.values.len() > 1 {
            sketch.put_line(Tier::Floor, Ink::Faint, guard.route.iter().copied().map(middle), 0.06);
            sketch.explain(Ink::Faint, "━", "grey line", "a guard's route");
        }
    }
}

fn sight(scene: &Scene, sketch: &mut Sketch) {
    let seen = sketch.look(Look::of([Stroke::fill(Ink::Sight)]).named("seen by a guard"));
    let unseen = sketch.look(Look::default());
    for view in &scene.views {
        let looks = view.shut.map(|is_seen| if is_seen { seen } else { unseen });
        sketch.add(Tier::Sweeps, Anchor::Cells(view.cells.clone()), Follows::Ticks, looks);
        if !sketch.is_still() || view.shut.at(scene.timeline.still_moment().0) {
            sketch.explain(Ink::Sight, "■", "pale orange", &sketch.timed("what guards see"));
        }
    }
}

fn doors(scene: &Scene, sketch: &mut Sketch) {
    let clock = &scene.world().clock;
    let Some(doors) = &clock.doors else { return };
    let floor = scene.ground.terrain.floor();
    let looks = Direction::ALL.map(|way| door_look(way, sketch));
    let mut turns = Track { period: Some(clock.door_period()), ..Track::empty() };
    for quarter in 0..Direction::ALL.len() as u64 {
        let tick = quarter * doors.every.unwrap_or(0);
        turns.note(tick, doors.turns(tick));
    }
    for way in Direction::ALL {
        let on_floor = doors.grid[way as usize].words().iter().zip(floor.words()).map(|(doors, floor)| doors & floor);
        let place = Anchor::Grid(BitGrid::from_words(floor.width(), on_floor.collect()));
        sketch.add(Tier::Doors, place, Follows::Ticks, turns.map(|turns| looks[way.turned(turns) as usize]));
    }
    sketch.explain(Ink::Faint, "▸", "arrows", &sketch.timed("doors"));
}

/// A rim sets a door off from what stands on its cell. Those that the body has to leave by stand out.
fn door_look(way: Direction, sketch: &mut Sketch) -> LookId {
    const RIM: [Point; 3] = [[0.53, 0.0], [0.18, 0.25], [0.18, -0.25]];
    const ARROW: [Point; 3] = [[0.46, 0.0], [0.22, 0.17], [0.22, -0.17]];
    let in_ink = |ink: Ink| {
        let strokes = [Stroke::pointing(Ink::Floor, way.offset(), &RIM), Stroke::pointing(ink, way.offset(), &ARROW)];
        Look::of(strokes.map(Stroke::fine)).named(format!("door to the {}", way.name())).stamped(Stamps::ALL)
    };
    let covered = (!sketch.is_still()).then(|| sketch.look(in_ink(Ink::Text)));
    sketch.look(Look { covered, ..in_ink(Ink::Faint) })
}
