//! Items, locks, gates and guards, in the form in which they are drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use tickpath_model::grid::{Cell, Region, Run};
use tickpath_model::world::{self, ItemSet, JobEnd, NEVER, World};

use crate::list::Track;

pub struct Pickup {
    pub name: Arc<str>,
    pub cells: Region,
    /// For a key, the letter that it shares with its locks, and their colour.
    pub key: Option<(char, usize)>,
    pub required: bool,
    pub job: Option<JobEnd>,
    /// The step that takes it, and how many items the body holds with it.
    pub taken: Option<(usize, usize)>,
}

pub struct Lock {
    pub cells: Region,
    pub key: Option<(char, usize)>,
    /// The names of the items that open it.
    pub openers: Vec<Arc<str>>,
    /// The step after which it is open.
    pub opened: Option<usize>,
}

pub struct Shutter {
    pub name: Option<Arc<str>>,
    pub cells: Region,
    pub shut: Track<bool>,
}

pub struct Patrol {
    pub name: Option<Arc<str>>,
    /// The corners of the route.
    pub route: Vec<Cell>,
    pub at: Track<Cell>,
}

impl Patrol {
    /// With more guards, their routes would hide the floor.
    pub const MOST_ROUTES: usize = 100;
}

/// None is taken yet.
pub fn items(world: &World) -> Vec<Pickup> {
    let own_letter = |item: &world::Item| item.name.parse::<char>().ok().filter(char::is_ascii_lowercase);
    let mut spare = ('a'..='z').filter(|&letter| !world.items.all.iter().any(|item| own_letter(item) == Some(letter)));
    let mut keys: Vec<(&Region, char)> = Vec::new();
    let mut items = Vec::new();
    for item in &world.items.all {
        let key = (!item.opens.is_empty()).then(|| {
            let colour = keys.iter().position(|(opens, _)| **opens == item.opens).unwrap_or_else(|| {
                keys.push((&item.opens, own_letter(item).or_else(|| spare.next()).unwrap_or('k')));
                keys.len() - 1
            });
            (keys[colour].1, colour)
        });
        let (name, cells) = (item.name.clone(), item.at.clone());
        items.push(Pickup { name, cells, key, required: item.required, job: item.job, taken: None });
    }
    items
}

/// The locks, grouped by the items that open them.
pub fn locks(world: &World, items: &[Pickup]) -> Vec<Lock> {
    let mut by_keys: BTreeMap<ItemSet, Vec<Run>> = BTreeMap::new();
    // Along a row, the keys change only where a run of some item's locks begins or ends.
    let mut changes = Vec::new();
    for (key, item) in world.items.all.iter().enumerate() {
        changes.extend(item.opens.runs().iter().flat_map(|run| [(run.y, run.from, key), (run.y, run.to, key)]));
    }
    changes.sort_unstable();
    let mut keys = ItemSet::EMPTY;
    for (&(y, from, key), &(_, to, _)) in changes.iter().zip(changes.iter().skip(1)) {
        keys = if keys.contains(key) { keys.without(key) } else { keys.with(key) };
        if !keys.is_empty() && from < to {
            by_keys.entry(keys).or_default().push(Run { y, from, to });
        }
    }
    let keyless = world.items.shut_locks(ItemSet::ALL);
    if !keyless.is_empty() {
        by_keys.insert(ItemSet::EMPTY, keyless.runs().into());
    }
    let lock = |(keys, cells): (ItemSet, Vec<Run>)| Lock {
        cells: cells.into_iter().collect(),
        key: keys.iter().find_map(|key| items[key].key),
        openers: keys.iter().map(|key| items[key].name.clone()).collect(),
        opened: keys.iter().filter_map(|key| Some(items[key].taken?.0)).min(),
    };
    by_keys.into_iter().map(lock).collect()
}

pub fn gate(gate: &world::Gate) -> Shutter {
    let changes =
        gate.closed.iter().flat_map(|&(from, to)| [from, to + 1]).filter(|&tick| tick < gate.period.unwrap_or(NEVER));
    let mut starts: Vec<u64> = changes.chain([0]).collect();
    starts.sort_unstable();
    let unshifted = world::Gate { cells: Region::default(), phase: 0, since: 0, ..gate.clone() };
    let values = starts.iter().map(|&tick| unshifted.is_shut(tick)).collect();
    let before = (gate.since > 0).then_some((gate.since, false));
    let shut = Track { offset: gate.phase, period: gate.period, starts, values, before };
    Shutter { name: gate.name.clone(), cells: gate.cells.clone(), shut }
}

pub fn guard(guard: &world::Guard) -> Patrol {
    let mut at = Track { offset: guard.phase, period: guard.period(), ..Track::empty() };
    (0..).zip(&guard.round).for_each(|(position, &cell)| at.note(position * guard.pace, cell));
    if at.values.len() as u64 == guard.length() {
        at.starts = Vec::new();
    }
    let (first, last) = (at.values[0], at.values[at.values.len() - 1]);
    let mut route = at.values.clone();
    route.extend((guard.repeats && (first - last).manhattan() == 1).then_some(first));
    let is_corner = |i: usize| i == 0 || i + 1 == route.len() || route[i] - route[i - 1] != route[i + 1] - route[i];
    let corners = (0..route.len()).filter(|&i| is_corner(i)).map(|i| route[i]);
    Patrol { name: guard.name.clone(), route: corners.collect(), at }
}
