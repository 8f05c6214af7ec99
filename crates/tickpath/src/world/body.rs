//! A body, compiled: its facings, and for each move the cells that it leaves, enters, keeps and sweeps.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use super::{Gait, moves};
use crate::error::{Result, error};
use crate::formats::drawing;
use crate::grid::{Cell, Direction, Region};
use crate::level::{self, caps};

/// The four facings, each a quarter turn clockwise from the one before.
pub(crate) const HEADINGS: [Direction; 4] = [Direction::East, Direction::South, Direction::West, Direction::North];

#[derive(Clone)]
pub(crate) struct Body {
    pub facings: Vec<Facing>,
    pub moves: Vec<Motion>,
    /// Whether the facings are the four compass points, and not the user's own.
    pub has_front: bool,
    gait: OnceLock<Arc<Gait>>,
}

#[derive(Clone, Debug)]
pub(crate) struct Facing {
    pub name: Arc<str>,
    pub shape: Region,
    /// The width and height of the shape's bounding box.
    pub size: Cell,
    pub avoid: Region,
}

/// A move from one facing. Its cells are offsets from the old `at`.
#[derive(Clone, Debug)]
pub(crate) struct Motion {
    pub name: Arc<str>,
    pub from: usize,
    pub to: usize,
    pub by: Cell,
    pub ticks: u64,
    pub left: Region,
    pub entered: Region,
    pub kept: Region,
    pub swept: Region,
    /// The way that a door must point to be left by this move. With none, no door can be.
    pub heading: Option<Direction>,
    /// What a turn is about, in half cells from the middle of the old `at`.
    #[cfg_attr(not(feature = "render"), expect(dead_code))]
    pub pivot: Option<Cell>,
}

impl Facing {
    fn new(name: &str, shape: Region) -> Self {
        let size = shape.bounds().map_or_else(Cell::default, |bounds| bounds.size());
        Self { name: name.into(), shape, size, avoid: Region::default() }
    }

    /// The middle of the bounding box, in half cells from the middle of `at`.
    pub fn centre(&self) -> Cell {
        self.size - Cell::new(1, 1)
    }
}

impl Motion {
    pub fn new(
        name: &str,
        facings: &[Facing],
        (from, to): (usize, usize),
        by: Cell,
        ticks: u64,
        clear: &Region,
    ) -> Self {
        let (before, after) = (&facings[from].shape, facings[to].shape.shifted(by));
        Self {
            name: name.into(),
            from,
            to,
            by,
            ticks,
            left: before.without(&after),
            entered: after.without(before),
            kept: after.intersection(before),
            swept: clear.without(before).without(&after),
            heading: Direction::of(by).filter(|_| from == to),
            pivot: None,
        }
    }

    /// All four sets of cells.
    pub fn footprint(&self) -> Region {
        [&self.left, &self.entered, &self.kept, &self.swept].into_iter().flat_map(Region::runs).copied().collect()
    }
}

/// A table and a drawn shape, with the body that they gave.
type Compiled = (level::Body, Option<Region>, Arc<Body>);

thread_local! {
    /// The last body compiled here. A run of levels usually shares one, and it costs more than a small search.
    static LAST: RefCell<Option<Compiled>> = const { RefCell::new(None) };
}

impl Body {
    /// Compiles a body. `drawn` is its east-facing shape, should the table not give one.
    pub(super) fn compile(spec: &level::Body, drawn: Option<Region>) -> Result<Arc<Self>> {
        let cached = LAST.with_borrow(|last| {
            last.as_ref().filter(|last| (&last.0, &last.1) == (spec, &drawn)).map(|last| last.2.clone())
        });
        if let Some(body) = cached {
            return Ok(body);
        }
        let has_front = spec.facings.is_empty();
        let facings = if has_front { four_facings(spec, drawn.as_ref())? } else { own_facings(spec)? };
        let moves = moves::all(spec, &facings)?;
        let body = Arc::new(Self { facings, moves, has_front, gait: OnceLock::new() });
        LAST.set(Some((spec.clone(), drawn, body.clone())));
        Ok(body)
    }

