//! The whole route as one SVG picture.

use std::collections::BTreeMap;
use std::io::{self, Write};

use super::allowance::{Allowance, unlimited_text};
use super::marks::{COLOURS, Ink, Marks, Point, Shape, middle, wrapped};
use super::props::Kind;
use super::scene::Scene;
use tickpath_model::error::Printable;
use tickpath_model::grid::{Cell, Region, Run};
use tickpath_model::level::caps::grouped;

/// Those of the `svg` element that are the same in every still.
pub(super) const ATTRIBUTES: &str = r#"role="img" font-family="Helvetica, Arial, sans-serif" font-size="13""#;
const WIDEST: f64 = 960.0;
const NARROWEST: f64 = 420.0;
const MARGIN: f64 = 16.0;
const LINE: f64 = 19.0;
/// The ground of a larger map is sampled, to keep the file small.
const MOST_SAMPLES: i32 = 1000;
/// More turns or waits than this would bury the route.
const MOST_NOTES: usize = 24;
/// More pick-ups than this are numbered on the map, but not listed under it.
const MOST_LISTED: usize = 64;

/// Makes a user's text safe within XML or HTML.
pub(super) fn escaped(text: &str) -> String {
    Printable(text).to_string().replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

pub(super) fn colour(ink: Ink) -> String {
    format!("#{:06x}", COLOURS[ink as usize])
}

fn rounded(number: f64) -> f64 {
    (number * 1000.0).round() / 1000.0
}

impl Scene {
    /// A still of the whole route, with the pick-ups numbered. Gates, guards and doors are as at the start,
    /// or as at the tick when a step breaks a rule.
    pub fn to_svg(&self) -> String {
        unlimited_text(|output, allowance| self.write_still(output, allowance))
    }

    pub(super) fn write_still(&self, svg: &mut impl Write, allowance: &Allowance<'_>) -> io::Result<()> {
        let (columns, rows) = (f64::from(self.size.x), f64::from(self.size.y));
        let pixels = (WIDEST / columns.max(rows)).min(44.0);
        let width = (columns * pixels).max(NARROWEST) + 2.0 * MARGIN;
        let letters = ((width - 2.0 * MARGIN) / 7.0) as usize;
        let heading = wrapped(&self.title, letters * 5 / 6)
            .into_iter()
            .take(3)
            .map(|line| (line, " font-weight=\"bold\" font-size=\"15\""));
        let heading: Vec<_> =
            heading.chain(wrapped(&self.verdict, letters).into_iter().map(|line| (line, ""))).collect();
        let top = MARGIN + LINE * heading.len() as f64 + 6.0;
        let (footer, bottom) = (wrapped(&self.key_to_symbols(), letters), top + rows * pixels + 8.0);
        let height = bottom + LINE * footer.len() as f64 + MARGIN;

        let (width, height) = (width.ceil(), height.ceil());
        write!(
            svg,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             {ATTRIBUTES}>\n<title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n",
            escaped(&self.verdict)
        )?;
        let heading = (1..).zip(&heading).map(|(i, (line, style))| (MARGIN + LINE * f64::from(i) - 6.0, line, *style));
        for (y, line, style) in heading.chain(
            (1..).zip(&footer).map(|(i, line)| (bottom + LINE * f64::from(i) - 4.0, line, " fill-opacity=\".7\"")),
        ) {
            writeln!(
                svg,
                "<text x=\"{MARGIN}\" y=\"{}\" fill=\"{}\"{style}>{}</text>",
                rounded(y),
                colour(Ink::Text),
                escaped(line)
            )?;
        }
        writeln!(
            svg,
            "<g transform=\"translate({MARGIN} {top}) scale({pixels})\" stroke-linecap=\"round\" stroke-linejoin=\"round\" text-anchor=\"middle\">"
        )?;
        for (ink, shape) in &self.still_marks(pixels, allowance).all {
            write_shape(svg, &colour(*ink), shape)?;
        }
        writeln!(svg, "</g>\n</svg>")
    }

    fn still_marks<'a>(&'a self, pixels: f64, allowance: &'a Allowance<'a>) -> Marks<'a> {
        let mut marks = Marks::new(self, pixels, allowance);
        let moment = self.still_moment();
        let steps = &self.steps;
        let mut ground = self.ground_runs(allowance);
        let walls = ground.remove(&Ink::Wall).unwrap_or_default();
        ground.into_iter().for_each(|(ink, cells)| marks.add(ink, Shape::Cells(cells)));
        let turns: Vec<usize> = (1..steps.len()).filter(|&step| steps[step].turn.is_some()).collect();
        let turns = if turns.len() <= MOST_NOTES { &turns[..] } else { &[] };
        turns.iter().for_each(|&step| marks.swept(step));
        marks.speed_limits();
        marks.moving_floor();
        let (columns, rows) = (f64::from(self.size.x), f64::from(self.size.y));
        if pixels >= 8.0 {
            (1..self.size.x)
                .for_each(|x| marks.add(Ink::Grid, Shape::Line(vec![[x.into(), 0.0], [x.into(), rows]], 1.0 / pixels)));
            (1..self.size.y).for_each(|y| {
                marks.add(Ink::Grid, Shape::Line(vec![[0.0, y.into()], [columns, y.into()]], 1.0 / pixels))
            });
        }
        marks.add(Ink::Wall, Shape::Cells(walls));
        marks.add(
            Ink::Wall,
            Shape::Line(vec![[0.0, 0.0], [columns, 0.0], [columns, rows], [0.0, rows], [0.0, 0.0]], 1.5 / pixels),
        );
        marks.crate_trails();
        marks.crew_goals();
        marks.crew_trails();
        marks.barriers(moment);
        marks.backdrop();
        marks.guards(moment.0);
        if let Some(vehicle) = &self.vehicle {
            self.footprints(vehicle).into_iter().for_each(|stance| marks.footprint(Ink::Trail, vehicle, stance));
        }
        marks.trail(0..=steps.len() - 1);
        marks.crates(steps.len() - 1);
        marks.body(steps[self.moments[self.moments.len() - 1].1]);
        marks.crew(self.moments[self.moments.len() - 1].0);
        turns.iter().for_each(|&step| marks.pivot(step));
        marks.items(None);
        marks.goal();
        marks.doors(moment.0);

        let waits: Vec<usize> = (1..steps.len())
            .filter(|&step| self.plan.as_ref().is_some_and(|plan| plan.step(step).action() == "wait"))
            .collect();
        for &step in waits.iter().filter(|_| waits.len() <= MOST_NOTES && self.doors.is_none()) {
            let [x, y] = self.centre(steps[step]);
            let ticks = steps[step].tick - steps[step - 1].tick;
            let text = format!("wait {}{}", grouped(ticks), self.in_seconds(ticks));
            marks.add(Ink::Body, Shape::Label([x, y - 0.45 * marks.unit], 11.0 / pixels, text));
        }
        for (cell, (_, number)) in self.items.iter().filter_map(|item| item.cells.first().zip(item.taken)) {
            let ([x, y], radius) = (middle(cell), 8.0 / pixels);
            let badge = [x + 0.3 * marks.unit + radius / 2.0, y - 0.3 * marks.unit - radius / 2.0];
            marks.add(Ink::Text, Shape::Disc(badge, radius));
            marks.add(Ink::Floor, Shape::Label(badge, 1.3 * radius, number.to_string()));
        }
        marks.failure();
        marks
    }

    fn ground_runs(&self, allowance: &Allowance<'_>) -> BTreeMap<Ink, Region> {
        let step = (self.size.chebyshev() + MOST_SAMPLES - 1) / MOST_SAMPLES;
        let mut runs: BTreeMap<Ink, Vec<Run>> = BTreeMap::new();
        for top in (0..self.size.y).step_by(step as usize) {
            let held = runs.values().map(|runs| size_of_val(&runs[..])).sum();
            if allowance.holding(held).spend((self.size.x / step) as usize).is_err() {
                return BTreeMap::new();
            }
            let inks: Vec<Ink> = (0..self.size.x)
                .step_by(step as usize)
                .map(|x| self.ground(self.sample_square(Cell::new(x, top), step)))
                .collect();
            let mut from = 0;
            for same in inks.chunk_by(PartialEq::eq) {
                let to = (from + step * same.len() as i32).min(self.size.x);
                runs.entry(same[0]).or_default().extend((top..self.size.y.min(top + step)).map(|y| Run {
                    y,
                    from,
                    to,
                }));
                from = to;
            }
        }
        runs.into_iter()
            .filter(|&(ink, _)| ink != Ink::Floor)
            .map(|(ink, runs)| (ink, runs.into_iter().collect()))
            .collect()
    }

    /// What the symbols mean, and the pick-ups in order.
    fn key_to_symbols(&self) -> String {
        let when = self.bad_step.as_ref().map_or("the start".into(), |step| format!("tick {}", grouped(step.tick)));
        let [gates, guards, doors] =
            ["purple: gates", "orange discs: guards", "arrows: doors"].map(|what| format!("{what} at {when}"));
        let meanings = [
            (self.steps.len() > 1 && self.vehicle.is_none(), "outline: start"),
            (self.steps.len() > 1 && self.vehicle.is_some(), "dark outline: start"),
            (!self.curves.is_empty(), "pale outlines: the footprint on the way"),
            (self.steps.len() > 1, "solid blue: end"),
            (self.crew.is_some(), "other colours: other agents at the end, and their goals"),
            (self.reachable.is_some(), "pale blue: where the body can go"),
            (!self.target.is_empty(), "orange ring: out of reach"),
            (!self.goal.is_empty(), "green: goal"),
            (
                (1..=MOST_NOTES).contains(&self.steps.iter().filter(|step| step.turn.is_some()).count()),
                "dot in pale blue: a turn's pivot and sweep",
            ),
            (self.terrain.even_cost().is_none(), "sand: slower floor"),
            (!self.speed_limits.is_empty(), "pink stripes: speed limit, wider where slower"),
            (!self.lanes.is_empty(), "long arrows: one-way lane"),
            (!self.avoided.is_empty(), "slash: barred to some facings"),
            (!self.locks.is_empty(), "letters: keys and their locks"),
            (!self.gates.is_empty(), &gates),
            (!self.guards.is_empty(), &guards),
            (!self.views.is_empty(), "pale orange: what guards see"),
            (self.doors.is_some(), &doors),
            (self.props.has(Kind::Ice), "blue stripes: ice"),
            (self.props.has(Kind::Belt), "chevrons: belt"),
            (self.props.has(Kind::Portal), "numbered rings: portal, thin where it only ends"),
            (self.props.has(Kind::Switch), "small square: switch, filled if on at the start"),
            (self.props.has(Kind::Plate), "large square: plate"),
            (self.props.has(Kind::Barrier), "bars: barrier of that colour, shut at the start"),
            (self.props.has(Kind::Toll), "coin and slot: token and toll"),
            (!self.props.crates.is_empty(), "crossed box: crate at the end, pale where it began"),
            (self.props.has(Kind::Target), "green cross: a crate's target"),
            (!self.needless.is_empty(), "struck through: needless"),
            (self.blame.is_some(), "cross: see the message"),
        ];
        let mut taken: Vec<_> = self.items.iter().filter_map(|item| Some((item.taken?, &item.name))).collect();
        taken.sort();
        let picks = taken.iter().filter(|_| taken.len() <= MOST_LISTED).map(|((step, number), name)| {
            let tick = self.steps[*step].tick;
            let seconds = self.in_seconds(tick).replace(' ', "\u{a0}");
            format!("({number})\u{a0}{name} at tick\u{a0}{}{seconds}", grouped(tick))
        });
        let meanings = meanings.iter().filter(|meaning| meaning.0).map(|meaning| meaning.1.replace(' ', "\u{a0}"));
        picks.chain(meanings).collect::<Vec<_>>().join("\u{a0}· ")
    }
}

