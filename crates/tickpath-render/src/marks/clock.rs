//! Gates, guards and what they see, and doors.

use tickpath_model::grid::{BitGrid, Direction};

use super::sheet::{Follows, Layer, Sheet};
use crate::list::{Ink, Look, LookId, Place, Point, SYMBOL_PIXELS, Scale, Stamps, Stroke, Track, middle};
use crate::scene::{Guard, Scene};

pub fn draw(scene: &Scene, sheet: &mut Sheet) {
    gates(scene, sheet);
    guards(scene, sheet);
    sight(scene, sheet);
    doors(scene, sheet);
}

fn gates(scene: &Scene, sheet: &mut Sheet) {
    if scene.gates.is_empty() {
        return;
    }
    let edge = || Stroke::outline(Ink::Gate, 0.07);
    let bar = Stroke::line(Ink::Floor, [[-0.25, 0.0], [0.25, 0.0]], 0.14).fine();
    let shut = Look::of([edge(), Stroke::fill(Ink::Gate), bar]).named("shut gate");
    let shut = sheet.look(shut.stamped(Stamps::Apart(SYMBOL_PIXELS)));
    let open = sheet.look(Look::of([edge()]).named("open gate"));
    for gate in &scene.gates {
        let looks = gate.shut.map(|is_shut| if is_shut { shut } else { open });
        sheet.add(Layer::Fixtures, Place::Cells(gate.cells.clone()), Follows::Ticks, looks);
    }
    let text = if sheet.is_still() { sheet.timed("gates") } else { "gate, shut and open".into() };
    sheet.explain(Ink::Gate, "■□", "purple", &text);
}

fn guards(scene: &Scene, sheet: &mut Sheet) {
    // In a crowd, routes and symbols that are larger than cells would hide the floor.
    let is_crowd = scene.guards.len() > Guard::MOST_ROUTES;
    let disc = Stroke::disc(Ink::Guard, 0.36).scaled(if is_crowd { Scale::Cells } else { Scale::Symbols });
    let look = sheet.look(Look::of([disc]).named("guard"));
    for guard in &scene.guards {
        sheet.add(Layer::Guards, Place::Walk(guard.at.clone()), Follows::Ticks, look.into());
        sheet.explain(Ink::Guard, "●", "orange discs", &sheet.timed("guards"));
        if !is_crowd {
            let corners: Vec<Point> = guard.route.iter().copied().map(middle).collect();
            sheet.put_at(Layer::Floor, [0.0; 2], [Stroke::line(Ink::Route, corners, 0.09).scaled(Scale::Cells)]);
        }
    }
}

fn sight(scene: &Scene, sheet: &mut Sheet) {
    let seen = sheet.look(Look::of([Stroke::fill(Ink::Route)]).named("seen by a guard"));
    let unseen = sheet.look(Look::default());
    for view in &scene.views {
        let looks = view.shut.map(|is_seen| if is_seen { seen } else { unseen });
        sheet.add(Layer::Sweeps, Place::Cells(view.cells.clone()), Follows::Ticks, looks);
        sheet.explain(Ink::Route, "■", "pale orange", "what guards see");
    }
}

fn doors(scene: &Scene, sheet: &mut Sheet) {
    let clock = &scene.world().clock;
    let Some(doors) = &clock.doors else { return };
    let floor = scene.ground.terrain.floor();
    let looks = Direction::ALL.map(|way| door_look(way, sheet));
    let mut turns = Track { period: Some(clock.door_period()), ..Track::empty() };
    for quarter in 0..Direction::ALL.len() as u64 {
        let tick = quarter * doors.every.unwrap_or(0);
        turns.note(tick, doors.turns(tick));
    }
    for way in Direction::ALL {
        let on_floor = doors.grid[way as usize].words().iter().zip(floor.words()).map(|(doors, floor)| doors & floor);
        let place = Place::Grid(BitGrid::from_words(floor.width(), on_floor.collect()));
        sheet.add(Layer::Doors, place, Follows::Ticks, turns.map(|turns| looks[way.turned(turns) as usize]));
    }
    sheet.explain(Ink::Faint, "▸", "arrows", &sheet.timed("doors"));
}

/// A rim sets a door off from what stands on its cell. Those that the body has to leave by stand out.
fn door_look(way: Direction, sheet: &mut Sheet) -> LookId {
    const RIM: [Point; 3] = [[0.53, 0.0], [0.18, 0.25], [0.18, -0.25]];
    const ARROW: [Point; 3] = [[0.46, 0.0], [0.22, 0.17], [0.22, -0.17]];
    let in_ink = |ink: Ink| {
        let strokes = [Stroke::pointing(Ink::Floor, way.offset(), &RIM), Stroke::pointing(ink, way.offset(), &ARROW)];
        Look::of(strokes.map(Stroke::fine)).named(format!("door to the {}", way.name())).stamped(Stamps::ALL)
    };
    let covered = (!sheet.is_still()).then(|| sheet.look(in_ink(Ink::Text)));
    sheet.look(Look { covered, ..in_ink(Ink::Faint) })
}
