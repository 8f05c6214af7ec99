//! One robot's best path through the window, which may run over that of one other robot.

use fastrand::Rng;

use super::aim::{MOST_LOSS, Step};
use super::window::{NOBODY, Robot, Window};

const NO_NODE: u16 = u16::MAX;
const BUCKETS: usize = MOST_LOSS as usize + 1;
const WORD: usize = u64::BITS as usize;
/// The table of states that have been seen. One that is overwritten is merely searched again.
const SEEN_BITS: u32 = 11;
const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;

#[derive(Clone, Copy)]
struct Node {
    step: Step,
    parent: u16,
    /// The next in its bucket.
    next: u16,
    victim: Robot,
    tick: u8,
}

impl Node {
    #[inline(always)]
    fn key(&self) -> u64 {
        let [a, b, c, d] = self.step.pose.to_le_bytes();
        u64::from_le_bytes([a, b, c, d, self.tick, self.step.stage.stop, self.step.stage.worked, 0])
    }
}

pub(super) struct Request<'a> {
    pub robot: usize,
    /// Its path stays as it is up to this tick.
    pub after: usize,
    pub most_loss: u32,
    /// It may run over no robot before this tick.
    pub first_push: usize,
    /// Nor any whose stamp is this one.
    pub stamps: &'a [u64],
    pub stamp: u64,
}

pub(super) struct Search {
    nodes: Vec<Node>,
    /// A stack of nodes for each loss, so that of equal ones the deepest comes first.
    tops: [u16; BUCKETS],
    is_filled: [u64; BUCKETS / WORD],
    seen: Vec<(u64, u64)>,
    /// It tells the searches apart, and draws the toll for each victim.
    salt: u64,
    most_toll: u32,
    most_states: usize,
}

impl Search {
    pub fn new(most_toll: u32, most_states: usize) -> Self {
        let (tops, seen) = ([NO_NODE; BUCKETS], vec![(0, 0); 1 << SEEN_BITS]);
        Self { nodes: Vec::new(), tops, is_filled: Default::default(), seen, salt: 0, most_toll, most_states }
    }

    /// Finds the last node of a path.
    pub fn run(&mut self, window: &Window<'_>, request: &Request<'_>, random: &mut Rng) -> Option<usize> {
        self.nodes.clear();
        self.is_filled.fill(0);
        self.salt = random.u64(..) | 1;
        let step = window.path(request.robot)[request.after];
        self.push(Node { step, parent: NO_NODE, next: NO_NODE, victim: NOBODY, tick: request.after as u8 }, 0);
        let mut states = 0;
        while states < self.most_states && self.nodes.len() < usize::from(NO_NODE / 2) {
            let (number, loss) = self.pop()?;
            if usize::from(self.nodes[number].tick) == window.ticks {
                return Some(number);
            }
            let key = self.nodes[number].key();
            let slot = &mut self.seen[(key.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SEEN_BITS)) as usize];
            if std::mem::replace(slot, (key, self.salt)) != (key, self.salt) {
                states += 1;
                self.expand(number, loss, window, request, self.salt.rotate_right(states as u32) & 1 == 0);
            }
        }
        None
    }

    pub fn victim(&self, last: usize) -> Option<usize> {
        Some(self.nodes[last].victim).filter(|&victim| victim != NOBODY).map(usize::from)
    }

    pub fn write(&self, last: usize, path: &mut [Step]) {
        let mut node = &self.nodes[last];
        while node.parent != NO_NODE {
            path[usize::from(node.tick)] = node.step;
            node = &self.nodes[usize::from(node.parent)];
        }
    }

    #[inline(always)]
    fn push(&mut self, node: Node, loss: u32) {
        let (bucket, bit) = (loss as usize, 1 << (loss as usize % WORD));
        let next = if self.is_filled[bucket / WORD] & bit == 0 { NO_NODE } else { self.tops[bucket] };
        self.is_filled[bucket / WORD] |= bit;
        self.tops[bucket] = self.nodes.len() as u16;
        self.nodes.push(Node { next, ..node });
    }

    #[inline(always)]
    fn pop(&mut self) -> Option<(usize, u32)> {
        let (word, bits) = self.is_filled.iter_mut().enumerate().find(|(_, bits)| **bits != 0)?;
        let bucket = word * WORD + bits.trailing_zeros() as usize;
        let number = usize::from(self.tops[bucket]);
        self.tops[bucket] = self.nodes[number].next;
        if self.tops[bucket] == NO_NODE {
            *bits &= *bits - 1;
        }
        Some((number, bucket as u32))
    }

    /// The order of the moves decides between equal paths.
    #[inline(always)]
    fn expand(&mut self, number: usize, loss: u32, window: &Window<'_>, request: &Request<'_>, is_reversed: bool) {
        let (from, aim) = (self.nodes[number].step, &window.aims[request.robot]);
        let mut links = window.floor.moves.of(from.pose);
        while let Some(link) = if is_reversed { links.next_back() } else { links.next() }
            && from.stage.worked == 0
        {
            self.offer(number, loss, aim.after_move(from, link), window, request);
        }
        self.offer(number, loss, aim.after_wait(from, window.cost_of_a_wait), window, request);
    }

    #[inline(always)]
    fn offer(&mut self, parent: usize, loss: u32, step: Step, window: &Window<'_>, request: &Request<'_>) {
        let (mut loss, most_loss) = (loss + u32::from(step.loss), request.most_loss.min(MOST_LOSS));
        if loss > most_loss {
            return;
        }
        let Node { step: from, mut victim, tick, .. } = self.nodes[parent];
        let [here, there] = [from.pose, step.pose].map(|pose| window.floor.cell_number(pose));
        let begins = usize::from(tick);
        let ahead = if here == there { NOBODY } else { window.holder(there, begins) };
        let trades_places = ahead == window.holder(here, begins + 1);
        for other in [window.holder(there, begins + 1), if trades_places { ahead } else { NOBODY }] {
            if other == NOBODY || other == victim {
                continue;
            }
            if victim != NOBODY || begins < request.first_push || request.stamps[usize::from(other)] == request.stamp {
                return;
            }
            victim = other;
            loss += self.toll(other);
        }
        let is_blocked = begins == request.after && ahead != NOBODY && !can_make_way(window, ahead, begins, here);
        if loss <= most_loss && !is_blocked {
            self.push(Node { step, parent: parent as u16, next: NO_NODE, victim, tick: tick + 1 }, loss);
        }
    }

    /// A guess at what a victim will lose. It differs from search to search, so that all of them get tried.
    #[inline(always)]
    fn toll(&self, victim: Robot) -> u32 {
        let draw = (u64::from(victim) + 1).wrapping_mul(self.salt) >> u32::BITS;
        1 + ((draw * u64::from(self.most_toll)) >> u32::BITS) as u32
    }
}

/// Whether a robot could be off its cell a tick later, for one that comes from another.
fn can_make_way(window: &Window<'_>, robot: Robot, tick: usize, comes_from: usize) -> bool {
    let (floor, pose) = (window.floor, window.path(robot.into())[tick].pose);
    floor.moves.of(pose).any(|link| ![floor.cell_number(pose), comes_from].contains(&floor.cell_number(link.pose())))
}
