//! Turns a list of moves, such as `west west east` or `llR`, into a plan.

use super::recorder::Recorder;
use super::replay::{Made, Replay};
use super::violation::Violation;
use crate::error::{Error, Result, error};
use crate::grid::{Cell, Direction};
use crate::level::caps;
use crate::plan::Plan;
use crate::world::{JUMP, Motion, Pose, RIDE, SHIFT, SLIDE, World};

/// The letters of north, east, south and west.
pub(in crate::plan) const LURD: [char; 4] = ['u', 'r', 'd', 'l'];

const ARROW_KEYS: [&str; 4] = ["up", "right", "down", "left"];

#[derive(Clone, Copy)]
enum Order<'a> {
    Wait(u64),
    Collect(Option<&'a str>),
    /// A move's name, and perhaps the cell and the facing in which it is to end.
    Named(&'a str, Option<Cell>, Option<&'a str>),
    Letter(Direction),
    /// A step of so many cells.
    Stride(Direction, i32),
    /// A piece's name, and perhaps how many cells it is to go.
    Shift(&'a str, Direction, Option<i32>),
}

/// An order and, where a move can be made at several speeds, the ticks that it is to take.
type Entry<'a> = (Order<'a>, Option<u64>);

/// The error for a move that breaks a rule has a violation.
pub fn play(world: &World, moves: &str) -> Result<Plan> {
    let mut recorder = Recorder::new(world);
    let entries = entries(world, moves)?;
    for (number, &entry) in (1..).zip(&entries) {
        let next = entries.get(number).map(|&(order, _)| order);
        let obeyed = obey(&mut recorder, entry, next, number);
        obeyed.map_err(|error| error.map_violation(|violation| blamed(violation, &recorder.plan, number)))?;
    }
    recorder.yield_to_the_floor().map_err(|violation| violation.at_step(recorder.plan.rows.len()))?;
    Ok(recorder.plan)
}

/// Obeys one entry of a list, and leaves what it forces undone.
pub(super) fn make_one(recorder: &mut Recorder<'_>, word: &str) -> Result<()> {
    let word = &spelled(word);
    match entries(recorder.state.world, word)?[..] {
        [] | [(Order::Wait(0), _)] => Err(error!("{word:?} is no move, and a step takes one")),
        [entry] => obey(recorder, entry, None, 1),
        ref all => Err(error!("{word:?} is {} moves, and a step takes one", all.len())),
    }
}

/// A name as a list of moves has it, since a space would end it there.
pub fn spelled(name: &str) -> String {
    letters_of(name).collect()
}

fn letters_of(name: &str) -> impl Iterator<Item = char> {
    name.chars().map(|letter| if letter.is_whitespace() { '_' } else { letter })
}

fn is_spelled(name: &str, word: &str) -> bool {
    letters_of(name).eq(word.chars())
}

/// The shortest word that tells a move from all the others.
pub(super) fn word_of_move(made: &Made<'_>, all: &[Made<'_>], state: &Replay<'_>) -> String {
    let word = word_of_end(made, all, state.world);
    let is_quicker =
        |other: &Made<'_>| other.motion.name == made.motion.name && other.to == made.to && other.ends < made.ends;
    if all.iter().any(is_quicker) { format!("{word}/{}", made.ends - state.tick) } else { word }
}

fn word_of_end(Made { motion, to, .. }: &Made<'_>, all: &[Made<'_>], world: &World) -> String {
    let name = spelled(&motion.name);
    if motion.is_stride {
        return format!("{name}:{}", motion.by.manhattan());
    }
    let is_rival = |other: &&Made<'_>| other.motion.name == motion.name && !other.motion.is_stride && other.to != *to;
    let rivals: Vec<&Made<'_>> = all.iter().filter(is_rival).collect();
    if rivals.is_empty() {
        name
    } else if rivals.iter().all(|other| other.to.at != to.at) {
        format!("{name}@{},{}", to.at.x, to.at.y)
    } else {
        format!("{name}@{},{},{}", to.at.x, to.at.y, spelled(&world.body.facings[to.facing].name))
    }
}

/// Forced moves are steps too, so the number of a step may not be that of the move in the list.
fn blamed(mut violation: Violation, so_far: &Plan, number: usize) -> Violation {
    if so_far.rows.len() != number {
        violation.message += &format!(" (at move {number} of the list)");
    }
    violation.at_step(so_far.rows.len())
}

