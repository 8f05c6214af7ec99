//! The parts of a level that reacts, as plain data.

use serde_json::{Value, json};

use super::puzzle::{COMPASS, Puzzle, Xy, shifted};

#[derive(Clone, Debug, Default)]
pub struct Parts {
    pub ice: Vec<Xy>,
    pub slide_ticks: u64,
    /// In the order of `COMPASS`.
    pub belts: [Vec<Xy>; 4],
    pub ride_ticks: u64,
    pub portals: Vec<Portal>,
    pub switches: Vec<Switch>,
    pub barriers: Vec<Barrier>,
    pub first_flags: Vec<usize>,
    pub tokens: Vec<Tokens>,
    pub crates: Vec<Xy>,
    pub targets: Vec<Xy>,
}

#[derive(Clone, Debug)]
pub struct Portal {
    pub from: Vec<Xy>,
    pub by: Xy,
    pub ticks: u64,
    pub back: bool,
    pub forced: bool,
}

#[derive(Clone, Debug)]
pub struct Switch {
    pub at: Vec<Xy>,
    pub flag: usize,
    pub does: &'static str,
    pub facing: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Barrier {
    pub at: Vec<Xy>,
    pub on: Vec<usize>,
    pub off: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Tokens {
    pub at: Vec<Xy>,
    pub pays: Vec<Xy>,
    pub held: usize,
}

impl Parts {
    pub fn add_to(&self, level: &mut Value, puzzle: &Puzzle) {
        let names = |flags: &[usize]| flags.iter().map(|flag| format!("flag{flag}")).collect::<Value>();
        level["ice"] = json!({"at": self.ice, "ticks": self.slide_ticks});
        level["belts"] = json!({"ticks": self.ride_ticks});
        COMPASS.iter().zip(&self.belts).for_each(|(way, cells)| level["belts"][way] = json!(cells));
        let portal = |Portal { from, by, ticks, back, forced }: &Portal| json!({"from": from, "to": shifted(from, *by), "ticks": ticks, "back": back, "forced": forced});
        level["portal"] = self.portals.iter().map(portal).collect();
        let switch = |own: &Switch| json!({"at": own.at, "flag": names(&[own.flag])[0], "does": own.does, "facing": own.facing.map(|facing| puzzle.facing_name(facing))});
        level["switch"] = self.switches.iter().map(switch).collect();
        level["barrier"] = self
            .barriers
            .iter()
            .map(|own| json!({"at": own.at, "on": names(&own.on), "off": names(&own.off)}))
            .collect();
        level["start"]["flags"] = names(&self.first_flags);
        level["token"] =
            self.tokens.iter().map(|own| json!({"at": own.at, "pays": own.pays, "held": own.held})).collect();
        level["crates"] = json!({"at": self.crates});
        level["goal"]["crates"] = json!(self.targets);
    }
}
