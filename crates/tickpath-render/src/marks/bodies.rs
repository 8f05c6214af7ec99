//! The body, or each agent of a fleet: where it is, where it began, its trail, its turns and its goal.

use std::cmp::Reverse;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use tickpath_model::level::caps::grouped;
use tickpath_model::world::Facing;

use super::findings::collision::side_of_name;
use super::sketch::{Follows, Medium, Sketch, Tier};
use crate::list::{
    Anchor, Curve, Ink, Keyframe, Look, LookId, Mover, Passage, Phrase, Point, SYMBOL_PIXELS, Shape, Side, Sizing,
    Stance, Stroke, Track, middle, shortest_turn,
};
use crate::scene::{Actor, Chassis, Keypose, Scene, Turn};

/// The agents take these in turn.
const INKS: [Ink; 7] = [Ink::Key1, Ink::Key2, Ink::Key3, Ink::Key4, Ink::Treasure, Ink::Cost3, Ink::Limit];
/// With more agents, their ways would hide the floor of a still.
const MOST_TRAILS: usize = 50;
/// More turns, waits or footprints than these would bury the route of a still.
const MOST_NOTES: usize = 24;
const MOST_FOOTPRINTS: usize = 200;
/// A body of fewer pixels has no front, and gets a dot.
const FEWEST_PIXELS: f64 = 0.8 * SYMBOL_PIXELS;
const OUTLINE_WIDTH: f64 = 0.1;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    // The still of a shift is its heat map, and the ways of an hour would bury any picture.
    let is_shift = scene.findings.shift.is_some();
    if is_shift && sketch.is_still() {
        return sketch.list.movers.extend(scene.actors.iter().take(1).map(|actor| mover(actor, 0, Track::empty())));
    }
    explain(scene, sketch);
    for (number, actor) in scene.actors.iter().enumerate() {
        if !sketch.has_room(actor.steps.len() * size_of::<Keyframe>()) {
            return;
        }
        let phrases = if sketch.medium == Medium::Page { phrases(actor, sketch) } else { Track::empty() };
        sketch.list.movers.push(mover(actor, number, phrases));
        goal(scene, number, sketch);
        if !actor.world.has_start {
            continue;
        }
        body(actor, number, sketch);
        if !is_shift {
            trail(actor, number, sketch);
        }
        if scene.is_fleet() {
            name(actor, number, side_of_name(scene, number), sketch);
        }
        if scene.is_fleet() && !sketch.is_still() && !is_shift {
            let route = Look::of([Stroke::line(Ink::Trail, [], 0.08)]);
            sketch.add_steady(Tier::Floor, Anchor::Route, Follows::Picked(number), route);
        }
        if !sketch.is_still() {
            step_under_way(actor, number, sketch);
        } else if scene.actors.len() <= MOST_TRAILS {
            let trail = Look::of([Stroke::line(Ink::Own, [], 0.09)]);
            sketch.add_steady(Tier::Sweeps, Anchor::Trail, Follows::Unpicked(number), trail);
        }
    }
    if sketch.shows_ways() {
        all_turns(scene.actor(), sketch);
        all_footprints(scene.actor(), sketch);
        all_strides(scene.actor(), sketch);
        all_waits(scene, sketch);
    }
}

fn explain(scene: &Scene, sketch: &mut Sketch) {
    let has_steps = |actor: &Actor| actor.steps.len() > 1;
    let has_moved = match sketch.medium {
        _ if scene.findings.shift.is_some() => false,
        Medium::Still(_) => sketch.shows_ways() && has_steps(scene.actor()),
        Medium::Animation | Medium::Page => scene.actors.iter().any(has_steps),
    };
    sketch.explain(Ink::Body, "■", "solid blue", if sketch.is_still() && has_moved { "end" } else { "body" });
    if sketch.list.shows_start {
        sketch.list.notes.push("all is as at the start".into());
    }
    if has_moved {
        sketch.explain(Ink::Trail, "□━", "outline and line", "start and trail");
    }
    if has_moved && scene.is_fleet() && !sketch.is_still() {
        sketch.explain(Ink::Trail, "─", "thin line", "the route ahead");
    }
    if scene.is_fleet() {
        let text = match sketch.medium {
            Medium::Still(_) => "other agents at the end, and their goals",
            _ if scene.findings.shift.is_some() => "another robot; click to pick it",
            _ => "another agent and its goal; click to pick it",
        };
        sketch.explain(Ink::Key2, "■◯", "other colours", text);
    }
}

