//! Seeded maps.

use std::fmt;

use fastrand::Rng;
use tickpath::{Field, Level, Limits};

pub type Xy = (i32, i32);

const MOST_SEEDS: u64 = 100;

/// A square of floor and walls.
pub struct Map {
    /// In cells.
    pub side: usize,
    /// 1 for each wall, in reading order.
    pub walls: Vec<u8>,
}

impl Map {
    fn random(random: &mut Rng, side: usize, percent: u8) -> Self {
        Self { side, walls: (0..side * side).map(|_| u8::from(random.u8(..100) < percent)).collect() }
    }

    /// Random walls, with room to start and to end in two corners.
    pub fn trackless(side: usize, percent: u8) -> Self {
        Self::with_clear_corners(1, side, percent)
    }

    /// The same, on the first seed for which `ticks` finds a way. None is planted.
    pub fn passable(side: usize, percent: u8, ticks: fn(&Self) -> Option<u64>) -> Self {
        let mut maps = (1..=MOST_SEEDS).map(|seed| Self::with_clear_corners(seed, side, percent));
        maps.find(|map| ticks(map).is_some()).expect("some seed leaves a way")
    }

    /// Random walls, and none in two corners.
    pub fn with_clear_corners(seed: u64, side: usize, percent: u8) -> Self {
        let mut map = Self::random(&mut Rng::with_seed(seed), side, percent);
        [0..8, side - 8..side].into_iter().for_each(|corner| map.clear(corner.clone(), corner));
        map
    }

    /// Random walls, and a free staircase three cells wide between two corners, so that there is a way.
    pub fn scattered(side: usize, percent: u8) -> Self {
        let mut random = Rng::with_seed(1);
        let mut map = Self::random(&mut random, side, percent);
        let (mut x, mut y) = (0, 0);
        while x.max(y) + 3 <= side {
            map.clear(x..x + 3, y..y + 3);
            (x, y) = if y + 3 == side || x + 3 < side && random.bool() { (x + 1, y) } else { (x, y + 1) };
        }
        map
    }

    /// A perfect maze of passages so wide, in which some percent of the other walls are then opened to make loops.
    pub fn corridors(side: usize, width: usize, loops: u8) -> Self {
        Self::seeded_corridors(1, side, width, loops)
    }

    /// The same for any seed.
    pub fn seeded_corridors(seed: u64, side: usize, width: usize, loops: u8) -> Self {
        let mut random = Rng::with_seed(seed);
        let mut map = Self { side, walls: vec![1; side * side] };
        let rooms = (side + 1) / (width + 1);
        // Along one axis, the cells of two rooms and of the wall between them. The last room takes what is left over.
        let span = |a: usize, b: usize| {
            let end = if a.max(b) + 1 == rooms { side } else { a.max(b) * (width + 1) + width };
            a.min(b) * (width + 1)..end
        };
        let mut path = vec![(0_usize, 0_usize)];
        let mut seen = vec![false; rooms * rooms];
        while let Some(&(x, y)) = path.last() {
            seen[y * rooms + x] = true;
            let ways = [(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))];
            let ways: Vec<_> =
                ways.into_iter().filter(|&(x, y)| x < rooms && y < rooms && !seen[y * rooms + x]).collect();
            let Some(next) = random.choice(ways) else {
                path.pop();
                continue;
            };
            map.clear(span(x, next.0), span(y, next.1));
            path.push(next);
        }
        for (a, b) in (1..rooms).flat_map(|a| (0..rooms).map(move |b| (a, b))).filter(|_| random.u8(..100) < loops) {
            let (across, along) = (span(a - 1, a), span(b, b).start..span(b, b).start + width.min(2));
            if (a + b) % 2 == 0 { map.clear(across, along) } else { map.clear(along, across) }
        }
        map
    }

    fn clear(&mut self, columns: std::ops::Range<usize>, rows: std::ops::Range<usize>) {
        rows.for_each(|y| self.walls[y * self.side..][columns.clone()].fill(0));
    }

    #[inline]
    /// Whether a cell is floor of the map.
    pub fn is_free(&self, (x, y): Xy) -> bool {
        (x as usize) < self.side && (y as usize) < self.side && self.walls[y as usize * self.side + x as usize] == 0
    }

    /// The map alone.
    pub fn level(&self) -> Level {
        Level::from_grid(self.side, &self.walls, None).expect("a square map")
    }

    /// The steps from a free cell to every other.
    pub fn field(&self, from: Xy) -> Field {
        let planner = self.level().planner().expect("a valid level");
        planner.field_of(&[tickpath::Trip::from(from)], &Limits::new()).expect("a free cell")
    }

    /// Random pairs of cells that the corner leads to.
    pub fn connected_pairs(&self, count: usize) -> Vec<(Xy, Xy)> {
        let field = self.field((0, 0));
        let (mut random, side) = (Rng::with_seed(2), self.side as i32);
        let mut cells = std::iter::repeat_with(|| (random.i32(0..side), random.i32(0..side)))
            .filter(|&cell| field.ticks(cell).is_some());
        std::iter::from_fn(|| cells.next().zip(cells.next())).take(count).collect()
    }
}

