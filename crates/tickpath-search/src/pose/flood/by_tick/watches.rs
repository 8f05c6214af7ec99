//! Spots the targets as the wave reaches them, by looking at the words that they lie in.

use crate::pose::flood::awake_blocks::Block;
use crate::pose::leg::{Arrivals, Leg};
use crate::space::{BLOCK, Layout};
use tickpath_model::world::{NEVER, Pose};

/// The poses of a target that lie in one word.
#[derive(Clone, Copy)]
struct TargetWord {
    word: usize,
    bits: u64,
    facing: usize,
    target: usize,
}

pub(super) struct Watches {
    /// In the order of their words.
    all: Vec<TargetWord>,
    /// Those that are looked at after each beat.
    active: Vec<TargetWord>,
}

impl Watches {
    /// Watches the targets that are still to be found.
    pub fn new(leg: &Leg<'_>, arrivals: &Arrivals) -> Self {
        let layout = &leg.board.layout;
        let mut all = Vec::new();
        for (target, site) in leg.sites.iter().enumerate() {
            if arrivals.ticks[target] == NEVER {
                let (word, bits) = layout.locate(site.at);
                all.push(TargetWord { word, bits, facing: site.facing, target });
            }
        }
        let target = leg.sites.len();
        if arrivals.ticks[target] == NEVER {
            all.extend(leg.goal.words(layout).map(|(facing, word, bits)| TargetWord { word, bits, facing, target }));
        }
        all.sort_by_key(|watch| watch.word);
        Self { active: all.clone(), all }
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    /// Looks only at the watches on these blocks, until the next call.
    pub fn narrow_to(&mut self, blocks: &[Block]) {
        self.active.clear();
        for block in blocks {
            let first = self.all.partition_point(|watch| watch.word < block.word);
            self.active.extend(self.all[first..].iter().take_while(|watch| watch.word < block.word + BLOCK));
        }
    }

    /// Notes the targets that are in `reached`, which has a plane for each facing. Returns a pose of one, if any is.
    #[inline(always)]
    pub fn look(&mut self, reached: &[u64], layout: &Layout, ticks: u64, arrivals: &mut Arrivals) -> Option<Pose> {
        let hits = |watch: &TargetWord| reached[watch.facing * layout.len + watch.word] & watch.bits;
        let first = *self.active.iter().find(|watch| hits(watch) != 0)?;
        for watch in self.active.iter().filter(|watch| hits(watch) != 0) {
            arrivals.note(watch.target, ticks);
        }
        self.active.retain(|watch| arrivals.ticks[watch.target] == NEVER);
        Some(Pose { at: layout.cell(first.word, hits(&first).trailing_zeros() as usize), facing: first.facing })
    }
}
