//! Many trips in one call: their ticks, the field of their starts, and the matrix between those.

use std::ops::Range;

use super::batch::{self, Answer, Batch};
use super::planner::Planner;
use super::spaces::Spaces;
use crate::{Budget, Field, Limits, choose, planning};
use tickpath_model::error::Result;
use tickpath_model::level::{Trip, caps};
use tickpath_model::plan::Limit;
use tickpath_model::world::{FacingSet, Goal, Pose, Question, World};

/// The ticks from each of some points to each other, or `None` where there is no plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrix {
    points: usize,
    ticks: Vec<Option<u64>>,
}

impl Matrix {
    /// The ticks from one point, by its number, to another. It panics if there is no such point.
    pub fn ticks(&self, from: usize, to: usize) -> Option<u64> {
        self.ticks[from * self.points..][..self.points][to]
    }

    /// For each point, the ticks from it to each.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Option<u64>]> {
        self.ticks.chunks(self.points.max(1))
    }
}

impl Planner {
    /// The answer to each trip, `None` where there is no plan, or the error of a trip that is bad input. The limits are
    /// for all of them together. Trips that share a start share a search, if that is quicker.
    ///
    /// ```
    /// use tickpath::{Level, Limits, Trip};
    ///
    /// let planner = Level::new("..#.").planner()?;
    /// let trips = [0, 2, 3].map(|x| Trip::from((x, 0)).to((1, 0)));
    /// let answers = planner.ticks_of(&trips, &Limits::new())?;
    /// assert!(matches!(answers[..], [Ok(Some(1)), Err(_), Ok(None)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn ticks_of(&self, trips: &[Trip], limits: &Limits) -> Result<Vec<Result<Option<u64>>>> {
        let questions: Vec<Result<Question>> = trips.iter().map(|trip| self.world.question(trip)).collect();
        let numbered = questions.iter().enumerate();
        let mut sorted: Vec<_> =
            numbered.filter_map(|(number, question)| Some((question.as_ref().ok()?, number))).collect();
        sorted.sort_by_key(|(question, _)| start_key(question));
        let (valid, numbers): (Vec<&Question>, Vec<usize>) = sorted.into_iter().unzip();
        let answers = self.run(&Trips { planner: self, questions: valid }, numbers.len(), limits)?;

        let mut results: Vec<Result<Answer>> = questions.into_iter().map(|question| question.map(|_| None)).collect();
        numbers.into_iter().zip(answers).for_each(|(number, answer)| results[number] = Ok(answer));
        Ok(results)
    }

    /// For every cell, the ticks until the body covers it, from whichever of the trips' starts is quickest.
    ///
    /// ```
    /// use tickpath::{Level, Limits, Trip};
    ///
    /// let field = Level::new("....\n.##.").planner()?.field_of(&[Trip::from((0, 0))], &Limits::new())?;
    /// assert_eq!((field.ticks((3, 1)), field.ticks((1, 1))), (Some(4), None));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn field_of(&self, trips: &[Trip], limits: &Limits) -> Result<Field> {
        let mut starts = self.questions(trips, "start")?;
        starts.sort_by_key(|question| question.tick);
        let budget = Budget::new(limits);
        let mut field: Option<Field> = None;
        for at_one_tick in starts.chunk_by(|a, b| a.tick == b.tick) {
            let world = self.world.asking(&at_one_tick[0]);
            let poses: Vec<Pose> = at_one_tick.iter().map(|question| question.start).collect();
            let mut part = planning::field_of_many(&world, &poses, &self.spaces.of(&world), &budget)?;
            field.iter().for_each(|earlier| part.merge(earlier));
            field = Some(part);
        }
        Ok(field.unwrap_or_else(|| Field::new(self.width(), self.height())))
    }

    /// The ticks from each trip's start to each other's. A point is the same pose as a goal as it
    /// is as a start, so routes can be joined end to end.
    ///
    /// ```
    /// use tickpath::{Level, Limits, Trip};
    ///
    /// let points = [(0, 0), (2, 0)].map(Trip::from);
    /// let matrix = Level::new("@@..").planner()?.matrix(&points, &Limits::new())?;
    /// assert_eq!((matrix.ticks(0, 0), matrix.ticks(1, 0)), (Some(0), Some(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn matrix(&self, points: &[Trip], limits: &Limits) -> Result<Matrix> {
        caps::count(points.len() as u64, caps::POINTS, "points")?;
        let points = self.questions(points, "point")?;
        let own = self.telling_apart(&points);
        let (world, spaces) = own.as_ref().map_or((&self.world, &self.spaces), |(world, spaces)| (world, spaces));
        let pairs = Pairs { world, spaces, points: &points };
        let ticks = self.run(&pairs, points.len().pow(2), limits)?;
        Ok(Matrix { points: points.len(), ticks })
    }

    /// A world in which no like facing can stand in for that of a point, unless the planner's own is one.
    fn telling_apart(&self, points: &[Question]) -> Option<(World, Spaces)> {
        let facings = || points.iter().map(|point| point.start.facing);
        let can_differ = self.world.body.can_turn() || facings().min() != facings().max();
        let told_apart = facings().fold(self.world.told_apart, FacingSet::with);
        let world = World { told_apart, ..self.world.clone() };
        (can_differ && told_apart != self.world.told_apart).then(|| (world.clone(), Spaces::new(&world)))
    }

    /// `what` names a trip in an error, if there are several.
    fn questions(&self, trips: &[Trip], what: &str) -> Result<Vec<Question>> {
        let check = |(number, trip): (usize, &Trip)| match self.world.question(trip) {
            Err(error) if trips.len() > 1 => Err(error.at_key(format!("{what} {number}"))),
            checked => checked,
        };
        trips.iter().enumerate().map(check).collect()
    }

    fn run(&self, batch: &impl Batch, count: usize, limits: &Limits) -> Result<Vec<Answer>, Limit> {
        let is_long = choose::is_long_batch(&self.world, count);
        batch::answer(batch, choose::time_of_a_field(&self.world), is_long, &Budget::new(limits))
    }
}

