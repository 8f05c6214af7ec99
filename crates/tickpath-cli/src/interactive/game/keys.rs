//! What each key means.

use crossterm::event::KeyCode;

/// A key that is always for the same move, which it holds as a list of moves writes it.
#[derive(Clone, Copy, PartialEq)]
pub enum MoveKey {
    /// It moves the body, or the piece that is held.
    Arrow(&'static str),
    Letter(char, &'static str),
}

const UP: MoveKey = MoveKey::Arrow("up");
const RIGHT: MoveKey = MoveKey::Arrow("right");
const DOWN: MoveKey = MoveKey::Arrow("down");
const LEFT: MoveKey = MoveKey::Arrow("left");
pub const WAIT: MoveKey = MoveKey::Letter(' ', "wait");

pub const MOVE_KEYS: [MoveKey; 8] = [
    UP,
    RIGHT,
    DOWN,
    LEFT,
    WAIT,
    MoveKey::Letter('z', "turn-left"),
    MoveKey::Letter('x', "turn-right"),
    MoveKey::Letter('c', "collect"),
];

/// The keys for the moves that have none of their own.
pub const DIGITS: [char; 9] = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];
pub const MORE_MOVES: char = '0';

/// A piece to take hold of, or the body.
#[derive(Clone, Copy)]
pub enum Which {
    Next,
    Previous,
    /// The next whose name begins so. That of the body is `@`.
    Initial(char),
}

#[derive(Clone, Copy)]
pub enum Order {
    Move(MoveKey),
    /// A place among the [`DIGITS`].
    Listed(usize),
    MoreMoves,
    Hold(Which),
    Undo,
    Restart,
    Hint,
    /// Asks for a hint, follows the one that is shown, or leaves a level that is won.
    GoOn,
    NextLevel,
    PreviousLevel,
}

pub fn order(key: KeyCode) -> Option<Order> {
    Some(match key {
        KeyCode::Up | KeyCode::Char('w') => Order::Move(UP),
        KeyCode::Right | KeyCode::Char('d') => Order::Move(RIGHT),
        KeyCode::Down | KeyCode::Char('s') => Order::Move(DOWN),
        KeyCode::Left | KeyCode::Char('a') => Order::Move(LEFT),
        KeyCode::Tab => Order::Hold(Which::Next),
        KeyCode::BackTab => Order::Hold(Which::Previous),
        KeyCode::Char(letter @ ('@' | 'A'..='Z')) => Order::Hold(Which::Initial(letter)),
        KeyCode::Char('u') | KeyCode::Backspace => Order::Undo,
        KeyCode::Char('r') => Order::Restart,
        KeyCode::Char('h' | '?') => Order::Hint,
        KeyCode::Enter => Order::GoOn,
        KeyCode::Char('n') | KeyCode::PageDown => Order::NextLevel,
        KeyCode::Char('p') | KeyCode::PageUp => Order::PreviousLevel,
        KeyCode::Char(MORE_MOVES) => Order::MoreMoves,
        KeyCode::Char(digit) if let Some(place) = DIGITS.iter().position(|&own| own == digit) => Order::Listed(place),
        KeyCode::Char(letter) => {
            let is_pressed = |key: &MoveKey| matches!(*key, MoveKey::Letter(own, _) if own == letter);
            Order::Move(MOVE_KEYS.into_iter().find(is_pressed)?)
        }
        _ => return None,
    })
}

/// What the foot of the screen says of the keys that are always there.
pub fn help(has_pieces: bool, has_other_levels: bool) -> Vec<&'static str> {
    let mut entries = vec!["arrows/wasd move", "space wait"];
    entries.extend(has_pieces.then_some("tab/A-Z/@ take hold"));
    entries.extend(["u undo", "r restart", "h hint"]);
    entries.extend(has_other_levels.then_some("n/p level"));
    entries.push("q quit");
    entries
}