fn write_shape(svg: &mut impl Write, colour: &str, shape: &Shape) -> io::Result<()> {
    let joined = |points: &[Point]| {
        points.iter().map(|[x, y]| format!("{},{}", rounded(*x), rounded(*y))).collect::<Vec<_>>().join(" ")
    };
    match shape {
        Shape::Cells(cells) => writeln!(svg, "<path fill=\"{colour}\" d=\"{}\"/>", boxes(cells)),
        Shape::Hatch { cells, spacing, width } => {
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
        Shape::Disc([x, y], radius) => writeln!(
            svg,
            "<circle fill=\"{colour}\" cx=\"{}\" cy=\"{}\" r=\"{}\"/>",
            rounded(*x),
            rounded(*y),
            rounded(*radius)
        ),
        Shape::Polygon(points) => writeln!(svg, "<polygon fill=\"{colour}\" points=\"{}\"/>", joined(points)),
        Shape::Line(points, width) => writeln!(
            svg,
            "<polyline fill=\"none\" stroke=\"{colour}\" stroke-width=\"{}\" points=\"{}\"/>",
            rounded(*width),
            joined(points)
        ),
        // Tiny font sizes are drawn badly, so the text is scaled instead.
        Shape::Label([x, y], height, text) => {
            let place = format!("translate({} {}) scale({:.5})", rounded(*x), rounded(*y), height / 13.0);
            writeln!(
                svg,
                "<text fill=\"{colour}\" font-weight=\"bold\" y=\"4.4\" transform=\"{place}\">{}</text>",
                escaped(text)
            )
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
