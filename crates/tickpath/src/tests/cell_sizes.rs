//! A map and its masks on cells of another size, against a test of every cell with every pixel in whole millimetres.

use std::collections::BTreeMap;
use std::sync::Arc;

use fastrand::Rng;
use tickpath_model::grid::{BitGrid, Cell, Frame, Mask, Region};
use tickpath_model::level::{Body, Level, Sheet, SpeedMask, Units};
use tickpath_model::world::{Bodies, Built, Purpose};

const SEEDS: u64 = 200;
const MILLIMETRES_IN_A_METRE: f64 = 1000.0;
const SIDES: [i32; 9] = [20, 25, 30, 35, 50, 70, 100, 150, 210];
/// Rows of more than one word, and few enough of them for the naive test.
const LARGEST: Cell = Cell::new(80, 8);
const ORIGIN: [i32; 2] = [-12_200, 7_300];
const FARTHEST_SHIFT: i32 = 20;
const SHIFT_STEP: i32 = 5;
const MOST_SCATTERED: usize = 12;

/// A grid, in millimetres from the map's origin.
#[derive(Clone, Copy)]
struct Lying {
    corner: [i32; 2],
    side: i32,
    size: Cell,
}

impl Lying {
    fn random(rng: &mut Rng, corner: [i32; 2]) -> Self {
        let size = Cell::new(rng.i32(1..=LARGEST.x), rng.i32(1..=LARGEST.y));
        Self { corner, side: rng.choice(SIDES).unwrap(), size }
    }

    fn frame(self, is_single: bool) -> Frame {
        let metres = |millimetres: i32| f64::from(millimetres) / MILLIMETRES_IN_A_METRE;
        let resolution = if is_single { (metres(self.side) as f32).into() } else { metres(self.side) };
        let [x, y] = [0, 1].map(|axis| metres(ORIGIN[axis] + self.corner[axis]));
        Frame { resolution, origin: [x, y, 0.0], rows: self.size.y.into() }
    }

    fn corner_of(self, cell: Cell) -> [i32; 2] {
        [self.corner[0] + cell.x * self.side, self.corner[1] + (self.size.y - 1 - cell.y) * self.side]
    }

    fn meets(self, cell: Cell, other: Self, pixels: &Region) -> bool {
        let own = self.corner_of(cell);
        let overlaps =
            |theirs: [i32; 2]| (0..2).all(|i| own[i] < theirs[i] + other.side && theirs[i] < own[i] + self.side);
        pixels.cells().any(|pixel| overlaps(other.corner_of(pixel)))
    }

    fn scattered(self, rng: &mut Rng) -> Region {
        let count = rng.usize(1..=MOST_SCATTERED);
        (0..count).map(|_| Cell::new(rng.i32(0..self.size.x), rng.i32(0..self.size.y))).collect()
    }

    fn cells(self, is_wanted: impl Fn(Cell) -> bool) -> Region {
        let (width, height) = (self.size.x as usize, self.size.y as usize);
        BitGrid::from_fn(width, height, |x, y| is_wanted(Cell::new(x as i32, y as i32))).runs().collect()
    }
}

#[test]
fn a_cell_of_any_size_takes_all_that_it_overlaps() {
    let mut compared = 0;
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let map = Lying::random(rng, [0, 0]);
        let side = rng.choice(SIDES).unwrap();
        if side == map.side {
            continue;
        }
        let walls = map.scattered(rng);
        let unknown = map.scattered(rng).without(&walls);
        let shift = [(); 2].map(|()| rng.i32(-FARTHEST_SHIFT..=FARTHEST_SHIFT) * SHIFT_STEP);
        let mask = Lying::random(rng, shift);
        let [kept_out, slow, slower] = [(); 3].map(|()| mask.scattered(rng));

        let extent = [map.size.x, map.size.y].map(|pixels| pixels * map.side);
        let [columns, rows] = extent.map(|length| (length + side - 1) / side);
        let grid = Lying { corner: [0, 0], side, size: Cell::new(columns, rows) };
        let under = |pixels: &Region| grid.cells(|cell| grid.meets(cell, mask, pixels));
        let mut speeds = BTreeMap::from([(30, under(&slow)), (60, under(&slower))]);
        speeds.retain(|_, cells| !cells.is_empty());

        let mut floor = BitGrid::full(map.size.x as usize, map.size.y as usize);
        floor.fill(&walls.union(&unknown), false);
        let mask_frame = mask.frame(rng.bool());
        let pixels = |by_value| Some(Arc::new(Mask { frame: mask_frame, size: mask.size, by_value }));
        let sheet = Sheet {
            frame: Some(map.frame(rng.bool())),
            unknown: unknown.clone(),
            keepout_pixels: pixels([(100, kept_out.clone())].into()),
            speed_pixels: pixels([(30, slow), (60, slower)].into()),
            // A mask that limits nothing is refused.
            speeds: (!speeds.is_empty()).then(|| (SpeedMask::new("mask"), BTreeMap::new())),
            ..floor.into()
        };
        let mut level = Level::on(sheet.into());
        level.spec.units = Some(Units::new().cell(format!("{side}mm")));
        level.spec.body = Body::new().step_speed("1m/s");
        let built = Built::new(&level, Purpose::Describing);
        if extent.iter().any(|&length| length < side) {
            assert!(built.is_err_and(|error| error.message().contains("does not fit")), "seed {seed}");
            continue;
        }
        let built = built.unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let Bodies::One(world) = &built.bodies else { panic!("it has no agents") };
        let laid = &world.terrain.sheet;

        let is_inside = |cell| grid.corner_of(cell).iter().zip(extent).all(|(corner, length)| corner + side <= length);
        let clear = grid.cells(|cell| is_inside(cell) && !grid.meets(cell, map, &walls));
        let unseen = grid.cells(|cell| grid.meets(cell, map, &unknown));
        assert_eq!(laid.floor.size(), grid.size, "seed {seed}");
        assert_eq!(laid.floor.runs().collect::<Region>(), clear.without(&unseen), "seed {seed}");
        assert_eq!(laid.unknown, clear.intersection(&unseen), "seed {seed}");
        assert_eq!(laid.keepout, under(&kept_out), "seed {seed}");
        assert_eq!(laid.speeds.clone().map(|(_, cells)| cells).unwrap_or_default(), speeds, "seed {seed}");
        compared += 1;
    }
    assert!(compared > SEEDS / 2);
}
