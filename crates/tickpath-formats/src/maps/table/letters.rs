//! Letters in a spreadsheet, where people mark walls with any letter in either case.

use std::collections::BTreeMap;

use super::record::GridLine;
use tickpath_model::drawing::Mentioned;
use tickpath_model::error::{Result, error};

/// With no key, a capital is a wall. That is what these stand for, unless they are the start or the goal.
const PLAIN_CAPITALS: &str = "XWSEG";

/// Refuses a capital that is more likely a mark than a lock. The world judges small letters, as in any drawing.
pub fn refuse_marks(text: &str, records: &[GridLine<'_>], mentioned: &Mentioned) -> Result<()> {
    let mut cells: BTreeMap<char, Vec<(usize, usize)>> = BTreeMap::new();
    for (y, record) in records.iter().enumerate() {
        for (x, letter) in record.symbols.chars().enumerate().filter(|(_, symbol)| symbol.is_ascii_alphabetic()) {
            cells.entry(letter).or_default().push((x, y));
        }
    }
    for (&lock, locks) in cells.iter().filter(|(letter, _)| letter.is_ascii_uppercase()) {
        let key = lock.to_ascii_lowercase();
        if mentioned.contains(&lock) || mentioned.contains(&key) {
            continue;
        }
        let touches_lock = |(x, y): (usize, usize)| locks.iter().any(|at| at.0.abs_diff(x) + at.1.abs_diff(y) == 1);
        let error = match cells.get(&key).map(Vec::as_slice) {
            None if PLAIN_CAPITALS.contains(lock) => continue,
            None => error!("{lock} is a lock with no key {key}, so it could be wall or floor").with_help(format!(
                "write 1 or 0 in its place; or make this file a level's map, with legend = {{ {lock} = \"wall\" }} \
                 or \"floor\""
            )),
            Some(&[only]) if key != 'x' && !touches_lock(only) => continue,
            Some(_) => error!("{key} and {lock} could be walls, or a key and its lock").with_help(format!(
                "write 1 for a wall; or make this file a level's map, with \
                 legend = {{ {key} = \"wall\", {lock} = \"wall\" }}, or for a key item = [{{ at = \"{key}\" }}]"
            )),
        };
        let (_, y) = locks[0];
        return Err(records[y].blame(error, text, &lock.to_string()));
    }
    Ok(())
}