fn start_key(question: &Question) -> (u64, [i32; 2], usize) {
    (question.tick, question.start.at.into(), question.start.facing)
}

/// Questions with goals, sorted by their starts.
struct Trips<'a> {
    planner: &'a Planner,
    questions: Vec<&'a Question>,
}

impl Batch for Trips<'_> {
    fn groups(&self) -> Vec<Range<usize>> {
        // A field knows only when a cell is first covered.
        let goal = &self.planner.world.goal;
        let is_plain =
            |own: &Question| own.goal.is_some() && Goal { cells: None, cover: own.cover, ..*goal }.is_plain();
        let can_share = |a: &&Question, b: &&Question| is_plain(a) && is_plain(b) && start_key(a) == start_key(b);
        let mut end = 0;
        let numbers = |group: &[&Question]| {
            end += group.len();
            end - group.len()..end
        };
        self.questions.chunk_by(can_share).map(numbers).collect()
    }

    fn one(&self, question: usize, ahead: usize, budget: &Budget<'_>) -> Result<Answer, Limit> {
        let world = self.planner.world.asking(self.questions[question]);
        planning::ticks_again(&world, None, ahead, &self.planner.spaces.of(&world), budget)
    }

    fn together(&self, questions: Range<usize>, budget: &Budget<'_>) -> Result<Vec<Answer>, Limit> {
        let world = self.planner.world.asking(self.questions[questions.start]);
        let field = planning::field(&world, &self.planner.spaces.of(&world), budget)?;
        let first_reached = |question: &&Question| {
            question.goal.iter().flat_map(|goal| goal.cells()).filter_map(|cell| field.ticks(cell)).min()
        };
        Ok(self.questions[questions].iter().map(first_reached).collect())
    }
}

/// Every pair of points, row by row.
struct Pairs<'a> {
    world: &'a World,
    spaces: &'a Spaces,
    points: &'a [Question],
}

impl Batch for Pairs<'_> {
    fn groups(&self) -> Vec<Range<usize>> {
        let side = self.points.len();
        (0..side).map(|row| row * side..(row + 1) * side).collect()
    }

    fn one(&self, pair: usize, ahead: usize, budget: &Budget<'_>) -> Result<Answer, Limit> {
        let side = self.points.len();
        let world = self.world.asking(&self.points[pair / side]);
        planning::ticks_again(&world, Some(self.points[pair % side].start), ahead, &self.spaces.of(&world), budget)
    }

    fn together(&self, pairs: Range<usize>, budget: &Budget<'_>) -> Result<Vec<Answer>, Limit> {
        let side = self.points.len();
        let world = self.world.asking(&self.points[pairs.start / side]);
        let goals: Vec<Pose> = pairs.map(|pair| self.points[pair % side].start).collect();
        planning::ticks_to_each(&world, &goals, &self.spaces.of(&world), budget)
    }
}