fn mover(actor: &Actor, number: usize, phrases: Track<usize>) -> Mover {
    let keyframes = actor.steps.iter().map(|&step| {
        let way = match (step.curve, step.turn) {
            (Some(curve), _) => Passage::Curve(curve as usize),
            (_, Some(turn)) => Passage::Curve(actor.curves.len() + usize::from(turn)),
            _ if step.jumps => Passage::Jump,
            _ => Passage::Line,
        };
        Keyframe(step.tick, actor.centre(step), way)
    });
    let ink = INKS[number % INKS.len()];
    Mover {
        name: actor.name.clone(),
        ink,
        lettering: ink.lettering(),
        keyframes: keyframes.collect(),
        curves: actor.curves.iter().cloned().chain(actor.turns.iter().map(|turn| arc(actor, turn))).collect(),
        is_smooth: actor.vehicle.is_some(),
        phrases,
        bad_step: actor.bad_step.clone(),
    }
}

fn phrases(actor: &Actor, sketch: &mut Sketch) -> Track<usize> {
    let phrase = |number: usize| {
        let (step, words) = (actor.steps[number], actor.phrase(number));
        let Some((before, after)) = words.split_once(&step.at.to_string()) else { return Phrase(words, None) };
        let to_centre = actor.own_centre(step).map(|cells| (2.0 * cells) as i32);
        Phrase(before.into(), Some((to_centre, after.into())))
    };
    (0..actor.steps.len()).map(|number| sketch.phrase(phrase(number))).collect()
}

/// The way of the centre round a turn's pivot.
fn arc(actor: &Actor, turn: &Turn) -> Curve {
    const PIECES: u8 = 8;
    let centre = actor.own_centre(actor.steps[turn.step - 1]);
    let pivot = Stance::from(centre).offset_to(turn.pivot.into());
    let whole_angle = if turn.clockwise { -FRAC_PI_2 } else { FRAC_PI_2 };
    let stance = |piece: u8| {
        let yaw = whole_angle * f64::from(piece) / f64::from(PIECES);
        Stance { centre: Stance { centre: pivot, yaw }.place(negated(pivot)), yaw }
    };
    Curve::new(0.0, (1..=PIECES).map(stance))
}

fn negated(point: Point) -> Point {
    point.map(|part| -part)
}

/// A look for each step, which goes by the facing and has its cells.
fn by_facing(actor: &Actor, sketch: &mut Sketch, look_of: impl Fn(Keypose) -> Look) -> Track<LookId> {
    let cells = |step: Keypose| Some((actor.facing(step).shape.clone(), negated(actor.own_centre(step))));
    let mut looks = vec![None; actor.world.body.facings.len()];
    let look_at = |&step: &Keypose| {
        *looks[usize::from(step.facing)]
            .get_or_insert_with(|| sketch.look(Look { cells: cells(step), ..look_of(step) }))
    };
    actor.steps.iter().map(look_at).collect()
}

