//! Whether a level is as its author means it to be: on its par, and with no way round what it must use.

use tickpath_model::level::Par;
use tickpath_model::level::caps::grouped;
use tickpath_model::plan::{Bypass, Bypasses, Limit, Outcome, Plan};
use tickpath_search::{Limits, ask};

use crate::World;

/// What `check` finds. By default, nothing is known.
#[derive(Debug, Default)]
pub struct Verdict {
    /// As [`World::par`].
    pub par: Option<Par>,
    /// As [`World::meets_par`].
    pub meets_par: Option<bool>,
    /// The parts in `must_use` that a plan can do without, if that is known. After a limit, those found by then.
    pub bypass: Option<Vec<Bypass>>,
    /// The limit that has ended the search for those.
    pub limit: Option<Limit>,
    /// The names of the parts that it has left open.
    unsettled: String,
    has_parts_to_use: bool,
}

impl World {
    /// For the command and the Python package, which hold a level's outcome to its `par` and its `must_use`.
    #[doc(hidden)]
    pub fn verdict(&self, outcome: &Outcome, limits: &Limits) -> Verdict {
        let meets_par = self.meets_par(outcome);
        let has_parts_to_use = !self.0.must_use.is_empty() && outcome.reason().is_none();
        let search = match outcome {
            _ if !has_parts_to_use => Some(Bypasses::default()),
            // The search for bypasses begins with the one that has just been given up.
            Outcome::Stopped(_) if meets_par != Some(true) => None,
            _ => Some(ask::bypassed(self.0.shared(), &self.0.must_use, limits)),
        };
        let limit = search.as_ref().and_then(|search| search.limit);
        let unsettled = search.as_ref().map(Bypasses::names_of_unsettled).unwrap_or_default();
        let bypass = search.map(|search| search.found).filter(|found| limit.is_none() || !found.is_empty());
        Verdict { par: self.par(), meets_par, bypass, limit, unsettled, has_parts_to_use }
    }
}

impl Verdict {
    /// It is `None` if a limit has left that open.
    pub fn passed(&self) -> Option<bool> {
        match (self.meets_par, self.bypass.as_deref()) {
            (Some(false), _) | (_, Some([_, ..])) => Some(false),
            (Some(true), Some([])) => Some(true),
            _ => None,
        }
    }

    /// What is wrong with the level, or else its answer.
    pub fn sentence(&self, outcome: &Outcome) -> String {
        let of_par = self.sentence_of_par(outcome);
        let known = match self.bypass.as_deref() {
            Some([]) if self.has_parts_to_use => format!("{of_par}; nothing in must_use can be bypassed"),
            Some(all @ [_, ..]) => {
                let all: Vec<String> = all.iter().map(Bypass::to_string).collect();
                format!("a bypass of {}; {of_par}", all.join(", of "))
            }
            _ => of_par,
        };
        match self.limit {
            Some(limit) => format!("{known}; stopped before must_use was checked ({limit}) for {}", self.unsettled),
            None => known,
        }
    }

    fn sentence_of_par(&self, outcome: &Outcome) -> String {
        match (self.meets_par, self.par, outcome.best().map(Plan::ticks)) {
            (Some(true), Some(par), _) => format!("{par}, as its par says"),
            (Some(true), None, _) => format!("{outcome}; it has no par"),
            (Some(false), Some(Par::Ticks(par)), Some(ticks)) if ticks < par => {
                format!("a shortcut: its par is {}; {outcome}", grouped(par))
            }
            (Some(false), Some(par), _) => format!("its par is {par}; {outcome}"),
            _ => outcome.to_string(),
        }
    }
}
