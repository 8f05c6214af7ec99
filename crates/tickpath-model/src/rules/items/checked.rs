//! Treasures, keys, `[[item]]` tables and the ends of jobs as one list of items, and the locks that they open.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::item::Item;
use super::item_set::ItemSet;
use crate::error::{AtKey, Result, error};
use crate::grid::{Cell, Region, Union};
use crate::level::quantity::rounded_down;
use crate::level::{self, Cover, Spec, Where, caps};
use crate::meter;
use crate::rules::jobs::checked as jobs;
use crate::world::body::compiled::Body;
use crate::world::ground::places::Places;
use crate::world::ground::scale::Rounding;

#[derive(Clone, Default)]
pub struct Items {
    pub all: Vec<Item>,
    /// Every lock, with or without a key.
    pub locks: Region,
    /// How much more the body can carry, as it starts.
    pub room: u64,
}

/// The treasures and lettered keys of a drawing.
#[derive(Default)]
pub(crate) struct Drawn<'a> {
    pub treasures: Option<&'a Region>,
    /// Each key's letter and cells, and the cells of its capital.
    pub keys: Vec<(char, &'a Region, Option<&'a Region>)>,
    pub keyless_locks: Region,
}

/// What one table, or one symbol of the drawing, adds.
#[derive(Default)]
struct Group<'a> {
    options: Option<(usize, &'a level::Item)>,
    at: Region,
    each: bool,
    /// A key's letter.
    letter: Option<String>,
    opens: Region,
    required: bool,
}

impl Group<'_> {
    fn given_name(&self) -> Option<&str> {
        self.options.and_then(|(_, item)| item.name.as_deref())
    }

    /// The names by which `after` can mean the whole group.
    fn names(&self) -> impl Iterator<Item = &str> {
        let letter = self.letter.as_deref().filter(|&letter| Some(letter) != self.given_name());
        self.given_name().into_iter().chain(letter)
    }

    fn key(&self, field: &str) -> String {
        self.options.map_or("map".into(), |(i, _)| format!("item[{i}].{field}"))
    }
}

/// The names that are in use.
#[derive(Default)]
struct Names<'a> {
    /// The groups that are called by each name. More than one is an error.
    groups: FxHashMap<&'a str, Vec<usize>>,
    items: FxHashMap<Arc<str>, usize>,
    /// For a name that has been wanted more than once, the last number that was put after it.
    numbers: FxHashMap<String, usize>,
}

impl Names<'_> {
    /// Names the next item `base`, or else `base#2` and so on. Only a group's own item may have the group's name.
    fn claim(&mut self, base: &str, is_own: bool) -> Arc<str> {
        let mut name: Arc<str> = base.into();
        while self.items.contains_key(&name) || (!is_own && self.groups.contains_key(&*name)) {
            let number = self.numbers.entry(base.into()).or_insert(1);
            *number += 1;
            name = format!("{base}#{number}").into();
        }
        self.items.insert(name.clone(), self.items.len());
        name
    }
}

impl Items {
    pub(crate) fn new(spec: &Spec, drawn: Drawn<'_>, body: &Body, places: &Places<'_>) -> Result<Self> {
        let groups = groups(spec, &drawn, places)?;
        let mut names = Names::default();
        for (i, group) in groups.iter().enumerate() {
            group.names().for_each(|name| names.groups.entry(name).or_default().push(i));
        }
        let mut items = Self { all: Vec::new(), locks: drawn.keyless_locks, room: jobs::capacity(&spec.body)? };
        let mut members = Vec::new();
        for group in &groups {
            if let Some(name) = group.given_name().filter(|name| names.groups[name].len() > 1) {
                return Err(error!("two items are named {name:?}").at_key(group.key("name")));
            }
            let first = items.all.len();
            items.add(group, &mut names, body, places)?;
            members.push(first..items.all.len());
        }
        caps::count(spec.job.len() as u64, caps::JOBS, "jobs").at_key("job")?;
        for (number, job) in jobs::jobs(&spec.job, items.room, &[body], places)?.into_iter().enumerate() {
            items.add_job(job.items(number, body, places)?, &mut names).at_key(format_args!("job[{number}]"))?;
        }
        for (group, own) in groups.iter().zip(&members) {
            let after = items.awaited_by(group, &names, &members).at_key(group.key("after"))?;
            items.all[own.clone()].iter_mut().for_each(|item| item.after = after);
        }
        for (group, own) in groups.iter().zip(members) {
            if let Some(i) = own.into_iter().find(|&i| items.with_earlier(items.all[i].after).contains(i)) {
                let error = error!("{:?} has to wait for itself: `after` goes round in a circle", items.all[i].name);
                return Err(error.at_key(group.key("after")));
            }
        }
        Ok(items)
    }

