//! All that is known and said of one position. The next has a new one, so nothing on the screen is stale.

use tickpath::Scene;

use super::adviser::Advice;
use super::choices::Choices;
use super::keys::Which;
use super::round::Round;

#[derive(Clone, Copy, PartialEq)]
pub enum Outlook {
    Searching,
    Winnable,
    Lost,
    /// A limit has ended the search.
    Unknown,
}

pub struct Turn {
    pub scene: Scene,
    pub choices: Choices,
    pub outlook: Outlook,
    /// Whether one is being searched for.
    pub wants_a_hint: bool,
    pub hint: Option<String>,
    /// A word on the latest key, such as why its move is illegal.
    pub notice: String,
}

impl Turn {
    pub fn new(round: &mut Round) -> Self {
        Self {
            scene: Scene::of_game(&round.game),
            choices: choices_of(round),
            outlook: Outlook::Searching,
            wants_a_hint: false,
            hint: None,
            notice: String::new(),
        }
    }

    pub fn take(&mut self, advice: Advice) {
        let wanted_a_hint = std::mem::take(&mut self.wants_a_hint);
        self.outlook = match advice {
            Advice::Winnable => Outlook::Winnable,
            Advice::Lost => Outlook::Lost,
            Advice::Hint(word) => {
                self.hint = Some(word);
                Outlook::Winnable
            }
            // A fastest finish can be out of reach where some finish was not.
            Advice::Unknown if self.outlook == Outlook::Winnable => Outlook::Winnable,
            Advice::Unknown => Outlook::Unknown,
        };
        if wanted_a_hint && self.hint.is_none() {
            let why = if self.outlook == Outlook::Lost { "no move wins" } else { "a limit came first" };
            self.notice = format!("there is no hint: {why}");
        }
    }

    pub fn hold(&mut self, round: &mut Round, which: Which) {
        if round.hold(which) {
            self.choices = choices_of(round);
        } else {
            self.notice = "there is no such piece to take hold of".into();
        }
    }
}

fn choices_of(round: &mut Round) -> Choices {
    let held = round.held_piece().map(|(name, _)| name.to_owned());
    Choices::new(&mut round.game, held.as_deref())
}
