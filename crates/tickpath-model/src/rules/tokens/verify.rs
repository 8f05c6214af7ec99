//! For the verifier: taking tokens, and paying tolls.

use crate::grid::Region;
use crate::plan::verify::violation::{Checked, broken};
use crate::rules::workings::{Attempt, Workings};
use crate::world::Pose;

impl Workings<'_> {
    pub(crate) fn pay_tolls(&mut self, attempt: Attempt<'_>, needed: &Region) -> Checked {
        for tokens in &mut self.tokens {
            for cell in tokens.tolls.intersection(needed).cells() {
                if !attempt.is_own || tokens.held == 0 {
                    let why = if attempt.is_own { "there is no token left for it" } else { "it pays none" };
                    return broken(cell, format!("{} needs {cell}, which is a toll, and {why}", attempt.motion.name));
                }
                tokens.held -= 1;
                self.paid.push(cell);
            }
            tokens.tolls = tokens.tolls.without(needed);
        }
        self.paid.sort_by_key(|cell| (cell.y, cell.x));
        Ok(())
    }

    pub(crate) fn take_tokens(&mut self, pose: Pose) {
        let covered = self.covered(pose);
        for tokens in &mut self.tokens {
            tokens.held += tokens.at.intersection(&covered).len();
            tokens.at = tokens.at.without(&covered);
        }
    }
}