    /// The items that a group's `after` names. `members` has the items of each group.
    fn awaited_by(&self, group: &Group<'_>, names: &Names<'_>, members: &[Range<usize>]) -> Result<ItemSet> {
        let mut after = ItemSet::EMPTY;
        for name in group.options.iter().flat_map(|(_, item)| &item.after) {
            let earlier = match (names.groups.get(name.as_str()), names.items.get(name.as_str())) {
                (Some(called), _) => members[called[0]].clone(),
                (None, Some(&item)) => item..item + 1,
                (None, None) => {
                    let known = self.all.iter().map(|item| &*item.name);
                    return Err(error!("no item is named {name:?}").suggest(name, known));
                }
            };
            after |= ItemSet::first(earlier.end) - ItemSet::first(earlier.start);
        }
        Ok(after)
    }

    fn add(&mut self, group: &Group<'_>, names: &mut Names<'_>, body: &Body, places: &Places<'_>) -> Result<()> {
        let (mut reach, mut dwell, mut opens) = (0, 0, group.opens.clone());
        let mut facing = None;
        if let Some((i, item)) = group.options {
            let key = format_args!("item[{i}].reach");
            reach = caps::range(places.ruler.cells(&item.reach, rounded_down, key)?, 0..=caps::OFFSET, key)? as i32;
            let key = format_args!("item[{i}].dwell");
            dwell = caps::range(places.ruler.time(&item.dwell, Rounding::Near, key)?, caps::DWELL, key)?;
            let named = item.facing.as_ref().map(|name| places.facing(body, name)).transpose();
            facing = named.at_key(group.key("facing"))?;
            if let Some(place) = &item.opens {
                opens = opens.union(&places.resolve(place, "the lock").at_key(group.key("opens"))?);
            }
        }
        if !opens.is_empty() {
            self.locks = self.locks.union(&opens);
        }
        let parts = if group.each { group.at.cells().map(Region::from).collect() } else { vec![group.at.clone()] };
        for at in parts {
            let Cell { x, y } = at.first().unwrap_or_default();
            let (base, is_own) = match group.given_name().or(group.letter.as_deref()) {
                Some(name) if group.each => (format!("{name}@{x},{y}"), false),
                Some(name) => (name.into(), true),
                None => (format!("{x},{y}"), false),
            };
            meter::keep(opens.bytes())?;
            self.all.push(Item {
                cover: group.options.map_or(Cover::Any, |(_, item)| item.cover),
                facing,
                dwell,
                opens: opens.clone(),
                required: group.required,
                ..Item::lying(names.claim(&base, is_own), at, reach, places)?
            });
        }
        Ok(())
    }

    /// Adds its pick, and its drop after that.
    fn add_job(&mut self, ends: Vec<Item>, names: &mut Names<'_>) -> Result<()> {
        let pick = ItemSet::only(self.all.len());
        for (end, after) in ends.into_iter().zip([ItemSet::EMPTY, pick]) {
            if names.claim(&end.name, false) != end.name {
                return Err(error!("an item and the end of a job are both named {:?}", end.name));
            }
            self.all.push(Item { after, ..end });
        }
        caps::count(self.all.len() as u64, caps::ITEMS, "items and ends of jobs")
    }

    pub fn has_jobs(&self) -> bool {
        self.all.iter().any(|item| item.job.is_some())
    }

