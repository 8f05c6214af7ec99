//! Pieces, and their goals.

use std::f64::consts::FRAC_PI_2;

use tickpath_model::grid::{Cell, Direction, Rect, Region, polygon};
use tickpath_model::world::PieceKind;

use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Ink, Look, Point, Sizing, Stamps, Stance, Stroke, middle};
use crate::scene::{Block, Scene};

/// The pieces take these in turn.
const INKS: [Ink; 8] = [Ink::Key3, Ink::Key2, Ink::Key4, Ink::Sight, Ink::Key1, Ink::Limit, Ink::Cost3, Ink::Treasure];
/// Between a piece and the edge of its cells, so that two neighbours are seen to be two.
const GAP: f64 = 0.06;

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let shows_ways = sketch.shows_ways();
    for (number, block) in scene.props.blocks.iter().enumerate() {
        let follows = Follows::Steps(scene.findings.picked);
        sketch.add_steady(Tier::Bodies, Anchor::Walk(block.at.clone()), follows, look(block));
        let text = if shows_ways { "piece at the end, and its way" } else { "piece" };
        sketch.explain(Ink::Key3, "▬", "named shapes", text);
        if only_axis(&block.piece.kind).is_some() {
            sketch.explain(Ink::Text, "◂▸", "arrowheads", "the only ways that a piece goes");
        }
        if shows_ways && block.has_moved() {
            way(block, sketch);
        }
        if block.colour == number {
            goal(block, sketch);
        }
    }
}

/// Its own, and one that can be read on that.
fn inks(block: &Block) -> [Ink; 2] {
    let ink = INKS[block.colour % INKS.len()];
    [ink, ink.lettering()]
}

/// East or south, if it goes only that way and back.
fn only_axis(kind: &PieceKind) -> Option<Direction> {
    match [Direction::East, Direction::South].map(|way| kind.ways.allow(way)) {
        [true, false] => Some(Direction::East),
        [false, true] => Some(Direction::South),
        _ => None,
    }
}

/// It is drawn about the middle of the top-left cell of its box.
fn look(block: &Block) -> Look {
    const TO_CORNER: Point = [-0.5, -0.5];
    const ARROWHEAD: [Point; 3] = [[0.39, 0.0], [0.27, 0.12], [0.27, -0.12]];
    let (kind, [ink, lettering]) = (&block.piece.kind, inks(block));
    let from_origin = |[x, y]: Point| [x + TO_CORNER[0], y + TO_CORNER[1]];
    let mut strokes: Vec<Stroke> = if kind.stride.is_none() && kind.shape.len() == 1 {
        vec![Stroke::disc(ink, 0.5 - GAP)]
    } else {
        let slab = |cells| Stroke::polygon(ink, rounded(cells)).at(TO_CORNER).scaled(Sizing::Cells);
        boxes(&kind.shape).into_iter().map(slab).collect()
    };
    let (heart, room) = heart(&kind.shape);
    strokes.push(label(lettering, &block.label, room - 0.3, 0.42).at(from_origin(heart)));
    for way in only_axis(kind).into_iter().flat_map(|way| [way.offset(), -way.offset()]) {
        let aside = |cell: Cell| Stance::from(heart).distance_to(middle(cell).into());
        let end = kind.shape.cells().max_by(|a, b| a.dot(way).cmp(&b.dot(way)).then(aside(*b).total_cmp(&aside(*a))));
        strokes.extend(end.map(|end| Stroke::pointing(lettering, way, &ARROWHEAD).at(from_origin(middle(end))).fine()));
    }
    Look { cells: Some((kind.shape.clone(), TO_CORNER)), ..Look::of(strokes).named(describe(block)) }
}

fn describe(block: &Block) -> String {
    let kind = &block.piece.kind;
    let axis = match only_axis(kind) {
        Some(Direction::East) => ", horizontal",
        Some(_) => ", vertical",
        None => "",
    };
    let reach = match kind.stride {
        None => ", slides".into(),
        Some(1) => String::new(),
        Some(cells) => format!(", up to {cells} cells at once"),
    };
    format!("piece {}{axis}{reach}", block.piece.name)
}

