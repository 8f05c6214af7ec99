//! Boards on which a search goes wrong if it takes one of the robot's poses for another.
//!
//! Such a search is right on nearly every random board, since another route is nearly always as fast. So we run one
//! beside a right search, and flip cells while that brings a pose that it reaches late no farther from the goal.

use fastrand::Rng;

use crate::case::below;

/// How many cells are drawn for a flip before a board is given up.
const FLIPS: usize = 3000;
/// Walls are added less readily than they are removed, because a crowded board leaves no room to turn.
const TRIES_FOR_A_WALL: usize = 3;
const NEVER: u32 = u32::MAX;

/// What a search remembers of the poses that it has seen.
#[derive(Clone, Copy)]
enum Memory {
    /// The right thing.
    Pose,
    /// A pose counts as seen once both its cells were covered while the robot lay the same way.
    CellsEachWay,
    /// A pose counts as seen once both its cells were covered.
    Cells,
    /// Only its top-left cell.
    FirstCell,
    /// Only its bottom-right cell.
    LastCell,
}

/// The mistake that is hardest to expose gets half of the boards.
const MISTAKES: [Memory; 6] = [
    Memory::CellsEachWay,
    Memory::CellsEachWay,
    Memory::CellsEachWay,
    Memory::Cells,
    Memory::FirstCell,
    Memory::LastCell,
];

/// The two cells of the robot, the top-left one first.
#[derive(Clone, Copy)]
struct Pose {
    first: usize,
    last: usize,
}

impl Pose {
    fn is_upright(self) -> bool {
        self.last - self.first > 1
    }

    fn index(self) -> usize {
        2 * self.first + self.is_upright() as usize
    }

    /// A search passes over the pose if both of these are marked.
    fn marks(self, memory: Memory) -> [usize; 2] {
        match memory {
            Memory::Pose => [self.index(); 2],
            Memory::CellsEachWay => [self.index(), 2 * self.last + self.is_upright() as usize],
            Memory::Cells => [self.first, self.last],
            Memory::FirstCell => [self.first; 2],
            Memory::LastCell => [self.last; 2],
        }
    }
}

/// Where the robot can slide sideways, it can also turn that way about either cell.
#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Slide,
    TurnAboutFirst,
    TurnAboutLast,
}

/// A board inside a ring of walls, row after row, so that no step needs a check of bounds.
struct Arena {
    width: usize,
    is_wall: Vec<bool>,
    /// The order in which the searches try the moves, which decides what a mistaken one misses.
    moves: Vec<(Motion, isize)>,
}

impl Arena {
    fn new(random: &mut Rng, size: usize) -> Self {
        let width = size + 2;
        let steps = [1, -1, width as isize, -(width as isize)];
        let motions = [Motion::Slide, Motion::TurnAboutFirst, Motion::TurnAboutLast];
        let mut moves: Vec<_> = motions.into_iter().flat_map(|motion| steps.map(|step| (motion, step))).collect();
        for last in 1..moves.len() {
            moves.swap(last, below(random, last + 1));
        }
        // Most people write the slides first.
        if below(random, 4) > 0 {
            moves.sort_by_key(|&(motion, _)| motion != Motion::Slide);
        }
        let mut arena = Self { width, is_wall: vec![true; width * width], moves };
        for row in 1..=size {
            arena.is_wall[row * width + 1..][..size].fill(false);
        }
        arena
    }

    fn start(&self) -> Pose {
        Pose { first: self.width + 1, last: self.width + 2 }
    }

    fn goal(&self) -> usize {
        (self.width - 2) * (self.width + 1)
    }

    /// A random cell that may be a wall.
    fn any_cell(&self, random: &mut Rng) -> usize {
        loop {
            let row = 1 + below(random, self.width - 2);
            let cell = row * self.width + 1 + below(random, self.width - 2);
            if cell > self.start().last && cell != self.goal() {
                return cell;
            }
        }
    }

    /// The tick at which a breadth-first search reaches each pose, by its index.
    fn arrivals(&self, memory: Memory) -> Vec<u32> {
        let mut arrivals = vec![NEVER; 2 * self.is_wall.len()];
        let mut is_marked = vec![false; arrivals.len()];
        let mut reach = |pose: Pose, tick: u32, queue: &mut Vec<(Pose, u32)>| {
            let [one, other] = pose.marks(memory);
            if !(is_marked[one] && is_marked[other]) {
                is_marked[one] = true;
                is_marked[other] = true;
                arrivals[pose.index()] = tick;
                queue.push((pose, tick));
            }
        };
        let mut queue = Vec::new();
        reach(self.start(), 0, &mut queue);
        let mut done = 0;
        while let Some(&(pose, tick)) = queue.get(done) {
            done += 1;
            for &(motion, step) in &self.moves {
                let first = pose.first.wrapping_add_signed(step);
                let last = pose.last.wrapping_add_signed(step);
                if self.is_wall[first] || self.is_wall[last] {
                    continue;
                }
                let (one, other) = match motion {
                    Motion::Slide => (first, last),
                    _ if first == pose.last || last == pose.first => continue,
                    Motion::TurnAboutFirst => (pose.first, first),
                    Motion::TurnAboutLast => (pose.last, last),
                };
                reach(Pose { first: one.min(other), last: one.max(other) }, tick + 1, &mut queue);
            }
        }
        arrivals
    }

    /// How far the mistake is from changing the answer: 0 if it does, and `None` if the board has no route.
    fn distance_from_misleading(&self, mistake: Memory) -> Option<usize> {
        let goal = self.goal();
        let ends = [goal - 1, goal - self.width].map(|first| Pose { first, last: goal }.index());
        let answer = |arrivals: &[u32]| arrivals[ends[0]].min(arrivals[ends[1]]);
        let right = self.arrivals(Memory::Pose);
        if answer(&right) == NEVER {
            return None;
        }
        let mistaken = self.arrivals(mistake);
        if answer(&mistaken) != answer(&right) {
            return Some(0);
        }
        // A pose that is skipped does no harm yet. One that is reached late shows that a route was lost.
        let is_late = |&pose: &usize| mistaken[pose] != right[pose] && mistaken[pose] != NEVER;
        let to_goal = |cell: usize| 2 * (self.width - 2) - cell / self.width - cell % self.width;
        Some((0..right.len()).filter(is_late).map(|pose| to_goal(pose / 2)).min().unwrap_or(usize::MAX))
    }

    fn rows(&self) -> Vec<Vec<u8>> {
        let size = self.width - 2;
        let inside = |row: &[bool]| row[1..=size].iter().copied().map(u8::from).collect();
        self.is_wall.chunks(self.width).skip(1).take(size).map(inside).collect()
    }
}

/// The rows of a solvable board that misleads one mistaken search, or else comes near to it.
pub fn board(random: &mut Rng, size: usize) -> Vec<Vec<u8>> {
    let mistake = MISTAKES[below(random, MISTAKES.len())];
    let mut arena = Arena::new(random, size);
    let mut nearest = usize::MAX;
    for _ in 0..FLIPS {
        let cell = arena.any_cell(random);
        if !arena.is_wall[cell] && below(random, TRIES_FOR_A_WALL) > 0 {
            continue;
        }
        arena.is_wall[cell] ^= true;
        match arena.distance_from_misleading(mistake) {
            Some(0) => break,
            Some(distance) if distance <= nearest => nearest = distance,
            _ => arena.is_wall[cell] ^= true,
        }
    }
    arena.rows()
}