    pub fn named(&self, name: &str) -> Option<usize> {
        self.all.iter().position(|item| *item.name == *name)
    }

    pub fn select(&self, test: impl Fn(&Item) -> bool) -> ItemSet {
        (0..self.all.len()).filter(|&i| test(&self.all[i])).collect()
    }

    /// The set, and all that its items must wait for.
    pub fn with_earlier(&self, set: ItemSet) -> ItemSet {
        let mut all = set;
        let mut newest = set;
        while !newest.is_empty() {
            newest = newest.iter().fold(ItemSet::EMPTY, |earlier, i| earlier | self.all[i].after) - all;
            all |= newest;
        }
        all
    }

    /// The required items, and all that they must wait for.
    pub fn needed(&self) -> ItemSet {
        self.with_earlier(self.select(|item| item.required))
    }

    /// Those, and the keys with all that they must wait for. No other item can change an answer.
    pub fn relevant(&self) -> ItemSet {
        self.with_earlier(self.select(|item| item.required || !item.opens.is_empty()))
    }

    /// The items that open a cell, if it is a lock.
    pub fn keys_to(&self, cell: Cell) -> Option<ItemSet> {
        self.locks.contains(cell).then(|| self.select(|item| item.opens.contains(cell)))
    }

    /// The locks that stay shut while these items are held.
    pub fn shut_locks(&self, held: ItemSet) -> Region {
        let opens = self.all.iter().enumerate().filter(|&(i, _)| held.contains(i)).map(|(_, item)| &item.opens);
        // The items of one table open the same cells.
        let mut opens: Vec<&Region> = opens.collect();
        opens.dedup();
        self.locks.without(&Union::of(opens))
    }
}

fn groups<'a>(spec: &'a Spec, drawn: &Drawn<'_>, places: &Places<'_>) -> Result<Vec<Group<'a>>> {
    let plain = |at: &Region| Group { at: at.clone(), required: true, ..Group::default() };
    let mut groups: Vec<Group<'_>> = drawn.treasures.iter().map(|at| Group { each: true, ..plain(at) }).collect();
    for &(letter, at, locks) in &drawn.keys {
        let opens = locks.cloned().unwrap_or_default();
        groups.push(Group { letter: Some(letter.into()), opens, required: spec.goal.keys, ..plain(at) });
    }
    let drawn_groups = groups.len();
    for (i, item) in spec.item.iter().enumerate() {
        let key = format_args!("item[{i}].at");
        let at = item.at.as_ref().ok_or_else(|| error!("an item needs `at`, or a `file` of items").at_key(key))?;
        let own = match at {
            Where::Name(name) if name == "$" && drawn.treasures.is_some() => Some(0),
            Where::Name(name) => {
                groups[..drawn_groups].iter().position(|group| group.letter == Some(name.to_ascii_lowercase()))
            }
            _ => None,
        };
        let own = match own {
            Some(own) if groups[own].options.is_none() => own,
            Some(_) => {
                let error = error!("two [[item]] tables set the options of one symbol");
                return Err(error.with_help("merge them").at_key(key));
            }
            None => {
                groups.push(plain(&places.resolve(at, "the item").at_key(key)?));
                groups.len() - 1
            }
        };
        let group = &mut groups[own];
        if group.at.is_empty() {
            return Err(error!("the item has no cells").at_key(key));
        }
        group.options = Some((i, item));
        group.each |= item.each;
        group.required = item.optional.map_or(group.required, |optional| !optional);
    }
    check_count(&groups)?;
    Ok(groups)
}

/// Counts every item, and blames the group with which they pass the limit.
fn check_count(groups: &[Group<'_>]) -> Result<()> {
    let mut total = 0;
    let mut to_blame = None;
    for group in groups {
        total += if group.each { group.at.len() } else { 1 };
        if total > caps::ITEMS {
            to_blame.get_or_insert(group);
        }
    }
    let Some(group) = to_blame else { return Ok(()) };
    caps::count(total, caps::ITEMS, "items, treasures and keys").at_key(group.key("at"))
}
