//! Tokens and tolls, checked.

use super::keys::Token;
use crate::error::{AtKey, Result, error};
use crate::grid::Region;
use crate::level::caps;
use crate::world::ground::places::Places;

/// One `[[token]]` table.
#[derive(Clone)]
pub struct Tokens {
    pub at: Region,
    pub tolls: Region,
    pub held: u64,
}

pub(crate) fn tokens(tables: &[Token], places: &Places<'_>) -> Result<Vec<Tokens>> {
    let mut all: Vec<Tokens> = Vec::new();
    let (mut toll_count, mut token_count) = (0, 0);
    for (number, table) in tables.iter().enumerate() {
        let key = |field: &str| format!("token[{number}].{field}");
        if table.at.is_none() && table.held.is_none() {
            return Err(error!("a token table needs `at`, `held` or both").at_key(key("pays")));
        }
        let tolls = places.at_key(&table.pays, "the toll", key("pays"))?;
        let at = table.at.as_ref().map(|at| places.at_key(at, "the token", key("at"))).transpose()?.unwrap_or_default();
        toll_count += tolls.len();
        token_count += at.len();
        caps::count(toll_count, caps::CHANGING_CELLS, "tolls").at_key(key("pays"))?;
        caps::count(token_count, caps::CHANGING_CELLS, "tokens").at_key(key("at"))?;
        if let Some(cell) = tolls.cells().find(|&cell| all.iter().any(|earlier| earlier.tolls.contains(cell))) {
            return Err(error!("{cell} is a toll of two [[token]] tables").at_key(key("pays")));
        }
        // More than there are tolls could never be spent.
        all.push(Tokens { at, tolls, held: table.held.unwrap_or(0).min(caps::CHANGING_CELLS) });
    }
    Ok(all)
}
