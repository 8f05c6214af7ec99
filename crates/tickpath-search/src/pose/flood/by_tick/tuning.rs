//! The numbers that tune the wave.

/// The wave, with its tuning.
pub(crate) struct Wave {
    /// The longest move, and the longest period of the doors.
    pub most_beats: u64,
    /// A round has enough beats to make about so many moves, from `shortest_round` to `longest_round`.
    pub moves_in_a_round: u64,
    pub shortest_round: u64,
    pub longest_round: u64,
    /// Up to so many words of targets are all looked at after each beat.
    pub few_watches: usize,
}
