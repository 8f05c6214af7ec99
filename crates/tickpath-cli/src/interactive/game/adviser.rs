//! Searches on a thread of its own, so that no key waits for an answer.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use tickpath::{Cancel, Game, Limits};

#[derive(Clone, Copy)]
pub enum Question {
    IsWinnable,
    Hint,
}

pub enum Advice {
    Winnable,
    Hint(String),
    Lost,
    /// A limit came first.
    Unknown,
}

struct Job {
    question: Question,
    game: Game,
    cancel: Cancel,
    answer: Sender<(Advice, Game)>,
}

/// Dropping it ends the search, and leaves its answer nowhere to go. So none comes for an earlier position.
struct Pending {
    cancel: Cancel,
    answer: Receiver<(Advice, Game)>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.cancel.cancel();
    }
}

/// There is one thread, so a search that is slow to end never has another's memory on top of its own.
pub struct Adviser {
    jobs: Sender<Job>,
    pending: Option<Pending>,
}

impl Adviser {
    /// Each search has the whole of the limits.
    pub fn new(limits: Limits) -> io::Result<Self> {
        let (jobs, queue) = mpsc::channel::<Job>();
        let work = move || queue.into_iter().filter(|job| !job.cancel.is_cancelled()).for_each(|job| job.run(&limits));
        std::thread::Builder::new().spawn(work)?;
        Ok(Self { jobs, pending: None })
    }

    /// Drops the question before it.
    pub fn ask(&mut self, question: Question, game: &Game) {
        let (cancel, (sender, answer)) = (Cancel::new(), mpsc::channel());
        self.pending = Some(Pending { cancel: cancel.clone(), answer });
        _ = self.jobs.send(Job { question, game: game.clone(), cancel, answer: sender });
    }

    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    /// The answer to the latest question, if it comes in time, with the game that has worked it out.
    pub fn answer(&mut self, patience: Duration) -> Option<(Advice, Game)> {
        let answer = self.pending.as_ref()?.answer.recv_timeout(patience);
        if !matches!(answer, Err(RecvTimeoutError::Timeout)) {
            self.pending = None;
        }
        answer.ok()
    }
}

impl Job {
    fn run(mut self, limits: &Limits) {
        let limits = &limits.clone().cancel(&self.cancel);
        let advice = match self.question {
            Question::IsWinnable => {
                self.game.winnable(limits).map(|can_win| if can_win { Advice::Winnable } else { Advice::Lost })
            }
            Question::Hint => self.game.hint(limits).ok().map(|hint| hint.map_or(Advice::Lost, Advice::Hint)),
        };
        _ = self.answer.send((advice.unwrap_or(Advice::Unknown), self.game));
    }
}
