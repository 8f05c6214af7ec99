//! Items, the ends of jobs, keys and locks.

use tickpath_model::level::caps::grouped;
use tickpath_model::world::JobEnd;

use super::sketch::{Follows, Medium, Sketch, Tier};
use crate::list::{Anchor, Ink, Look, LookId, SYMBOL_PIXELS, Sizing, Stamps, Stroke, Track, middle};
use crate::scene::{Lock, Pickup, Scene};

/// An item on the body is smaller, so that both are seen.
const SIZE_ON_BODY: f64 = 0.62;
/// A job's longer name does not fit on its mark, which then has its number.
const LONGEST_LABEL: usize = 3;
/// More pick-ups than this are numbered on a still, but not listed under it.
const MOST_LISTED: usize = 64;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    for (number, actor) in scene.actors.iter().enumerate() {
        for item in &actor.items {
            let place = || Anchor::Cells(item.cells.clone());
            let looks = item_looks(item, sketch);
            sketch.add(Tier::Items, place(), Follows::Picked(number), looks);
            if scene.is_fleet() {
                let look = Look::of([Stroke::diamond(Ink::Own, 0.3)]).named(&*item.name).stamped(Stamps::First(1));
                sketch.add_steady(Tier::Floor, place(), Follows::Unpicked(number), look);
            }
        }
        for lock in &actor.locks {
            let [shut, open] = lock_looks(lock).map(|look| sketch.look(look));
            let looks = Track::changing(shut, lock.opened.map(|step| (step, open)));
            sketch.add(Tier::Fixtures, Anchor::Cells(lock.cells.clone()), Follows::Picked(number), looks);
            sketch.explain(Ink::Key1, "●■", "letters", "keys and their locks");
        }
    }
    if let Medium::Still(pixels) = sketch.medium {
        number_pick_ups(scene, pixels, sketch);
    }
}

fn key_ink(key: Option<(char, usize)>) -> Ink {
    key.map_or(Ink::Faint, |(_, group)| Ink::of_group(group))
}

/// An item leaves its number behind, as the step that takes it ends.
fn item_looks(item: &Pickup, sketch: &mut Sketch) -> Track<LookId> {
    if item.job.is_some() {
        sketch.explain(Ink::Key1, "▲▼", "triangles", "a job's pick, and its drop");
    } else if item.key.is_none() {
        sketch.explain(Ink::Treasure, "◆", "diamond", "item");
    }
    if sketch.is_still() {
        return sketch.look(lying(item, 1.0)).into();
    }
    let lying = shrinking(sketch, |size| lying(item, size));
    let Some((step, order)) = item.taken else { return lying.into() };
    sketch.explain(Ink::Faint, "①", "number", "order of pick-ups");
    let gone = shrinking(sketch, |size| {
        let disc = [Stroke::disc(Ink::Faint, 0.38 * size), Stroke::disc(Ink::Floor, 0.34 * size)];
        let number = Stroke::label(Ink::Faint, 0.55 * size, order);
        Look::of(disc.into_iter().chain([number])).named(format!("{} (taken)", item.name))
    });
    Track::changing(lying, Some((step, gone)))
}

fn shrinking(sketch: &mut Sketch, look_of_size: impl Fn(f64) -> Look) -> LookId {
    let covered = Some(sketch.look(look_of_size(SIZE_ON_BODY)));
    sketch.look(Look { covered, ..look_of_size(1.0) })
}

fn lying(item: &Pickup, size: f64) -> Look {
    if let Some(end) = item.job {
        return end_of_a_job(item, end, size);
    }
    let filling = if item.required { Ink::Treasure } else { Ink::Floor };
    let strokes = match item.key {
        Some((letter, _)) => {
            [Stroke::disc(key_ink(item.key), 0.4 * size), Stroke::label(Ink::Letter, 0.6 * size, letter)]
        }
        None => [Stroke::diamond(Ink::Text, 0.432 * size), Stroke::diamond(filling, 0.36 * size)],
    };
    Look::of(strokes).named(format!("{} (not taken)", item.name))
}

/// A pick points up and a drop down. Those of one job have one colour and one label.
fn end_of_a_job(item: &Pickup, end: JobEnd, size: f64) -> Look {
    let (number, down, state) = match end {
        JobEnd::Pick(number) => (number, -size, "not picked"),
        JobEnd::Drop(number) => (number, size, "not dropped"),
    };
    let name = item.name.rsplit_once('/').map(|(name, _)| name).filter(|name| name.chars().count() <= LONGEST_LABEL);
    let label = name.map_or_else(|| number.to_string(), String::from);
    let corners = [[0.0, 0.48 * down], [0.48 * size, -0.42 * down], [-0.48 * size, -0.42 * down]];
    let label = Stroke::label(Ink::Letter, 0.4 * size, label).at([0.0, -0.16 * down]);
    Look::of([Stroke::polygon(Ink::of_group(number), corners), label]).named(format!("{} ({state})", item.name))
}

/// Shut, and open.
fn lock_looks(lock: &Lock) -> [Look; 2] {
    let ink = key_ink(lock.key);
    let letter = lock.key.map_or('?', |(letter, _)| letter.to_ascii_uppercase());
    let needs = if lock.openers.is_empty() { "a key that the level lacks".into() } else { lock.openers.join(" or ") };
    let edge = || Stroke::outline(ink, 0.07);
    let shut = Look::of([edge(), Stroke::fill(ink), Stroke::label(Ink::Letter, 0.6, letter)])
        .named(format!("shut lock: needs {needs}"));
    let open = Look::of([edge(), Stroke::label(Ink::Faint, 0.6, letter)]).named("open lock");
    [shut, open].map(|look| look.stamped(Stamps::Apart(SYMBOL_PIXELS)))
}

/// A badge on each item that is taken, and a note that says when.
fn number_pick_ups(scene: &Scene, pixels: f64, sketch: &mut Sketch) {
    const BADGE_PIXELS: f64 = 8.0;
    let actor = scene.actor();
    let aside = (0.3 * pixels.max(SYMBOL_PIXELS) + BADGE_PIXELS / 2.0) / pixels;
    let mut taken: Vec<_> = actor.items.iter().filter_map(|item| Some((item.taken?, item))).collect();
    taken.sort_by_key(|&(when, _)| when);
    for &((step, order), item) in &taken {
        let badge = [Stroke::disc(Ink::Text, BADGE_PIXELS), Stroke::label(Ink::Floor, 1.3 * BADGE_PIXELS, order)];
        let badge = badge.map(|stroke| stroke.scaled(Sizing::Pixels).at([aside, -aside]));
        sketch.put_at(Tier::Remarks, middle(item.cells.first().unwrap_or_default()), badge);
        if taken.len() <= MOST_LISTED {
            let tick = actor.steps[step].tick;
            let when = format!("tick {}{}", grouped(tick), scene.timeline.in_seconds(tick)).replace(' ', "\u{a0}");
            sketch.list.notes.push(format!("({order})\u{a0}{} at {when}", item.name));
        }
    }
}
