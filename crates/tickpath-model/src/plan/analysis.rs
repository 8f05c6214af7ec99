//! What a designer asks of a level beside its answer.

use std::fmt;

use super::{Limit, Outcome, Plan};
use crate::error::Printable;
use crate::grid::Region;
use crate::level::caps::{LAST_TICK, counted, grouped};

/// The answer to a level, how many plans have it, what plays no part in it, and how a player can get stuck. See
/// `World::analyze`. A part that a limit has cut off is `None`.
#[derive(Clone, Debug)]
pub struct Analysis {
    #[doc(hidden)]
    pub outcome: Outcome,
    #[doc(hidden)]
    pub plans: Option<u64>,
    #[doc(hidden)]
    pub needless: Option<Vec<String>>,
    #[doc(hidden)]
    pub needless_cells: Region,
    #[doc(hidden)]
    pub dead_end: Option<Option<Plan>>,
    #[doc(hidden)]
    pub has_clock: bool,
    #[doc(hidden)]
    pub limit: Option<Limit>,
}

impl Analysis {
    /// The count of plans stops here, at the last number that JSON readers hold exactly.
    pub const MOST_PLANS: u64 = LAST_TICK;

    /// The level's answer.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// How many fastest plans there are, as different sequences of poses and ticks.
    pub fn plans(&self) -> Option<u64> {
        self.plans
    }

    /// The optional items, gates, guards, switches, portals and crates without any one of which the answer is the same.
    /// One with no name is called by its table, as `gate[0]`, and a crate by its cell, as `crate@2,1`.
    pub fn needless(&self) -> Option<&[String]> {
        self.needless.as_deref()
    }

    /// A quickest legal beginning after which the level cannot be finished, even without its clock. It is `Some(None)`
    /// if there is no such thing.
    pub fn dead_end(&self) -> Option<Option<&Plan>> {
        self.dead_end.as_ref().map(Option::as_ref)
    }

    /// The limit that has cut it short, if one has.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// What there is to say of the plans, the needless parts and the dead end.
    #[doc(hidden)]
    pub fn findings(&self) -> [(&'static str, String); 3] {
        let plans = self.plans.map(|count| match count {
            0 => "none".into(),
            1 => "1: the fastest plan is unique".into(),
            Self::MOST_PLANS => format!("at least {}", grouped(count)),
            _ => format!("{} are equally fast", grouped(count)),
        });
        let needless = self.needless().map(|names| match self.outcome.ticks() {
            _ if names.is_empty() => "nothing".into(),
            Some(_) => names.join(", "),
            None => format!("there is no plan with or without any one of {}", names.join(", ")),
        });
        let dead_end = self.dead_end().map(|beginning| match beginning {
            None if self.has_clock => "none, leaving gates, guards and doors aside".into(),
            None => "none: the level can always be finished".into(),
            Some(plan) if plan.steps().len() == 0 => "from the start".into(),
            Some(plan) => format!("after {}", counted(plan.ticks(), "tick")),
        });
        let or_unknown = |text: Option<String>| text.unwrap_or_else(|| "not known: a limit came first".into());
        [("plans", or_unknown(plans)), ("needless", or_unknown(needless)), ("dead end", or_unknown(dead_end))]
    }
}

/// The outcome, and a line for each finding.
impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.outcome)?;
        self.findings().iter().try_for_each(|(label, text)| write!(f, "\n{label:<10}{}", Printable(text)))
    }
}