fn body(actor: &Actor, number: usize, sketch: &mut Sketch) {
    let longer_side = actor.world.body.facings[0].size.chebyshev();
    let length = actor.vehicle.as_ref().map_or(longer_side.into(), |vehicle| vehicle.length);
    let too_small = FEWEST_PIXELS / length;
    let dot = Look::of([Stroke::disc(Ink::Body, 0.4).shown_under(too_small.min(SYMBOL_PIXELS))]);
    sketch.add_steady(Tier::Bodies, Anchor::Mover, Follows::Picked(number), dot);

    let looks = by_facing(actor, sketch, |step| {
        let yaw = actor.stance(step).yaw;
        let (solid, front) = match &actor.vehicle {
            Some(vehicle) => (turned(Ink::Own, &vehicle.outline, yaw), Some(turned(Ink::Floor, &vehicle.arrow, yaw))),
            None => (Stroke::fill(Ink::Own), front(actor, step)),
        };
        let strokes = [solid].into_iter().chain(front.map(|front| front.shown_from(too_small)));
        Look::of(strokes).named(format!("body, facing {}", actor.facing(step).name))
    });
    sketch.add(Tier::Bodies, Anchor::Mover, Follows::Steps(number), looks);
}

/// It lies over all else, so that it can be read.
fn name(actor: &Actor, number: usize, side: Option<Side>, sketch: &mut Sketch) {
    let name = |step| Look::of([Stroke::new(Ink::Text, Shape::Name { size: actor.facing(step).size, side })]);
    let names = by_facing(actor, sketch, name);
    sketch.add(Tier::Names, Anchor::Mover, Follows::Steps(number), names);
}

fn turned(ink: Ink, corners: &[Point], yaw: f64) -> Stroke {
    let stance = Stance { centre: [0.0; 2], yaw };
    Stroke::polygon(ink, corners.iter().map(|&corner| stance.place(corner)).collect::<Vec<_>>()).scaled(Sizing::Cells)
}

fn front(actor: &Actor, step: Keypose) -> Option<Stroke> {
    const ARROW: [Point; 3] = [[0.0, 0.0], [-0.28, 0.24], [-0.28, -0.24]];
    /// From the middle of the cell.
    const TO_TIP: f64 = 0.4;
    let (cell, way) = actor.front(step)?;
    let [x, y] = Stance::from(actor.own_centre(step)).offset_to(middle(cell).into());
    let arrow = match room_for_front(actor.facing(step)) {
        Some(side) => {
            Stroke::pointing(Ink::Floor, way, &ARROW.map(|corner| corner.map(|part| part * side))).scaled(Sizing::Cells)
        }
        None => Stroke::pointing(Ink::Floor, way, &ARROW),
    };
    Some(arrow.at([x + TO_TIP * f64::from(way.x), y + TO_TIP * f64::from(way.y)]))
}

/// The shorter side of a large and solid body. On that, an arrow of one cell would be lost.
fn room_for_front(facing: &Facing) -> Option<f64> {
    const LEAST_SIDE: f64 = 4.0;
    /// Of its box. A disc fills more than this.
    const LEAST_SHARE: f64 = 0.7;
    let [width, height] = [facing.size.x, facing.size.y].map(f64::from);
    let is_solid = facing.shape.len() as f64 >= LEAST_SHARE * width * height;
    Some(width.min(height)).filter(|&side| side >= LEAST_SIDE && is_solid)
}

/// A vehicle as an outline, with its front marked.
fn footprint(vehicle: &Chassis, ink: Ink) -> Look {
    let round_trip = [&vehicle.outline[..], &vehicle.outline[..1]].concat();
    let strokes = [Stroke::line(ink, round_trip, OUTLINE_WIDTH), Stroke::polygon(ink, vehicle.arrow)];
    Look::of(strokes.map(|stroke| stroke.scaled(Sizing::Cells)))
}

fn trail(actor: &Actor, number: usize, sketch: &mut Sketch) {
    let start = actor.steps[0];
    let (place, outline) = match &actor.vehicle {
        Some(vehicle) => (Anchor::Stances(vec![actor.stance(start)]), footprint(vehicle, Ink::Body)),
        None => {
            let cells = actor.facing(start).shape.shifted(start.at);
            (Anchor::Cells(cells), Look::of([Stroke::outline(Ink::Trail, OUTLINE_WIDTH)]))
        }
    };
    sketch.add_steady(Tier::Trails, place, Follows::Picked(number), outline);
    let line = Look::of([Stroke::line(Ink::Trail, [], 0.16)]);
    sketch.add_steady(Tier::Trails, Anchor::Trail, Follows::Picked(number), line);
}