/// Floor costs from 1 to 9, the same within each square of `patch` cells a side.
pub fn costs(side: usize, patch: usize) -> Vec<u32> {
    const SEED: u64 = 4;
    const COSTS: std::ops::RangeInclusive<u32> = 1..=9;
    let mut random = Rng::with_seed(SEED);
    let patches_in_a_row = side.div_ceil(patch);
    let of_patches: Vec<u32> = (0..patches_in_a_row.pow(2)).map(|_| random.u32(COSTS)).collect();
    let cost_of = |cell: usize| {
        let (x, y) = (cell % side, cell / side);
        of_patches[y / patch * patches_in_a_row + x / patch]
    };
    (0..side * side).map(cost_of).collect()
}

/// A drawing with 26 keys. Each lock is further from the start than its key, so that it can be solved.
pub fn key_maze(loops: u8) -> String {
    let (map, mut random) = (Map::corridors(81, 1, loops), Rng::with_seed(3));
    let field = map.field((40, 40));
    let mut symbols: Vec<u8> = map.walls.iter().map(|&wall| b".#"[usize::from(wall)]).collect();
    symbols[40 * 81 + 40] = b'@';
    let mut free: Vec<(u64, usize)> =
        field.iter().zip(0..).filter_map(|(ticks, i)| Some((ticks.filter(|&ticks| ticks > 0)?, i))).collect();
    random.shuffle(&mut free);
    for (pair, key) in free.chunks(2).zip(b'a'..=b'z') {
        (symbols[pair[0].min(pair[1]).1], symbols[pair[0].max(pair[1]).1]) = (key, key.to_ascii_uppercase());
    }
    symbols.chunks(81).map(|row| String::from_utf8_lossy(row) + "\n").collect()
}

pub struct DoorMaze {
    pub side: usize,
    /// Quarter turns from north.
    pub doors: Vec<u8>,
    /// For each cell, the bit of its treasure.
    pub treasures: Vec<u32>,
}

impl DoorMaze {
    pub fn new(side: usize, count: usize) -> Self {
        let mut random = Rng::with_seed(1);
        let mut treasures = vec![0; side * side];
        for (number, cell) in random.choose_multiple(1..side * side - 1, count).into_iter().enumerate() {
            treasures[cell] = 1 << number;
        }
        Self { side, doors: (0..side * side).map(|_| random.u8(..4)).collect(), treasures }
    }
}

/// As the judge gives it.
impl fmt::Display for DoorMaze {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{0} {0}", self.side)?;
        for row in self.doors.chunks(self.side) {
            writeln!(f, "{}", row.iter().map(|&door| char::from(b"NESW"[usize::from(door)])).collect::<String>())?;
        }
        let cells: Vec<usize> = (0..self.treasures.len()).filter(|&cell| self.treasures[cell] != 0).collect();
        writeln!(f, "{}", cells.len())?;
        cells.iter().try_for_each(|cell| writeln!(f, "{} {}", cell / self.side + 1, cell % self.side + 1))
    }
}