    /// One cell that steps four ways.
    pub fn point() -> Arc<Self> {
        let facings = vec![Facing::new("east", Cell::default().into())];
        let step = |way: Direction| Motion::new(way.name(), &facings, (0, 0), way.offset(), 1, &Region::default());
        Arc::new(Self { moves: Direction::ALL.map(step).into(), facings, has_front: false, gait: OnceLock::new() })
    }

    pub(super) fn set_avoid(self: &mut Arc<Self>, facing: usize, avoid: Region) {
        let body = Arc::make_mut(self);
        body.facings[facing].avoid = avoid;
        body.gait.take();
    }

    pub fn facing_named(&self, name: &str) -> Result<usize> {
        facing_named(&self.facings, name)
    }

    /// The body as the engines see it. A facing that the goal names is kept apart from its like.
    pub fn gait(&self, goal_facing: Option<usize>) -> Arc<Gait> {
        match goal_facing {
            None => self.gait.get_or_init(|| Arc::new(Gait::new(self, None))).clone(),
            Some(_) => Arc::new(Gait::new(self, goal_facing)),
        }
    }

    /// As in "the 3x2 body".
    pub fn description(&self) -> String {
        let Facing { size, shape, .. } = &self.facings[0];
        match shape.len() {
            _ if !self.has_front => "body".into(),
            cells if cells == (size.x * size.y) as u64 => format!("{}x{} body", size.x, size.y),
            cells => format!("{cells}-cell body"),
        }
    }
}

pub(super) fn facing_named(facings: &[Facing], name: &str) -> Result<usize> {
    let found = facings.iter().position(|facing| *facing.name == *name);
    found.ok_or_else(|| {
        error!("the body has no facing named {name:?}").suggest(name, facings.iter().map(|facing| &*facing.name))
    })
}

fn four_facings(spec: &level::Body, drawn: Option<&Region>) -> Result<Vec<Facing>> {
    let mut shape = match &spec.shape {
        Some(text) => drawing::shape(text).map_err(|error| error.at_key("body.shape"))?,
        None => drawn.cloned().unwrap_or_else(|| Cell::default().into()),
    };
    let turn = |heading: Direction| {
        let next = shape.turned().cornered().0;
        Facing::new(heading.name(), std::mem::replace(&mut shape, next))
    };
    Ok(HEADINGS.map(turn).into())
}

fn own_facings(spec: &level::Body) -> Result<Vec<Facing>> {
    caps::count(spec.facings.len() as u64, caps::FACINGS, "facings").map_err(|error| error.at_key("body.facing"))?;
    let keys = [
        ("shape", spec.shape.is_some()),
        ("step", spec.step.is_some()),
        ("forward", spec.forward.is_some()),
        ("backward", spec.backward.is_some()),
        ("sideways", spec.sideways.is_some()),
        ("diagonal", spec.diagonal.is_some()),
        ("cut_corners", spec.cut_corners.is_some()),
        ("turn", spec.turn.is_some()),
        ("pivot", spec.pivot.is_some()),
        ("clearance", spec.clearance.is_some()),
    ];
    if let Some((key, _)) = keys.iter().find(|(_, given)| *given) {
        let error = error!("a body with its own facings takes no `{key}`").at_key(format!("body.{key}"));
        return Err(error.with_help("it has only the shapes of [[body.facing]] and the moves of [[body.move]]"));
    }
    let mut facings: Vec<Facing> = Vec::new();
    for (i, own) in spec.facings.iter().enumerate() {
        if facings.iter().any(|facing| *facing.name == own.name) {
            return Err(error!("two facings are named {:?}", own.name).at_key(format!("body.facing[{i}].name")));
        }
        let shape = drawing::shape(&own.shape).map_err(|error| error.at_key(format!("body.facing[{i}].shape")))?;
        facings.push(Facing::new(&own.name, shape));
    }
    Ok(facings)
}
