//! Answers many questions, of which some share a start.
//!
//! Such a group can be answered by one search of the whole map, or by a search for each. Which is quicker is hard to
//! foresee, so single searches are timed until they promise to take longer. The answers are the same either way.

use std::ops::Range;
use std::time::Duration;

use crate::Budget;
use crate::choose::BATCH;
use tickpath_model::plan::Limit;

/// The ticks, or `None` if there is no plan.
pub(super) type Answer = Option<u64>;

pub(super) trait Batch: Sync {
    /// The questions' numbers, in stretches that each share a start. They follow one another from 0.
    fn groups(&self) -> Vec<Range<usize>>;

    /// `ahead` is how many more single searches are sure to come.
    fn one(&self, question: usize, ahead: usize, budget: &Budget<'_>) -> Result<Answer, Limit>;

    /// Answers part of a group by one search.
    fn together(&self, questions: Range<usize>, budget: &Budget<'_>) -> Result<Vec<Answer>, Limit>;
}

/// `whole_search` is about the least that a search of the whole map takes.
pub(super) fn answer(
    batch: &impl Batch,
    whole_search: Duration,
    is_long: bool,
    budget: &Budget<'_>,
) -> Result<Vec<Answer>, Limit> {
    let groups = batch.groups();
    let count = groups.last().map_or(0, |last| last.end);
    let _lease = budget.lease(count.saturating_mul(2 * size_of::<Answer>()))?;
    let large: Vec<&Range<usize>> = groups.iter().filter(|group| group.len() >= BATCH.least_group).collect();
    let mut answers = vec![None; count];
    let mut answer_singly = |questions: Vec<usize>| {
        let one = |index: usize| batch.one(questions[index], questions.len() - 1 - index, &budget.aside());
        let found = budget.map(questions.len(), is_long, one)?;
        questions.iter().zip(found).for_each(|(&question, answer)| answers[question] = answer);
        Ok(())
    };
    // These come first, since what they prepare makes single searches quicker.
    answer_singly(groups.iter().filter(|group| group.len() < BATCH.least_group).cloned().flatten().collect())?;

    let begun = budget.map(large.len(), is_long, |group| begin(batch, large[group].clone(), whole_search, budget))?;
    let rest = large.iter().zip(&begun).flat_map(|(group, first_answers)| group.start + first_answers.len()..group.end);
    answer_singly(rest.collect())?;
    for (group, first_answers) in large.into_iter().zip(begun) {
        answers[group.start..][..first_answers.len()].copy_from_slice(&first_answers);
    }
    Ok(answers)
}

/// The answers to a group, or to its first few questions if the rest are best left to single searches on all threads.
fn begin(
    batch: &impl Batch,
    group: Range<usize>,
    whole_search: Duration,
    budget: &Budget<'_>,
) -> Result<Vec<Answer>, Limit> {
    if budget.counts_work() {
        return Ok(Vec::new());
    }
    let began = budget.elapsed();
    let mut answers = Vec::new();
    for question in group.clone() {
        answers.push(batch.one(question, 0, &budget.aside())?);
        let rest = question + 1..group.end;
        let spent = budget.elapsed() - began;
        let promised = spent.mul_f64(rest.len() as f64 / answers.len() as f64);
        if spent < whole_search / BATCH.samples_per_search || promised <= whole_search {
            continue;
        }
        // With a clock or items, the whole search may be far longer than was thought, or endless.
        match batch.together(rest, &budget.aside_within(promised)) {
            Ok(others) => answers.extend(others),
            Err(_) => budget.check()?,
        }
        break;
    }
    Ok(answers)
}