fn entries<'a>(world: &'a World, moves: &'a str) -> Result<Vec<Entry<'a>>> {
    let mut names: Vec<&str> = world.body.moves.iter().map(|motion| &*motion.name).collect();
    let floor = &world.mechanisms_or_none().floor;
    let has_belts = floor.belts.iter().any(|cells| !cells.is_empty());
    let of_floor = [(SLIDE, !floor.ice.is_empty()), (RIDE, has_belts), (JUMP, !floor.portals.is_empty())];
    names.extend(of_floor.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)));
    names.sort_unstable();
    names.dedup();
    let mut entries = Vec::new();
    for word in moves.split_whitespace().map(|word| word.trim_matches(',')) {
        // The comma of a cell, or of an item's name, divides nothing.
        let is_whole = word.contains(['@', ':', '/']) || names.iter().any(|name| is_spelled(name, word));
        for part in word.split(|letter| letter == ',' && !is_whole).filter(|part| !part.is_empty()) {
            let untimed = |order| (order, None);
            match timed(part, &names).or_else(|| shift(part, world).or_else(|| order(part, &names)).map(untimed)) {
                Some(entry) => entries.push(entry),
                None => {
                    entries.extend(letters(part).ok_or_else(|| unknown(part, &names, world))?.into_iter().map(untimed))
                }
            }
            caps::count(entries.len() as u64, caps::LISTED_MOVES, "moves")?;
        }
    }
    Ok(entries)
}

/// Reads `hop/5`, unless that is a name.
fn timed<'a>(word: &'a str, names: &[&'a str]) -> Option<Entry<'a>> {
    let (first, ticks) = word.rsplit_once('/').filter(|_| !names.iter().any(|name| is_spelled(name, word)))?;
    let order = order(first, names).filter(|order| matches!(order, Order::Named(..) | Order::Stride(..)))?;
    Some((order, Some(ticks.parse().ok().filter(|ticks| caps::TICK.contains(ticks))?)))
}

fn unknown(word: &str, names: &[&str], world: &World) -> Error {
    let error = error!("{word:?} is no move of this body, and is not in LURD letters");
    match world.mechanisms_or_none().pieces.first().filter(|_| word.contains(':')) {
        Some(piece) => {
            error.with_help(format!("a shift is a piece and a way, as in {0}:east or {0}:east:2", spelled(&piece.name)))
        }
        None => error.suggest(word, names.iter().copied().chain(["wait", "collect"])),
    }
}

/// Reads `east` or `right`, and `east:3`.
fn way_and_cells(word: &str) -> Option<(Direction, Option<i32>)> {
    let (name, cells) = match word.split_once(':') {
        Some((name, cells)) => (name, Some(cells.parse::<u16>().ok().filter(|&cells| cells > 0)?.into())),
        None => (word, None),
    };
    let way = Direction::ALL.into_iter().find(|&way| name == way.name() || name == ARROW_KEYS[way as usize])?;
    Some((way, cells))
}

fn shift<'a>(word: &str, world: &'a World) -> Option<Order<'a>> {
    world.mechanisms_or_none().pieces.iter().find_map(|piece| {
        let (way, cells) = way_and_cells(word.strip_prefix(&spelled(&piece.name))?.strip_prefix(':')?)?;
        Some(Order::Shift(&piece.name, way, cells))
    })
}

