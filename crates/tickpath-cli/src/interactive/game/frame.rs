//! The lines of the screen: a heading, the map, and below it what there is to say.

use tickpath::Game;

use super::keys;
use super::round::Round;
use super::turn::{Outlook, Turn};
use crate::status::printable;

const GAP: &str = "   ";
/// On a low screen the map keeps this many, with its clock and legend, and the help for the keys gives way.
const LEAST_ROWS_OF_MAP: usize = 8;
const ALARM: &str = "\x1b[1;31m";
const PLAIN: &str = "\x1b[0m";

pub fn lines(
    rounds: &[Round],
    number: usize,
    turn: &Turn,
    (columns, rows): (usize, usize),
    colour: bool,
) -> Vec<String> {
    let round = &rounds[number];
    let mut lines = packed(heading(round, number, rounds.len()), GAP, columns);
    let foot = foot(round, turn, rounds.len() > 1, columns, colour);
    let room = rows.saturating_sub(lines.len() + foot.len()).max(LEAST_ROWS_OF_MAP);
    lines.extend(turn.scene.moment_to_text(turn.scene.moments() - 1, columns, room, colour));
    lines.extend(foot);
    lines.truncate(rows);
    lines
}

fn heading(round: &Round, number: usize, count: usize) -> Vec<String> {
    let (tick, taken) = (round.game.tick(), round.game.plan().ticks());
    // A par counts from the start, where the clock need not be 0.
    let since = if taken == tick { String::new() } else { format!(" ({taken} since the start)") };
    let mut entries = vec![format!("tick {tick}{since}")];
    entries.extend(round.par());
    entries.extend((count > 1).then(|| format!("level {} of {count}", number + 1)));
    entries.push(round.game.world().name().unwrap_or(&round.label).into());
    entries
}

fn foot(round: &Round, turn: &Turn, has_other_levels: bool, columns: usize, colour: bool) -> Vec<String> {
    let game = &round.game;
    let wrapped = |text: &str| packed(text.split(' '), " ", columns);
    let mut lines = wrapped(&outlook(round, turn));
    if colour && turn.outlook == Outlook::Lost {
        lines.iter_mut().for_each(|line| *line = format!("{ALARM}{line}{PLAIN}"));
    }
    lines.extend(wrapped(&turn.notice));
    lines.extend(packed(belongings(round), GAP, columns));
    lines.extend(packed(turn.choices.entries(), GAP, columns));
    lines.extend(packed(keys::help(has_pieces(game), has_other_levels), GAP, columns));
    lines
}

fn outlook(round: &Round, turn: &Turn) -> String {
    match turn.outlook {
        _ if round.game.won() => format!("{}. Enter goes on", round.result()),
        _ if let Some(hint) = &turn.hint => format!("hint: {hint}. Enter makes that move"),
        _ if turn.wants_a_hint => "searching for a hint...".into(),
        Outlook::Lost if round.was_played() => "the level can no longer be won: undo or restart".into(),
        Outlook::Lost => "the level cannot be won".into(),
        Outlook::Searching => "searching for a way to win...".into(),
        Outlook::Unknown => "a limit came before it was known whether the level can be won".into(),
        Outlook::Winnable => String::new(),
    }
}

/// What the map does not show.
fn belongings(round: &Round) -> Vec<String> {
    let game = &round.game;
    let held = round.held_piece().map_or_else(|| "the body".into(), |(name, at)| format!("the piece {name} at {at}"));
    let mut entries = Vec::from_iter(has_pieces(game).then(|| format!("the arrows move {held}")));
    let lists: [(&str, Vec<String>); 3] = [
        ("tokens", game.tokens().map(|count| count.to_string()).collect()),
        ("on", game.flags().map(String::from).collect()),
        ("items", game.items().map(String::from).collect()),
    ];
    let filled = lists.into_iter().filter(|(_, list)| !list.is_empty());
    entries.extend(filled.map(|(kind, list)| format!("{kind}: {}", list.join(" "))));
    entries
}

fn has_pieces(game: &Game) -> bool {
    game.pieces().next().is_some()
}

/// As many entries to a line as fit, and one line at least. Any of them may hold a user's text.
fn packed(entries: impl IntoIterator<Item = impl AsRef<str>>, gap: &str, columns: usize) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for entry in entries {
        let entry: String = printable(entry.as_ref()).chars().take(columns).collect();
        if line.is_empty() {
            line = entry;
        } else if line.chars().count() + gap.len() + entry.chars().count() < columns {
            line = format!("{line}{gap}{entry}");
        } else {
            lines.push(std::mem::replace(&mut line, entry));
        }
    }
    lines.push(line);
    lines
}
