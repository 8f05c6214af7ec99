//! The symbols of a drawing: which of them the level mentions, and what the others stand for.

use crate::drawing::{self, Mentioned, symbols_in};
use crate::error::{Error, Result, error};
use crate::grid::Region;
use crate::level::{Sheet, Spec};
use crate::rules::items::checked::Drawn;

/// The letters, in both cases, and the `$` that mechanisms name, or in a fleet all. They are no keys, locks or treasures.
fn only_places(spec: &Spec) -> Mentioned {
    if !spec.agent.is_empty() {
        return ('a'..='z').chain('A'..='Z').chain(['$']).collect();
    }
    let named = symbols_in(spec.mechanism_places()).into_iter();
    let taken = named.filter(|&symbol| symbol.is_ascii_alphabetic() || symbol == '$');
    taken.flat_map(|symbol| [symbol.to_ascii_lowercase(), symbol.to_ascii_uppercase()]).collect()
}

/// What the symbols of a drawing stand for.
#[derive(Default)]
pub(crate) struct Symbols<'a> {
    /// The cells drawn `@`.
    pub body: Option<&'a Region>,
    pub start: Option<&'a Region>,
    pub goal: Option<&'a Region>,
    pub drawn: Drawn<'a>,
}

impl<'a> Symbols<'a> {
    pub fn new(sheet: &'a Sheet, spec: &Spec, mut mentioned: Mentioned, warnings: &mut Vec<String>) -> Result<Self> {
        if sheet.marks.is_empty() {
            return Ok(Self::default());
        }
        let cells = |symbol: char| sheet.marks.get(&symbol).filter(|_| !spec.legend.contains_key(&symbol.to_string()));
        let only_places = only_places(spec);
        let mut symbols = Self { body: cells('@'), start: cells('@'), goal: cells('!'), drawn: Drawn::default() };
        if symbols.start.is_none() && spec.start.at.is_none() && cells('S').is_some() && !only_places.contains(&'S') {
            symbols.start = cells('S');
            mentioned.insert('S');
            if symbols.goal.is_none() && spec.goal.at.is_none() {
                let letter = if cells('E').is_some() { 'E' } else { 'G' };
                symbols.goal = cells(letter).filter(|_| !only_places.contains(&letter));
                mentioned.insert(letter);
            }
        }
        symbols.drawn.treasures = cells('$').filter(|_| !only_places.contains(&'$'));
        let is_pair = |letter: char| {
            letter.is_ascii_alphabetic()
                && cells(letter.to_ascii_lowercase()).is_some()
                && cells(letter.to_ascii_uppercase()).is_some()
        };
        // In a map that shows no other sign of these symbols, a letter is more likely a mark of the author's own.
        let knows_keys = cells('@').is_some() || ('a'..='z').any(is_pair);
        for (&symbol, own) in sheet.marks.iter().filter(|&(&symbol, _)| cells(symbol).is_some()) {
            let blame = |error: Error| {
                let error = error.at_key("map").at_symbol(symbol);
                Err(sheet.source.iter().fold(error, |error, source| source.locate(error)))
            };
            let at = own.first().unwrap_or_default();
            let looks_like_wall = own.len() > 1 || symbol.eq_ignore_ascii_case(&'x');
            match symbol {
                _ if mentioned.contains(&symbol) && !is_pair(symbol) => {}
                _ if only_places.contains(&symbol) => {
                    let is_named = mentioned.iter().any(|named| named.eq_ignore_ascii_case(&symbol));
                    if symbol != '$' && !is_named && looks_like_wall {
                        let error = error!("{symbol} at {at} is no agent's place, so it could be wall or floor");
                        return blame(error.with_help(wall_or_floor(symbol)));
                    }
                }
                'a'..='z' => {
                    let lock = symbol.to_ascii_uppercase();
                    let is_spare = knows_keys && !looks_like_wall;
                    if !is_pair(symbol) && !is_spare && !is_wanted(symbol, spec) {
                        let error =
                            error!("{symbol} at {at} is a key with no lock {lock}, so it could be wall or floor");
                        return blame(error.with_help(wall_or_floor(symbol)));
                    }
                    symbols.drawn.keys.push((symbol, own, cells(lock)));
                }
                'A'..='Z' if !is_pair(symbol) => {
                    let key = symbol.to_ascii_lowercase();
                    warnings.push(format!("{symbol} is a lock with no key {key} on the map, so it never opens"));
                    symbols.drawn.keyless_locks = symbols.drawn.keyless_locks.union(own);
                }
                _ if drawing::has_meaning(symbol) => {}
                _ => {
                    let help = format!(
                        "give it a meaning under [legend]: {:?} = \"wall\", \"floor\" or a cost",
                        symbol.to_string()
                    );
                    return blame(error!("unknown symbol {symbol:?} at {at} on the map").with_help(help));
                }
            }
        }
        Ok(symbols)
    }
}

/// Whether a level needs a key for its own sake.
fn is_wanted(key: char, spec: &Spec) -> bool {
    spec.goal.keys || spec.item.iter().flat_map(|item| &item.after).any(|name| name.chars().eq([key]))
}

fn wall_or_floor(letter: char) -> String {
    format!("write # or . in its place, or give a level legend = {{ {letter} = \"wall\" }} or \"floor\"")
}