fn order<'a>(word: &'a str, names: &[&'a str]) -> Option<Order<'a>> {
    let named = |word: &str| names.iter().copied().find(|name| is_spelled(name, word));
    if let Some(name) = named(word) {
        return Some(Order::Named(name, None, None));
    }
    if let Some(way) = ARROW_KEYS.iter().position(|&key| key == word) {
        return Some(Order::Letter(Direction::ALL[way]));
    }
    if let Some((way, Some(cells))) = way_and_cells(word) {
        return Some(Order::Stride(way, cells));
    }
    match word.split_once(':').map_or((word, None), |(action, detail)| (action, Some(detail))) {
        ("wait", None) => Some(Order::Wait(1)),
        ("wait", Some(ticks)) => ticks.parse().ok().filter(|ticks| caps::TICK.contains(ticks)).map(Order::Wait),
        ("collect", item) => Some(Order::Collect(item)),
        _ => {
            let (name, end) = word.rsplit_once('@')?;
            let mut parts = end.splitn(3, ',');
            let cell = Cell::new(parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
            Some(Order::Named(named(name)?, Some(cell), parts.next()))
        }
    }
}

/// A number before a letter repeats it.
fn letters(word: &str) -> Option<Vec<Order<'static>>> {
    let mut orders = Vec::new();
    for run in word.split_inclusive(|letter: char| !letter.is_ascii_digit()) {
        let letter = run.chars().next_back()?;
        let way = Direction::ALL[LURD.iter().position(|own| own.eq_ignore_ascii_case(&letter))?];
        let digits = &run[..run.len() - letter.len_utf8()];
        let times: u16 = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        orders.extend(std::iter::repeat_n(Order::Letter(way), times.into()));
        if orders.len() as u64 > caps::LISTED_MOVES {
            break;
        }
    }
    Some(orders)
}

/// `next` is the order that follows in the list.
fn obey(recorder: &mut Recorder<'_>, entry: Entry<'_>, next: Option<Order<'_>>, number: usize) -> Result<()> {
    let (order, _) = entry;
    if let Order::Named(name, ..) = order
        && recorder.state.forced.as_ref().is_some_and(|forced| *forced.name == *name)
    {
        return Ok(recorder.yield_once().map(drop)?);
    }
    recorder.yield_to_the_floor()?;
    if !matches!(order, Order::Wait(_)) {
        recorder.state.let_chasers_go()?;
    }
    match order {
        Order::Wait(ticks) => wait(recorder, ticks),
        Order::Shift(piece, way, cells) => {
            Ok(recorder.state.shift(piece, way, cells).map(|()| recorder.note(SHIFT, None))?)
        }
        Order::Collect(item) => collect(recorder, item, number),
        Order::Stride(way, cells) => choose(recorder, &format!("{}:{cells}", way.name()), entry, next, number),
        Order::Named(name, ..) => choose(recorder, name, entry, next, number),
        Order::Letter(way) => choose(recorder, way.name(), entry, next, number),
    }
}

/// Whether an order could mean a move that is made from a pose.
fn means(order: Order<'_>, motion: &Motion, from: Pose, world: &World) -> bool {
    let body = &world.body;
    match order {
        Order::Wait(_) | Order::Collect(_) | Order::Shift(..) => false,
        Order::Stride(way, cells) => *motion.name == *way.name() && motion.by == way.offset().times(cells),
        Order::Named(name, end, facing) => {
            let faces_well = facing.is_none_or(|word| is_spelled(&body.facings[motion.to].name, word));
            let ends_well = end.map_or(!motion.is_stride, |end| end == from.at + motion.by);
            *motion.name == *name && ends_well && faces_well
        }
        Order::Letter(way) if body.moves.iter().any(|own| own.from == from.facing && *own.name == *way.name()) => {
            *motion.name == *way.name() && !motion.is_stride
        }
        // A block that rolls has moves of its own, under any names.
        Order::Letter(way) => motion.pivot.is_none() && Direction::of(motion.travel(&body.facings)) == Some(way),
    }
}

/// Whether an order goes on with the run of a move that has a ramp.
fn goes_on(next: Order<'_>, motion: &Motion, state: &Replay<'_>) -> bool {
    let from = Pose { at: state.pose.at + motion.by, facing: motion.to };
    let mut of_the_run = state.world.body.moves.iter().filter(|own| (own.from, own.way) == (motion.to, motion.way));
    motion.ramp > 0 && of_the_run.any(|own| means(next, own, from, state.world))
}

fn wait(recorder: &mut Recorder<'_>, ticks: u64) -> Result<()> {
    if ticks > 0 {
        recorder.state.wait_until(recorder.state.tick + ticks)?;
        recorder.note("wait", None);
    }
    Ok(())
}

fn collect(recorder: &mut Recorder<'_>, item: Option<&str>, number: usize) -> Result<()> {
    let at = recorder.state.pose.at;
    let mut at_hand: Vec<&str> = recorder.state.collectable().collect();
    if at_hand.is_empty() {
        // To try one says what is wrong with it.
        at_hand.extend(recorder.state.within_reach().next().map(|item| &*item.name));
    }
    let name = match (item, &at_hand[..]) {
        (Some(word), _) => at_hand.iter().copied().find(|name| is_spelled(name, word)).unwrap_or(word),
        (None, &[name]) => name,
        (None, []) => return Err(Violation::new(at, "there is nothing to collect here".into()).into()),
        (None, [first, ..]) => {
            let error = error!("move {number} could collect any of {} items", at_hand.len());
            return Err(error.with_help(format!("say which, as in collect:{}", spelled(first))));
        }
    };
    Ok(recorder.state.collect(name, None).map(|()| recorder.note("collect", Some(name)))?)
}

/// Makes the quickest legal move among those that are meant, if they all end in one pose.
fn choose(
    recorder: &mut Recorder<'_>,
    name: &str,
    (order, ticks): Entry<'_>,
    next: Option<Order<'_>>,
    number: usize,
) -> Result<()> {
    let mut legal: Vec<Made<'_>> = Vec::new();
    let mut first_fault = None;
    let state = &mut recorder.state;
    let (from, world) = (state.pose, state.world);
    for motion in state.choices().into_iter().filter(|motion| means(order, motion, from, world)) {
        let rolls_on = next.is_some_and(|next| goes_on(next, &motion, state));
        let rolling_end = if rolls_on { state.rolls_until(&motion).ok() } else { None };
        let end = ticks.map(|ticks| state.tick + ticks).or(rolling_end);
        match state.try_chosen(motion, end) {
            Ok(made) => legal.push(made),
            Err(violation) => _ = first_fault.get_or_insert(violation),
        }
    }
    if let Some(other) = legal.iter().find(|made| made.to != legal[0].to) {
        let written = |made| word_of_move(made, &legal, &recorder.state);
        let help = format!("write {} or {}", written(&legal[0]), written(other));
        return Err(error!("move {number}, {name}, could end in several poses").with_help(help));
    }
    let Some(made) = legal.into_iter().min_by_key(|made| made.ends) else {
        let pose = recorder.state.describe(recorder.state.pose);
        let none = || Violation::new(None, format!("the body has no move {name:?} from {pose}"));
        return Err(first_fault.unwrap_or_else(none).into());
    };
    recorder.make(made);
    Ok(())
}
