//! What a designer asks of a level beside its answer.

use std::fmt;

use super::{Limit, Outcome, Plan};
use crate::error::Printable;
use crate::grid::{Cell, Region};
use crate::level::caps::{LAST_TICK, counted, grouped};
use crate::world::Part;

/// The answer to a level, how many plans have it, what plays no part in it, how to cheat it, and how a player can get
/// stuck. See `World::analyze`. A finding that a limit has cut off is `None`.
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
    pub bypass: Bypasses,
    #[doc(hidden)]
    pub solutions: Option<Solutions>,
    /// It is `Some(None)` if there are too many states to count.
    #[doc(hidden)]
    pub census: Option<Option<Census>>,
    #[doc(hidden)]
    pub has_clock: bool,
    #[doc(hidden)]
    pub limit: Option<Limit>,
}

/// A way to finish a level without using one of its parts.
#[derive(Clone, Debug)]
pub struct Bypass {
    #[doc(hidden)]
    pub part: Part,
    #[doc(hidden)]
    pub plan: Plan,
}

impl Bypass {
    /// The name of the part, such as `portal[0]`, `crate@2,4` or `token@3,1`.
    pub fn part(&self) -> &str {
        &self.part.name
    }

    /// The fastest plan that does not use it.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }
}

/// As in `portal[0] in 14 ticks`.
impl fmt::Display for Bypass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", Printable(self.part()), counted(self.plan.ticks(), "tick"))
    }
}

/// How far a search for the bypasses of some parts has come.
#[derive(Clone, Debug, Default)]
pub struct Bypasses {
    pub found: Vec<Bypass>,
    /// The parts that may or may not have one.
    pub unsettled: Vec<Part>,
    pub limit: Option<Limit>,
}

impl Bypasses {
    pub fn of(parts: &[Part]) -> Self {
        Self { unsettled: parts.into(), ..Self::default() }
    }

    /// Those that there are, if that is known.
    pub fn all(&self) -> Option<&[Bypass]> {
        self.limit.is_none().then_some(&self.found)
    }

    pub fn names_of_unsettled(&self) -> String {
        self.unsettled.iter().map(|part| Printable(&part.name).to_string()).collect::<Vec<_>>().join(", ")
    }

    /// There are none if nothing is known.
    fn in_words(&self) -> Option<String> {
        let found = self.found.iter().map(Bypass::to_string).collect::<Vec<_>>().join(", ");
        match (self.limit, found.is_empty()) {
            (None, true) => Some("nothing".into()),
            (None, false) => Some(found),
            (Some(_), true) => None,
            (Some(_), false) => Some(format!("{found}; not known for {}", self.names_of_unsettled())),
        }
    }
}

/// The fastest plans that differ in their events.
#[derive(Clone, Debug, Default)]
pub struct Solutions {
    pub count: u64,
    /// One whose events are not those of the outcome's plan.
    pub another: Option<Plan>,
}

/// The states that can be reached.
#[derive(Clone, Debug)]
pub struct Census {
    pub states: u64,
    /// Those from which the level cannot be finished.
    pub dead: u64,
    /// Each cell that the body's first cell is on in a dead state, with the share of the states there that are dead.
    pub dead_cells: Vec<(Cell, f64)>,
}

impl Analysis {
    /// The count of solutions stops here.
    pub const MOST_SOLUTIONS: u64 = 1000;
    /// A level with more states than this gets no count of them.
    pub const MOST_STATES: u64 = 5_000_000;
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

    /// The optional items, gates, guards, switches, portals, crates, pieces and chasers without any one of which the
    /// answer is the same. One with no name is called by its table, as `gate[0]`, and a crate by its cell, as `crate@2,1`.
    pub fn needless(&self) -> Option<&[String]> {
        self.needless.as_deref()
    }

    /// A quickest legal beginning after which the level cannot be finished, even without its clock. It is `Some(None)`
    /// if there is no such thing.
    pub fn dead_end(&self) -> Option<Option<&Plan>> {
        self.dead_end.as_ref().map(Option::as_ref)
    }

    /// Each switch, crate, piece, portal, token and optional item that some plan does not use, however slow that is.
    pub fn bypass(&self) -> Option<&[Bypass]> {
        self.bypass.all()
    }

    /// How many fastest plans there are that differ in their events or in the order of them, whatever the walking between.
    pub fn solutions(&self) -> Option<u64> {
        self.solutions.as_ref().map(|solutions| solutions.count)
    }

    /// A fastest plan whose events are not those of the outcome's, if there is one.
    pub fn another_solution(&self) -> Option<&Plan> {
        self.solutions.as_ref()?.another.as_ref()
    }

    /// How many states can be reached, the clock aside. It is `None` beyond [`Analysis::MOST_STATES`] too.
    pub fn states(&self) -> Option<u64> {
        self.census().map(|census| census.states)
    }

    /// The share of those, from 0 to 1, from which the level cannot be finished.
    pub fn dead_share(&self) -> Option<f64> {
        self.census().map(Census::dead_share)
    }

    #[doc(hidden)]
    pub fn census(&self) -> Option<&Census> {
        self.census.as_ref()?.as_ref()
    }

    /// The limit that has cut it short, if one has.
    pub fn limit(&self) -> Option<Limit> {
        self.limit
    }

    /// What there is to say of each finding.
    #[doc(hidden)]
    pub fn findings(&self) -> [(&'static str, String); 6] {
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
        let solutions = self.solutions().map(|count| match count {
            0 => "none".into(),
            1 => "1: the fastest plans differ at most in their walking".into(),
            Self::MOST_SOLUTIONS => format!("at least {}", grouped(count)),
            _ => format!("{count} differ in what they use, or in its order"),
        });
        let bypass = self.bypass.in_words();
        let states = self.census.as_ref().map(|census| match census {
            Some(census) => census.to_string(),
            None => format!("more than {}", grouped(Self::MOST_STATES)),
        });
        let all = [
            ("plans", plans),
            ("solutions", solutions),
            ("needless", needless),
            ("bypass", bypass),
            ("states", states),
            ("dead end", dead_end),
        ];
        all.map(|(label, text)| (label, text.unwrap_or_else(|| "not known: a limit came first".into())))
    }
}

impl Census {
    fn dead_share(&self) -> f64 {
        // The floor may never let the body go, and then there is no state to finish from.
        if self.states == 0 { 1.0 } else { self.dead as f64 / self.states as f64 }
    }
}

impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, percent) = (grouped(self.states), 100.0 * self.dead_share());
        match self.dead {
            0 => write!(f, "{states}, and none is dead"),
            dead => write!(f, "{states}, with {} dead ({percent:.1}%)", grouped(dead)),
        }
    }
}

/// The outcome, and a line for each finding.
impl fmt::Display for Analysis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.outcome)?;
        self.findings().iter().try_for_each(|(label, text)| write!(f, "\n{label:<10}{}", Printable(text)))
    }
}
