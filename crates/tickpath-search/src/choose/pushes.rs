//! How the searches of a Sokoban room share the work. It is counted, and never timed: some 20 million units a second.

use crate::engine::Engine;
use crate::puzzles::pushes::Lean::{AtRandom, FromGoals, ToGoals};
use crate::puzzles::pushes::Sense::{Pulling, Pushing};
use crate::puzzles::pushes::{GreedyTuning, Habits, Lane, Leeway, PushTuning};

/// No habit is best in most rooms, so each comes in several blends.
const HABITS: &[Habits] = &[
    Habits { lean: ToGoals, parks_far: false, is_tidy: false, is_bold: false },
    Habits { lean: FromGoals, parks_far: true, is_tidy: false, is_bold: false },
    Habits { lean: AtRandom, parks_far: false, is_tidy: true, is_bold: false },
    Habits { lean: FromGoals, parks_far: false, is_tidy: false, is_bold: true },
    Habits { lean: ToGoals, parks_far: true, is_tidy: true, is_bold: false },
    Habits { lean: AtRandom, parks_far: false, is_tidy: false, is_bold: true },
    Habits { lean: FromGoals, parks_far: false, is_tidy: true, is_bold: false },
];

/// A tight room has few positions and a long way between gains. It needs a search that goes deep, and is left to finish.
const DOGGED: &[Habits] = &[Habits { lean: ToGoals, parks_far: true, is_tidy: false, is_bold: true }];

const GREEDY: GreedyTuning = GreedyTuning {
    // Most large rooms have a store, which needs its order. Where the targets are scattered, an order only hinders, and
    // pulls do better than pushes, as fewer of them lose the game.
    lanes: &[
        Lane { sense: Pushing, is_ordered: true, share: 4, habits: HABITS },
        Lane { sense: Pulling, is_ordered: false, share: 2, habits: HABITS },
        Lane { sense: Pushing, is_ordered: false, share: 1, habits: HABITS },
        Lane { sense: Pulling, is_ordered: true, share: 1, habits: HABITS },
        Lane { sense: Pushing, is_ordered: true, share: 4, habits: DOGGED },
    ],
    // A search that succeeds as a rule does so within a tenth of a second.
    first_ration: 1 << 20,
    // So each blend has been tried within a few seconds, and yet in the end a search is long enough for anything.
    ration_growth: 6,
    // Most fences that are lost have few pushes, and most that are not are cleared at once.
    most_fence_states: 40,
};

const PUSHES: PushTuning = PushTuning {
    // A few milliseconds, in which nearly every room of four crates is proved.
    work_of_a_glance: 1 << 17,
    greedy: GREEDY,
    // A room so tight that greed fails in it may have few enough layouts for the exact search.
    greedy_work_per_exact: 64,
    // Each costs several times as much as the one before, and is less likely to gain, so the proof's share grows.
    leeways: &[
        (Leeway { strays: 2, roamers: 0, radius: 2, lag: 8 }, 10),
        (Leeway { strays: 1, roamers: 1, radius: 0, lag: 48 }, 10),
        (Leeway { strays: 1, roamers: 1, radius: 0, lag: 512 }, 20),
        (Leeway { strays: 3, roamers: 0, radius: 3, lag: 16 }, 50),
        (Leeway { strays: 2, roamers: 1, radius: 2, lag: 48 }, 100),
        (Leeway { strays: 2, roamers: 2, radius: 0, lag: 64 }, 200),
        (Leeway { strays: 3, roamers: 1, radius: 4, lag: 64 }, 400),
    ],
    // Where a plan is mostly walking, a count of pushes rules out too little to pay for its matchings.
    steps_per_push_for_a_bound: 2,
};

pub(super) fn tuning() -> PushTuning {
    if !Engine::Packing.is_forced() {
        return PUSHES;
    }
    // The rooms of a test are small. The exact search would leave the others nothing to do, and none would make way.
    let greedy = GreedyTuning { first_ration: 1 << 6, ..GREEDY };
    PushTuning { work_of_a_glance: 0, greedy, greedy_work_per_exact: u64::MAX, ..PUSHES }
}