fn goal(scene: &Scene, number: usize, sketch: &mut Sketch) {
    let actor = &scene.actors[number];
    if actor.goal.is_empty() {
        return;
    }
    let is_one_cell = actor.goal.len() == 1;
    let edge = |ink, width| if is_one_cell { Stroke::ring(ink, 0.36, width) } else { Stroke::outline(ink, width) };
    let place = || Anchor::Cells(actor.goal.clone());
    // The rim keeps it in sight on the body and among walls.
    let rimmed = vec![edge(Ink::Floor, 0.2), edge(Ink::Goal, 0.13)];
    // So wide an edge would seem to cut in two a piece that lies across it.
    let may_cut_a_piece = !is_one_cell && !actor.world.mechanisms_or_none().pieces.is_empty();
    let own = Look::of(if may_cut_a_piece { vec![edge(Ink::Goal, 0.07)] } else { rimmed }).named("goal");
    sketch.add_steady(Tier::Goals, place(), Follows::Picked(number), own);
    sketch.explain(Ink::Goal, "◯", "green", "goal");
    if actor.name.is_some() {
        // In a crowd, rings that are larger than cells would hide the floor.
        let scale = if scene.actors.len() > MOST_TRAILS { Sizing::Cells } else { Sizing::Symbols };
        let other = Look::of([edge(Ink::Own, 0.16).scaled(scale)]).named("goal");
        sketch.add_steady(Tier::Floor, place(), Follows::Unpicked(number), other);
    }
}

fn pivot() -> [Stroke; 2] {
    [Stroke::disc(Ink::Text, 0.14), Stroke::disc(Ink::Floor, 0.08)]
}

/// Where the step will end and, if it is a turn, its pivot and what it sweeps.
fn step_under_way(actor: &Actor, number: usize, sketch: &mut Sketch) {
    if actor.vehicle.is_none() {
        let outlines = by_facing(actor, sketch, |_| Look::of([Stroke::outline(Ink::Body, 0.05)]));
        sketch.add(Tier::Trails, Anchor::Ahead, Follows::Picked(number), outlines);
    }
    if actor.turns.is_empty() {
        return;
    }
    sketch.explain(Ink::Swept, "■", "pale blue", "swept by a turn");
    let (mut sweeps, mut pivots) = (Vec::new(), Vec::new());
    for turn in &actor.turns {
        let (before, after) = (actor.steps[turn.step - 1], actor.steps[turn.step]);
        let from_end = |point: Point| actor.stance(after).offset_to(point.into());
        let corner = from_end([before.at.x.into(), before.at.y.into()]);
        let sweep = Look { cells: Some((turn.swept.clone(), corner)), ..Look::of([Stroke::fill(Ink::Swept)]) };
        sweeps.push(sketch.look(sweep));
        pivots.push(sketch.look(Look::of(pivot().map(|stroke| stroke.at(from_end(turn.pivot_from(before.at)))))));
    }
    let nothing = sketch.look(Look::default());
    for (layer, looks) in [(Tier::Sweeps, sweeps), (Tier::Goals, pivots)] {
        let by_step = actor.steps.iter().map(|step| step.turn.map_or(nothing, |turn| looks[usize::from(turn)]));
        sketch.add(layer, Anchor::Ahead, Follows::Picked(number), by_step.collect());
    }
}

fn all_turns(actor: &Actor, sketch: &mut Sketch) {
    let turns: Vec<_> = (1..actor.steps.len()).filter_map(|step| actor.turn(step)).collect();
    if turns.len() > MOST_NOTES {
        return;
    }
    for (turn, at) in turns {
        sketch.put(Tier::Floor, &turn.swept.shifted(at), Look::of([Stroke::fill(Ink::Swept)]));
        sketch.put_at(Tier::Items, turn.pivot_from(at), pivot());
        sketch.explain(Ink::Swept, "■", "dot in pale blue", "a turn's pivot and sweep");
    }
}

