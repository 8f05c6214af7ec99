//! The colours. `page/style/inks.css` has them under the same names, for a light and a dark page.

use serde::Serialize;

/// Chosen from Okabe and Ito's colours, which colour-blind readers can tell apart. Each kind has its own shape too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ink {
    Floor,
    Cost1,
    Cost2,
    Cost3,
    Wall,
    Grid,
    Text,
    Faint,
    Body,
    Trail,
    Swept,
    Goal,
    Treasure,
    Guard,
    Sight,
    Gate,
    Key1,
    Key2,
    Key3,
    Key4,
    Limit,
    Lane,
    /// Text on a bright colour, which stays dark on a dark page.
    Letter,
    /// That of the mark's mover, or the body's while that is picked out.
    Own,
}

/// In the order of [`Ink`]. The last two inks stand for others.
pub const COLOURS: [u32; 22] = [
    0xffffff, 0xf3ecdc, 0xe5d7b8, 0xd1bd92, 0x39404d, 0xd8dde5, 0x1b1f27, 0x8a93a3, 0x0072b2, 0x56b4e9, 0xcfe8fa,
    0x009e73, 0xf5c32c, 0xd55e00, 0xf0c0a0, 0x6b4fa0, 0xe69f00, 0xcc79a7, 0x6fcfb4, 0xb0b84a, 0xeeb0c4, 0x5f7f78,
];

impl Ink {
    /// After so many groups, their colours repeat.
    pub const GROUPS: usize = 4;

    /// The colour of things that belong together.
    pub fn of_group(group: usize) -> Self {
        const INKS: [Ink; Ink::GROUPS] = [Ink::Key1, Ink::Key2, Ink::Key3, Ink::Key4];
        INKS[group % INKS.len()]
    }

    /// An ink that can be read on this one, on a light page and on a dark one.
    pub fn lettering(self) -> Self {
        match self {
            // These are dark on a dark page.
            Self::Cost3 | Self::Limit | Self::Sight => Self::Text,
            _ => Self::Letter,
        }
    }
}