/// The beginning of a text, made small enough for a width.
fn label(ink: Ink, text: &str, width: f64, most_height: f64) -> Stroke {
    const MOST_LETTERS: usize = 8;
    /// As a part of its height.
    const LETTER_WIDTH: f64 = 0.75;
    const FEWEST_PIXELS: f64 = 5.0;
    let text: String = text.chars().take(MOST_LETTERS).collect();
    let height = most_height.min(width / (LETTER_WIDTH * text.chars().count() as f64));
    Stroke::label(ink, height, text).scaled(Sizing::Cells).shown_from(FEWEST_PIXELS / height)
}

fn as_box(shape: &Region) -> Option<Rect> {
    shape.bounds().filter(|&bounds| Region::from(bounds) == *shape)
}

/// Where a shape's name goes, and the width that there is for it: the middle of its box, or else of its longest row.
fn heart(shape: &Region) -> (Point, f64) {
    let longest = shape.runs().iter().max_by_key(|run| run.len());
    let row = longest.map(|run| Rect::between(Cell::new(run.from, run.y), Cell::new(run.to - 1, run.y)));
    let cells = as_box(shape).or(row).unwrap_or(Cell::default().into());
    (Stance::from(middle(cells.min)).toward(middle(cells.max).into(), 0.5).centre, cells.size().x.into())
}

/// Boxes that make up a shape, and overlap so that it stays whole when each is shrunk.
fn boxes(shape: &Region) -> Vec<Rect> {
    if let Some(whole) = as_box(shape) {
        return vec![whole];
    }
    let above_another = shape.intersection(&shape.shifted(Direction::North.offset()));
    let runs = shape.runs().iter().map(|run| (run, 0)).chain(above_another.runs().iter().map(|run| (run, 1)));
    runs.map(|(run, more)| Rect::between(Cell::new(run.from, run.y), Cell::new(run.to - 1, run.y + more))).collect()
}

/// The outline of a box of cells, less the gap and with round corners.
fn rounded(cells: Rect) -> Vec<Point> {
    const RADIUS: f64 = 0.16;
    const PIECES: u8 = 3;
    /// From each corner, clockwise from the top-left.
    const INWARDS: [Point; 4] = [[1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0], [1.0, -1.0]];
    let mut points = Vec::new();
    for (quarter, (corner, inwards)) in (0..).zip(polygon::corners(cells).into_iter().zip(INWARDS)) {
        let centre = [0, 1].map(|axis| corner[axis] + inwards[axis] * (GAP + RADIUS));
        let yaws = (0..=PIECES).map(|piece| -FRAC_PI_2 * (f64::from(quarter) + f64::from(piece) / f64::from(PIECES)));
        points.extend(yaws.map(|yaw| Stance { centre, yaw }.place([-RADIUS, 0.0])));
    }
    points
}

fn way(block: &Block, sketch: &mut Sketch) {
    let ([ink, _], ([right, down], _)) = (inks(block), heart(&block.piece.kind.shape));
    let heart_at = |at: &Cell| [f64::from(at.x) + right, f64::from(at.y) + down];
    sketch.put_line(Tier::Fixtures, ink, block.at.values.iter().map(heart_at), 0.12);
    sketch.put_at(Tier::Fixtures, heart_at(&block.piece.at), [Stroke::disc(ink, 0.24), Stroke::disc(Ink::Floor, 0.14)]);
}

/// Its edge, and a tag in its corner that no piece hides.
fn goal(block: &Block, sketch: &mut Sketch) {
    const IN_CORNER: Point = [-0.29, -0.29];
    let Some(cells) = &block.piece.kind.goal else { return };
    let [ink, _] = inks(block);
    let edge = Look::of([Stroke::outline(ink, 0.05)]).named(format!("goal of the piece {}", block.piece.name));
    sketch.put(Tier::Fixtures, cells, edge);
    let discs = [Stroke::disc(ink, 0.19), Stroke::disc(Ink::Floor, 0.14)].map(Stroke::fine);
    let tag = discs.into_iter().chain([label(Ink::Text, &block.label, 0.26, 0.22)]).map(|stroke| stroke.at(IN_CORNER));
    sketch.put(Tier::Goals, &cells.first().into_iter().collect(), Look::of(tag).stamped(Stamps::ALL));
    sketch.explain(Ink::Key3, "○", "tag and outline", "goal of the piece with that name");
}
