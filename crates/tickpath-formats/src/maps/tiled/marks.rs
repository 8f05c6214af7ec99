//! The properties that mark a wall, and the names that say or suggest one.

use super::properties::Properties;

const MARKS: [&str; 2] = ["collides", "solid"];
/// Properties that games set to false on walls.
const FLOOR_PROPERTIES: [&str; 3] = ["walkable", "passable", "traversable"];
const WALL_WORDS: [&str; 8] =
    ["wall", "solid", "blocked", "blocking", "blocker", "impassable", "impassible", "unwalkable"];
const WALL_STEMS: [&str; 3] = ["collid", "collis", "obstac"];
/// Games give these names to walls, and also to crates, doors and scenery.
const DOUBTFUL_WORDS: [&str; 2] = ["block", "barrier"];
/// Words that make a wall something else, as in "No collision" and "Wall shadows".
const DENIALS: [&str; 7] = ["no", "non", "not", "decor", "decoration", "deco", "shadow"];
/// Words that may do so, as in a platform game's "Back walls".
const QUALIFIERS: [&str; 5] = ["back", "background", "bg", "fake", "secret"];
/// Words that add nothing, as in "isWall" and "Collision layer".
const FILLERS: [&str; 9] = ["is", "has", "layer", "tile", "object", "map", "shape", "area", "mask"];

/// What names and other properties say. Of two hints, the later in this list counts.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    #[default]
    None,
    /// A name such as "Wall tops".
    Doubtful,
    /// A name such as "Walls" or "Tree collisions".
    NamedWall,
    /// A property such as a true `walkable`.
    StatedFloor,
    /// A property such as a true `blocked`.
    StatedWall,
}

/// What an element's properties and names say about being a wall.
#[derive(Clone, Copy, Default)]
pub struct Marks {
    /// The value of its `collides` or `solid` property, if it has one.
    pub solid: Option<bool>,
    pub hint: Hint,
}

impl Marks {
    pub fn new<'a>(properties: &Properties, names: impl IntoIterator<Item = &'a str>) -> Self {
        let named = Self { solid: None, hint: names.into_iter().map(hint_in_name).max().unwrap_or_default() };
        properties.flags().map(|(name, value)| Self::of_property(name, value)).fold(named, Self::join)
    }

    fn of_property(name: &str, value: bool) -> Self {
        if MARKS.iter().any(|mark| name.eq_ignore_ascii_case(mark)) {
            return Self { solid: Some(value), hint: Hint::None };
        }
        let stated = |is_wall| if is_wall { Hint::StatedWall } else { Hint::StatedFloor };
        let hint = match &words(name)[..] {
            [word] if FLOOR_PROPERTIES.contains(&word.as_str()) => stated(!value),
            [word] if is_wall_word(word) => stated(value),
            _ if value => hint_in_name(name).min(Hint::Doubtful),
            _ => Hint::None,
        };
        Self { solid: None, hint }
    }

    /// These marks together with others. A true property wins over a false one.
    pub fn join(self, other: Self) -> Self {
        Self { solid: self.solid.max(other.solid), hint: self.hint.max(other.hint) }
    }

    pub fn are_silent(self) -> bool {
        self.solid.is_none() && self.hint == Hint::None
    }

    pub fn is_solid(self) -> bool {
        self.solid == Some(true)
    }
}

/// The last word says what a thing is: a "stone wall" is a wall, and a "wall torch" may not be.
fn hint_in_name(name: &str) -> Hint {
    let words = words(name);
    let has_any = |listed: &[&str]| words.iter().any(|word| listed.contains(&word.as_str()));
    if has_any(&DENIALS) {
        Hint::None
    } else if words.last().is_some_and(|word| is_wall_word(word)) && !has_any(&QUALIFIERS) {
        Hint::NamedWall
    } else if has_any(&DOUBTFUL_WORDS) || words.iter().any(|word| is_wall_word(word) || word.ends_with("wall")) {
        Hint::Doubtful
    } else {
        Hint::None
    }
}

fn is_wall_word(word: &str) -> bool {
    WALL_WORDS.contains(&word) || WALL_STEMS.iter().any(|stem| word.starts_with(stem))
}

/// The words of a name that tell something, in lower case and in the singular.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for (before, letter) in [' '].into_iter().chain(name.chars()).zip(name.chars()) {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(letter.to_lowercase());
    }
    let all = spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !FILLERS.contains(word));
    let singular = all.map(|word| word.trim_end_matches("layer").trim_end_matches('s'));
    singular.filter(|word| !word.is_empty() && !FILLERS.contains(word)).map(String::from).collect()
}
