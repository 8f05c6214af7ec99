//! Games of random levels, against the twin, the verifier and the search from a beginning.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use fastrand::Rng;
use serde_json::json;

use super::random_mechanics::assorted;
use super::twin::{Position, Reacting};
use crate::tests::properties::{build, mixed};
use crate::tests::puzzle::{COMPASS, Puzzle, Xy, plus};
use crate::{Cell, Game, Limits};

const LONGEST_WALK: usize = 8;
/// Each position of a walk may be searched from, so the maps are small.
const MOST_CELLS: i32 = 64;
const MOST_ITEMS: usize = 3;
/// No random piece has a longer stride, and so one more is refused.
const LONGEST_STRIDE: i32 = 4;

/// All that a game says of how things stand.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct View {
    tick: u64,
    at: Xy,
    facing: String,
    won: bool,
    crates: BTreeSet<Xy>,
    pieces: BTreeMap<String, Xy>,
    chasers: Vec<Xy>,
    tokens: Vec<u64>,
    flags_on: usize,
    items: BTreeSet<String>,
}

impl View {
    fn of_game(game: &Game) -> Self {
        let xy = |cell: Cell| (cell.x, cell.y);
        Self {
            tick: game.tick(),
            at: xy(game.at()),
            facing: game.facing().into(),
            won: game.won(),
            crates: game.crates().iter().copied().map(xy).collect(),
            pieces: game.pieces().map(|(name, at)| (name.into(), xy(at))).collect(),
            chasers: game.chasers().map(|(_, at)| xy(at)).collect(),
            tokens: game.tokens().collect(),
            flags_on: game.flags().count(),
            items: game.items().map(String::from).collect(),
        }
    }

    fn of_twin(rules: &Reacting<'_>, now: &Position) -> Self {
        let tokens = rules.parts.tokens.iter().enumerate().map(|(table, own)| {
            let taken = now.taken.iter().filter(|(number, _)| *number == table).count();
            let spent = now.paid.iter().filter(|toll| own.pays.contains(toll)).count();
            (own.held + taken - spent) as u64
        });
        let held = (0..rules.puzzle.items.len()).filter(|item| now.body.held >> item & 1 == 1);
        Self {
            tick: now.body.tick,
            at: now.body.at,
            facing: rules.puzzle.facing_name(now.body.facing),
            won: rules.is_end(now),
            crates: now.crates.clone(),
            pieces: rules.pieces.iter().map(|piece| piece.name.clone()).zip(now.pieces.iter().copied()).collect(),
            chasers: now.chasers.clone(),
            tokens: tokens.collect(),
            flags_on: now.flags.len(),
            items: held.map(|item| format!("i{item}")).collect(),
        }
    }
}

/// Where the twin's player next has a choice, if the floor and the chasers leave one.
fn settled(rules: &Reacting<'_>, mut now: Position) -> Option<Position> {
    let mut seen = BTreeSet::new();
    while now.forced.is_some() {
        seen.insert(now.at_tick(0)).then_some(())?;
        now = rules.actions(&now).pop()?.1;
    }
    if rules.is_end(&now) { Some(now) } else { rules.after_the_chasers(&now) }
}

/// Levels of every kind. Drawing them takes as long as playing them, so the tests share them.
static PUZZLES: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let is_small =
        |puzzle: &Puzzle| puzzle.size().0 * puzzle.size().1 <= MOST_CELLS && puzzle.items.len() <= MOST_ITEMS;
    assorted(60).chain(mixed(4)).filter(is_small).collect()
});

/// Each level with its game and its dice.
fn games() -> impl Iterator<Item = (&'static Puzzle, Game, Rng)> {
    (0..).zip(PUZZLES.iter()).filter_map(|(seed, puzzle)| {
        let (game, rules) = (build(puzzle).game(), Reacting::new(puzzle));
        let has_a_choice = settled(&rules, rules.start().unwrap()).is_some();
        assert_eq!(game.is_ok(), has_a_choice, "{game:?}\n{}", puzzle.to_json());
        Some((puzzle, game.ok()?, Rng::with_seed(seed)))
    })
}

/// Makes random moves, takes some of them back, and looks at each position.
fn walk(game: &mut Game, random: &mut Rng, mut look: impl FnMut(&mut Game)) {
    for _ in 0..LONGEST_WALK {
        look(game);
        let undoes = random.u8(..5) == 0;
        match random.choice(game.moves()).filter(|_| !undoes) {
            Some(word) => _ = game.step(&word).unwrap(),
            None => game.undo(),
        }
    }
}

fn history(game: &Game) -> String {
    game.history().collect::<Vec<_>>().join(" ")
}

fn context(puzzle: &Puzzle, game: &Game) -> String {
    format!("after {:?} in\n{}", history(game), puzzle.to_json())
}