/// A vehicle's footprint is shown again after it has driven or turned some way.
fn all_footprints(actor: &Actor, sketch: &mut Sketch) {
    const LENGTHS_APART: f64 = 1.6;
    const ANGLE_APART: f64 = FRAC_PI_4;
    let Some(vehicle) = actor.vehicle.as_ref().filter(|_| !actor.curves.is_empty()) else { return };
    let mut stances = Vec::new();
    let mut shown = actor.stance(actor.steps[0]);
    for stance in (1..actor.steps.len()).flat_map(|step| actor.stances_along(step)) {
        let has_driven = shown.distance_to(stance) >= LENGTHS_APART * vehicle.length;
        if has_driven || shortest_turn(shown.yaw, stance.yaw).abs() >= ANGLE_APART {
            stances.push(stance);
            shown = stance;
        }
    }
    let every = stances.len().div_ceil(MOST_FOOTPRINTS).max(1);
    let place = Anchor::Stances(stances.into_iter().step_by(every).collect());
    sketch.add_steady(Tier::Trails, place, Follows::Ticks, footprint(vehicle, Ink::Trail));
    sketch.explain(Ink::Trail, "□", "pale outlines", "the footprint on the way");
}

/// A trail alone would not tell one stride from several steps.
fn all_strides(actor: &Actor, sketch: &mut Sketch) {
    const MOST_DOTS: usize = 2000;
    if actor.steps.len() > MOST_DOTS || !actor.steps.iter().any(|step| step.strides) {
        return;
    }
    let stops = Anchor::Stances(actor.steps.iter().map(|&step| actor.centre(step).into()).collect());
    sketch.add_steady(Tier::Trails, stops, Follows::Ticks, Look::of([Stroke::disc(Ink::Body, 0.13)]));
    sketch.explain(Ink::Body, "•", "blue dots", "where each stride or step ends");
}

/// Of labels that would overlap, only the longest wait has one.
fn all_waits(scene: &Scene, sketch: &mut Sketch) {
    const TEXT_PIXELS: f64 = 11.0;
    const LETTER_PIXELS: f64 = 6.5;
    let actor = scene.actor();
    let (Some(plan), Medium::Still(pixels)) = (&actor.plan, sketch.medium) else { return };
    let mut waits: Vec<usize> = (1..actor.steps.len()).filter(|&step| plan.step(step).action() == "wait").collect();
    if waits.len() > MOST_NOTES || actor.world.clock.doors.is_some() {
        return;
    }
    let ticks_of = |step: usize| actor.steps[step].tick - actor.steps[step - 1].tick;
    waits.sort_by_key(|&step| Reverse(ticks_of(step)));
    let above = [0.0, -0.45 * (SYMBOL_PIXELS / pixels).max(1.0)];
    // The middle and the half width of each label so far, in cells.
    let mut labels: Vec<(Point, f64)> = Vec::new();
    for step in waits {
        let text = format!("wait {}{}", grouped(ticks_of(step)), scene.timeline.in_seconds(ticks_of(step)));
        let [x, y] = actor.centre(actor.steps[step]);
        let reach = text.len() as f64 * LETTER_PIXELS / 2.0 / pixels;
        let overlaps = |&([other_x, other_y], other_reach): &(Point, f64)| {
            (x - other_x).abs() < reach + other_reach && (y - other_y).abs() < TEXT_PIXELS / pixels
        };
        if !labels.iter().any(overlaps) {
            labels.push(([x, y], reach));
            let label = Stroke::label(Ink::Body, TEXT_PIXELS, text).scaled(Sizing::Pixels).at(above);
            sketch.put_at(Tier::Remarks, [x, y], [label]);
        }
    }
}
