//! The whole route as one SVG picture.

use std::collections::BTreeMap;
use std::io::{self, Write};

use tickpath_model::grid::{Cell, Rect, Region, Run, polygon};
use tickpath_model::meter;

use super::figures::{Figure, Figures};
use super::words::{escaped, wrapped};
use crate::list::{Anchor, COLOURS, DisplayList, Ink, Point, Underlay};

/// Those of the `svg` element that are the same in every still.
pub const ATTRIBUTES: &str = r#"role="img" font-family="Helvetica, Arial, sans-serif" font-size="13""#;
const HALO: &str = r##" stroke="#fff" stroke-width="4" paint-order="stroke""##;
const WIDEST: f64 = 960.0;
const NARROWEST: f64 = 420.0;
const MARGIN: f64 = 16.0;
const LINE: f64 = 19.0;
/// The ground of a larger map is sampled, to keep the file small.
const MOST_SAMPLES: i32 = 1000;
const LARGEST_CELL: f64 = 44.0;
/// A smaller cell has no line round it.
const SMALLEST_LINED_CELL: f64 = 8.0;
const LETTER_WIDTH: f64 = 7.0;
const MOST_TITLE_LINES: usize = 3;

pub fn colour(ink: Ink) -> String {
    format!("#{:06x}", COLOURS[ink as usize])
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

/// The side of a cell.
pub fn pixels(ground: &Underlay) -> f64 {
    (WIDEST / f64::from(ground.size().chebyshev())).min(LARGEST_CELL)
}

pub fn write(svg: &mut impl Write, list: &DisplayList<'_>) -> io::Result<()> {
    let (size, pixels) = (list.ground.size(), pixels(list.ground));
    let text_width = (f64::from(size.x) * pixels).max(NARROWEST);
    let letters = (text_width / LETTER_WIDTH) as usize;
    let mut title = wrapped(list.title, letters * 5 / 6);
    title.truncate(MOST_TITLE_LINES);
    let verdict = wrapped(list.verdict, letters);
    let legend = wrapped(&legend(list), letters);
    let verdict_top = MARGIN + LINE * title.len() as f64;
    let map_top = verdict_top + LINE * verdict.len() as f64 + 6.0;
    let legend_top = map_top + f64::from(size.y) * pixels + 10.0;
    let width = (text_width + 2.0 * MARGIN).ceil();
    let height = (legend_top + LINE * legend.len() as f64 + MARGIN).ceil();

    let extent = format!(r#"width="{width}" height="{height}" viewBox="0 0 {width} {height}""#);
    writeln!(svg, r#"<svg xmlns="http://www.w3.org/2000/svg" {extent} {ATTRIBUTES}>"#)?;
    writeln!(svg, "<title>{}</title>", escaped(list.verdict))?;
    writeln!(svg, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
    write_lines(svg, &title, MARGIN, r#" font-weight="bold" font-size="15""#)?;
    write_lines(svg, &verdict, verdict_top, "")?;
    write_lines(svg, &legend, legend_top, r#" fill-opacity=".7""#)?;
    let style = r#"stroke-linecap="round" stroke-linejoin="round" text-anchor="middle""#;
    writeln!(svg, r#"<g transform="translate({MARGIN} {map_top}) scale({pixels})" {style}>"#)?;
    for alike in figures(list, pixels)?.all.chunk_by(are_alike_lines) {
        write_figures(svg, alike)?;
    }
    writeln!(svg, "</g>\n</svg>")
}

fn write_lines(svg: &mut impl Write, lines: &[String], top: f64, style: &str) -> io::Result<()> {
    const BASELINE: f64 = 13.0;
    let fill = colour(Ink::Text);
    for (number, line) in (0..).zip(lines) {
        let y = rounded(top + BASELINE + LINE * f64::from(number));
        writeln!(svg, r#"<text x="{MARGIN}" y="{y}" fill="{fill}"{style}>{}</text>"#, escaped(line))?;
    }
    Ok(())
}

/// The notes, and what the symbols mean. No meaning is broken across lines.
fn legend(list: &DisplayList<'_>) -> String {
    let meanings = list.legend.iter().map(|meaning| format!("{}: {}", meaning.appearance, meaning.text));
    let unbroken = meanings.map(|meaning| meaning.replace(' ', "\u{a0}"));
    list.notes.iter().cloned().chain(unbroken).collect::<Vec<_>>().join("\u{a0}· ")
}

fn figures<'a>(list: &'a DisplayList<'a>, pixels: f64) -> io::Result<Figures<'a>> {
    let mut figures = Figures::new(list, pixels);
    let mut ground = cells_by_ink(list.ground)?;
    let walls = ground.remove(&Ink::Wall).unwrap_or_default();
    ground.into_iter().try_for_each(|(ink, cells)| figures.add(ink, Figure::Cells(cells)))?;
    figures.add_hatches()?;
    let size = list.ground.size();
    if pixels >= SMALLEST_LINED_CELL {
        let columns = (1..size.x).map(|x| [[x, 0], [x, size.y]]);
        let rows = (1..size.y).map(|y| [[0, y], [size.x, y]]);
        for ends in columns.chain(rows) {
            figures.add(Ink::Grid, Figure::Line(ends.map(|end| end.map(f64::from)).into(), 1.0 / pixels))?;
        }
    }
    figures.add(Ink::Wall, Figure::Cells(walls))?;
    let corners = polygon::corners(Rect::of_size(size));
    figures.add(Ink::Wall, Figure::Line([&corners[..], &corners[..1]].concat(), 1.5 / pixels))?;
    for mark in list.layers.iter().flatten() {
        let moves = matches!(mark.place, Anchor::Mover | Anchor::Trail | Anchor::Walk(_) | Anchor::Dash(..));
        let follows_plan = moves && mark.mover.is_some() && !list.shows_start;
        let moment = if follows_plan { list.timeline.last() } else { list.timeline.still_moment() };
        figures.add_mark(mark, moment.into(), 0)?;
    }
    Ok(figures)
}

/// All but the plain floor.
fn cells_by_ink(ground: &Underlay) -> io::Result<BTreeMap<Ink, Region>> {
    let size = ground.size();
    let side = (size.chebyshev() + MOST_SAMPLES - 1) / MOST_SAMPLES;
    let mut runs: BTreeMap<Ink, Vec<Run>> = BTreeMap::new();
    for top in (0..size.y).step_by(side as usize) {
        meter::hold_for_picture(runs.values().map(|runs| size_of_val(&runs[..])).sum());
        meter::work((size.x / side) as usize).map_err(io::Error::other)?;
        let samples = (0..size.x).step_by(side as usize).map(|x| ground.sample_square(Cell::new(x, top), side));
        let inks: Vec<Ink> = samples.map(|cell| ground.ink(cell)).collect();
        let mut from = 0;
        for same in inks.chunk_by(PartialEq::eq) {
            let to = (from + side * same.len() as i32).min(size.x);
            let rows = top..size.y.min(top + side);
            runs.entry(same[0]).or_default().extend(rows.map(|y| Run { y, from, to }));
            from = to;
        }
    }
    runs.remove(&Ink::Floor);
    Ok(runs.into_iter().map(|(ink, runs)| (ink, runs.into_iter().collect())).collect())
}

fn are_alike_lines(one: &(Ink, Figure), other: &(Ink, Figure)) -> bool {
    matches!((&one.1, &other.1), (Figure::Line(_, a), Figure::Line(_, b)) if a == b && one.0 == other.0)
}

/// A great many alike lines are written as one path, which takes a fifth of the bytes.
fn write_figures(svg: &mut impl Write, alike: &[(Ink, Figure)]) -> io::Result<()> {
    const MOST_APART: usize = 256;
    let colour = colour(alike[0].0);
    let (Figure::Line(_, width), true) = (&alike[0].1, alike.len() > MOST_APART) else {
        return alike.iter().try_for_each(|(_, figure)| write_figure(svg, &colour, figure));
    };
    write!(svg, r#"<path fill="none" stroke="{colour}" stroke-width="{}" d=""#, rounded(*width))?;
    for (_, figure) in alike {
        if let Figure::Line(points, _) = figure {
            write!(svg, "M{}", joined(points))?;
        }
    }
    writeln!(svg, r#""/>"#)
}

fn joined(points: &[Point]) -> String {
    points.iter().map(|[x, y]| format!("{},{}", rounded(*x), rounded(*y))).collect::<Vec<_>>().join(" ")
}

fn write_figure(svg: &mut impl Write, colour: &str, figure: &Figure) -> io::Result<()> {
    match figure {
        Figure::Cells(cells) => writeln!(svg, "<path fill=\"{colour}\" d=\"{}\"/>", boxes(cells)),
        Figure::Hatch { cells, spacing, width } => {
            // The name says all that there is to the pattern, so stills on one page cannot take each other's.
            let name = format!("stripes-{}-{spacing:.4}-{width:.4}", &colour[1..]);
            writeln!(
                svg,
                "<pattern id=\"{name}\" width=\"1\" height=\"1\" patternUnits=\"userSpaceOnUse\" \
                 patternTransform=\"rotate(-45) scale({:.5})\"><rect fill=\"{colour}\" width=\"{}\" height=\"1\"/></pattern>\n\
                 <path fill=\"url(#{name})\" d=\"{}\"/>",
                spacing * std::f64::consts::FRAC_1_SQRT_2,
                rounded(width / spacing),
                boxes(cells)
            )
        }
        &Figure::Disc([x, y], radius) => {
            let [x, y, radius] = [x, y, radius].map(rounded);
            writeln!(svg, r#"<circle fill="{colour}" cx="{x}" cy="{y}" r="{radius}"/>"#)
        }
        Figure::Polygon(points) => writeln!(svg, "<polygon fill=\"{colour}\" points=\"{}\"/>", joined(points)),
        Figure::Line(points, width) => {
            let (width, points) = (rounded(*width), joined(points));
            writeln!(svg, r#"<polyline fill="none" stroke="{colour}" stroke-width="{width}" points="{points}"/>"#)
        }
        // Tiny font sizes are drawn badly, so the text is scaled instead.
        Figure::Label([x, y], height, text, is_on_map) => {
            let place = format!("translate({} {}) scale({:.5})", rounded(*x), rounded(*y), height / 13.0);
            let halo = if *is_on_map { HALO } else { "" };
            let text = escaped(text);
            writeln!(svg, r#"<text fill="{colour}"{halo} font-weight="bold" y="4.4" transform="{place}">{text}</text>"#)
        }
    }
}

/// Path data for a region, with equal runs in adjacent rows joined into one box.
fn boxes(cells: &Region) -> String {
    let mut runs = cells.runs().to_vec();
    runs.sort_unstable_by_key(|run| (run.from, run.to, run.y));
    let stacks = runs.chunk_by(|above, below| above.shifted(Cell::new(0, 1)) == *below);
    stacks
        .map(|stack| format!("M{} {}h{2}v{3}h-{2}z", stack[0].from, stack[0].y, stack[0].len(), stack.len()))
        .collect()
}