/// How things would stand after a move, if it is legal.
fn view_after(game: &mut Game, word: &str) -> Option<View> {
    game.step(word).ok()?;
    let view = View::of_game(game);
    game.undo();
    Some(view)
}

/// The words that a player might try, legal or not.
fn attempts(rules: &Reacting<'_>, now: &Position) -> Vec<String> {
    let mut words =
        ["wait", "wait:0", "collect", "jump", "slide", "ride", "up", "r", "rr", ""].map(String::from).to_vec();
    words.extend((0..rules.puzzle.items.len()).map(|item| format!("collect:i{item}")));
    for (name, own) in &rules.brute.moves {
        let (x, y) = plus(now.body.at, own.by);
        words.extend([name.to_string(), format!("{name}@{x},{y},{}", rules.puzzle.facing_name(own.to))]);
    }
    for stride in COMPASS.iter().flat_map(|way| (1..=LONGEST_STRIDE + 1).map(move |cells| format!("{way}:{cells}"))) {
        words.extend(rules.pieces.iter().map(|piece| format!("{}:{stride}", piece.name)));
        words.push(stride);
    }
    words
}

#[test]
fn a_game_has_the_moves_of_the_twin_and_no_others() {
    let (mut legal, mut illegal) = (0, 0);
    for (puzzle, mut game, mut random) in games() {
        let rules = Reacting::new(puzzle);
        walk(&mut game, &mut random, |game| {
            let context = context(puzzle, game);
            let (end, _) = rules.replay(&game.plan()).pop().unwrap_or_else(|| panic!("the twin refuses {context}"));
            let now = settled(&rules, end).unwrap();
            let before = View::of_twin(&rules, &now);
            assert_eq!(View::of_game(game), before, "{context}");

            let nexts = rules.actions(&now).into_iter().filter_map(|(_, next)| settled(&rules, next));
            let expected: BTreeSet<_> =
                nexts.filter(|_| !before.won).map(|next| View::of_twin(&rules, &next)).collect();
            let listed: BTreeSet<_> = game.moves().iter().map(|word| view_after(game, word).unwrap()).collect();
            assert_eq!(listed, expected, "{:?} {context}", game.moves());

            for word in attempts(&rules, &now) {
                let view = view_after(game, &word);
                *(if view.is_some() { &mut legal } else { &mut illegal }) += 1;
                assert!(view.is_none_or(|view| listed.contains(&view)), "{word} {context}");
                assert_eq!(View::of_game(game), before, "{word} {context}");
            }
        });
    }
    assert!(legal > 1000 && illegal > 1000, "{legal} {illegal}");
}

#[test]
fn a_game_is_its_history_played_and_is_won_when_that_is_a_legal_plan() {
    let mut wins = 0;
    for (puzzle, mut game, mut random) in games() {
        let start = View::of_game(&game);
        walk(&mut game, &mut random, |game| {
            let plan = game.world().play(&history(game)).unwrap();
            assert_eq!(json!(game.plan()), json!(plan), "{}", context(puzzle, game));
            assert_eq!(game.won(), game.world().verify(&plan).is_ok(), "{}", context(puzzle, game));
            wins += u32::from(game.won());
        });
        game.restart();
        assert_eq!((View::of_game(&game), game.history().len()), (start, 0));
    }
    assert!(wins > 5, "{wins}");
}

#[test]
fn the_hints_of_a_game_win_it_as_fast_as_can_be_with_one_search() {
    let (any, no_search) = (Limits::new().threads(1), Limits::new().work(0));
    let (mut won, mut lost) = (0, 0);
    for (puzzle, mut game, mut random) in games() {
        // The game itself is asked as it goes, so that what it remembers is put to the test.
        walk(&mut game, &mut random, |game| {
            let context = context(puzzle, game);
            let fastest = game.world().solve_after(&game.plan(), &any).unwrap().ticks();
            assert_eq!(game.winnable(&any), Some(fastest.is_some()), "{context}");
            if game.tick().is_multiple_of(2) {
                game.hint(&any).unwrap();
            }

            let mut guided = game.clone();
            guided.hint(&any).unwrap();
            while let Some(hint) = guided.hint(&no_search).unwrap_or_else(|error| panic!("{error} {context}")) {
                assert!(hint.starts_with("wait:") || guided.moves().contains(&hint), "{hint} {context}");
                guided.step(&hint).unwrap_or_else(|error| panic!("{hint}: {error} {context}"));
            }
            assert_eq!(guided.won().then(|| guided.plan().ticks()), fastest, "{context}");
            *(if guided.won() { &mut won } else { &mut lost }) += 1;
        });
    }
    assert!(won > 100 && lost > 50, "{won} {lost}");
}
