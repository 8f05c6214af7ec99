//! Floor costs for a body that only steps four ways: Dijkstra's search over tiles of 16x16 places.
//!
//! A row of a tile is one vector of times. A **visit** lowers each time to that of a neighbour plus the place's cost,
//! row by row, until nothing changes. Then it offers the times along its edges to the tiles beside it. Tiles are visited
//! in order of the earliest offer that they have not yet followed, so most need only two or three visits.
//!
//! ```text
//!     done  done  open  .          Once the search has passed all of a tile's times, they are final. It is closed,
//!     done  open  open  .          and only three bits are kept for each place: that it was reached, and by which step.
//!     open  open  .     .          A tile that is entered again is opened with those places as walls.
//! ```
//!
//! An open tile counts time from its opening, in 16 bits. If that does not suffice, the search gives up.
//!
//! `tile` is the kernel, `floor` reads the costs and keeps what closed tiles leave, and `search` is the loop.

mod floor;
mod search;
mod tile;

pub(crate) use search::Tiles;
