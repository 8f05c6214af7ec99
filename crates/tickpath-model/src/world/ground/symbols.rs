//! The symbols of a drawing: which of them the level mentions, and what the others stand for.

use crate::drawing::{self, Mentioned, symbols_in};
use crate::error::{Error, Result, error};
use crate::grid::Region;
use crate::level::{Sheet, Spec};
use crate::rules::items::checked::Drawn;

/// The letters, in both cases, and the `$` that mechanisms name, or in a fleet all. They are no keys, locks or treasures.
fn only_places(spec: &Spec) -> Mentioned {
    if spec.is_fleet() {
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
    pub fn new(sheet: &'a Sheet, spec: &Spec, mentioned: Mentioned, warnings: &mut Vec<String>) -> Result<Self> {
        if sheet.marks.is_empty() {
            return Ok(Self::default());
        }
        let mut reader = Reader { sheet, spec, mentioned, only_places: only_places(spec) };
        let (start, goal) = reader.start_and_goal();
        let mut drawn = Drawn { treasures: reader.unclaimed('$'), ..Drawn::default() };
        for &symbol in sheet.marks.keys() {
            let Some(cells) = reader.cells(symbol) else { continue };
            reader.read(symbol, cells, &mut drawn, warnings).map_err(|error| reader.located(error, symbol))?;
        }
        Ok(Self { body: reader.cells('@'), start, goal, drawn })
    }
}

struct Reader<'a, 'b> {
    sheet: &'a Sheet,
    spec: &'b Spec,
    mentioned: Mentioned,
    only_places: Mentioned,
}

impl<'a> Reader<'a, '_> {
    /// The cells of a symbol, unless the legend gives it another meaning.
    fn cells(&self, symbol: char) -> Option<&'a Region> {
        self.sheet.marks.get(&symbol).filter(|_| !self.spec.legend.contains_key(&symbol.to_string()))
    }

    /// The same, unless it is only a place.
    fn unclaimed(&self, symbol: char) -> Option<&'a Region> {
        self.cells(symbol).filter(|_| !self.only_places.contains(&symbol))
    }

    /// They are `@` and `!`, or in a map with no `@`, `S` and either `E` or `G`.
    fn start_and_goal(&mut self) -> (Option<&'a Region>, Option<&'a Region>) {
        let (start, mut goal) = (self.cells('@'), self.cells('!'));
        if start.is_some() || self.spec.start.at.is_some() || self.unclaimed('S').is_none() {
            return (start, goal);
        }
        self.mentioned.insert('S');
        if goal.is_none() && self.spec.goal.at.is_none() {
            let letter = if self.cells('E').is_some() { 'E' } else { 'G' };
            goal = self.unclaimed(letter);
            self.mentioned.insert(letter);
        }
        (self.cells('S'), goal)
    }

    /// Whether a letter is drawn both as a key and as a lock.
    fn is_pair(&self, letter: char) -> bool {
        let cases = [letter.to_ascii_lowercase(), letter.to_ascii_uppercase()];
        letter.is_ascii_alphabetic() && cases.into_iter().all(|case| self.cells(case).is_some())
    }

    /// In a map that shows no other sign of these symbols, a letter is more likely a mark of the author's own.
    fn knows_keys(&self) -> bool {
        self.cells('@').is_some() || ('a'..='z').any(|letter| self.is_pair(letter))
    }

    /// Adds a key or a lock to `drawn`, and refuses a symbol whose meaning is in doubt.
    fn read(&self, symbol: char, cells: &'a Region, drawn: &mut Drawn<'a>, warnings: &mut Vec<String>) -> Result<()> {
        let at = cells.first().unwrap_or_default();
        let is_pair = self.is_pair(symbol);
        let looks_like_wall = cells.len() > 1 || symbol.eq_ignore_ascii_case(&'x');
        let in_doubt = |why: &str| {
            let help =
                format!("write # or . in its place, or give a level legend = {{ {symbol} = \"wall\" }} or \"floor\"");
            Err(error!("{symbol} at {at} is {why}, so it could be wall or floor").with_help(help))
        };
        match symbol {
            _ if self.mentioned.contains(&symbol) && !is_pair => {}
            _ if self.only_places.contains(&symbol) => {
                let is_named = self.mentioned.iter().any(|named| named.eq_ignore_ascii_case(&symbol));
                if symbol != '$' && !is_named && looks_like_wall {
                    return in_doubt("no agent's place");
                }
            }
            'a'..='z' => {
                let lock = symbol.to_ascii_uppercase();
                let is_spare = !looks_like_wall && self.knows_keys();
                if !is_pair && !is_spare && !is_wanted(symbol, self.spec) {
                    return in_doubt(&format!("a key with no lock {lock}"));
                }
                drawn.keys.push((symbol, cells, self.cells(lock)));
            }
            'A'..='Z' if !is_pair => {
                let key = symbol.to_ascii_lowercase();
                warnings.push(format!("{symbol} is a lock with no key {key} on the map, so it never opens"));
                drawn.keyless_locks = drawn.keyless_locks.union(cells);
            }
            _ if drawing::has_meaning(symbol) => {}
            _ => {
                let name = symbol.to_string();
                let help = format!("give it a meaning under [legend]: {name:?} = \"wall\", \"floor\" or a cost");
                return Err(error!("unknown symbol {symbol:?} at {at} on the map").with_help(help));
            }
        }
        Ok(())
    }

    fn located(&self, error: Error, symbol: char) -> Error {
        let error = error.at_key("map").at_symbol(symbol);
        self.sheet.source.iter().fold(error, |error, source| source.locate(error))
    }
}

/// Whether a level needs a key for its own sake.
fn is_wanted(key: char, spec: &Spec) -> bool {
    spec.goal.keys || spec.item.iter().flat_map(|item| &item.after).any(|name| name.chars().eq([key]))
}
