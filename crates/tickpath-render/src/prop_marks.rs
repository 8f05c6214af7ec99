//! The shapes of ice, belts, portals, switches, barriers, tokens and crates. `page/props.js` draws the same.

use super::marks::{Ink, Marks, Point, Shape, group_ink, middle};
use super::props::{Kind, Prop};
use super::zones::arrow_cells;
use tickpath_model::grid::{Cell, Direction};

/// A large place gets a symbol on no more of its cells than this.
const MOST_SYMBOLS: usize = 256;

impl Marks<'_> {
    /// Ice and belts, which never change.
    pub fn moving_floor(&mut self) {
        const STRIPE_PIXELS_APART: f64 = 6.0;
        const ARROW_PIXELS_APART: f64 = 12.0;
        const CHEVRON: [Point; 6] = [[0.2, 0.0], [-0.06, 0.3], [-0.22, 0.3], [0.04, 0.0], [-0.22, -0.3], [-0.06, -0.3]];
        for prop in &self.scene.props.fixed {
            if prop.kind == Kind::Ice {
                let spacing = STRIPE_PIXELS_APART / self.pixels;
                self.add(Ink::Swept, Shape::Hatch { cells: prop.cells.clone(), spacing, width: spacing * 2.0 / 3.0 });
            } else if prop.kind == Kind::Belt {
                for cell in arrow_cells(&prop.cells, (ARROW_PIXELS_APART / self.pixels).ceil() as i32) {
                    self.symbol(Ink::Lane, middle(cell), prop.way, &CHEVRON);
                }
            }
        }
    }

    /// All the other things that stay in their places, as they are after a step.
    pub fn props(&mut self, step: usize) {
        for prop in self.each(&self.scene.props.fixed).filter(|prop| ![Kind::Ice, Kind::Belt].contains(&prop.kind)) {
            let is_active = prop.active.at(step as u64);
            if [Kind::Barrier, Kind::Toll].contains(&prop.kind) {
                self.outline(group_ink(prop.group), &prop.cells, 0.07);
                if is_active {
                    self.add(group_ink(prop.group), Shape::Cells(prop.cells.clone()));
                }
            }
            prop.cells.cells().take(MOST_SYMBOLS).for_each(|cell| self.prop(prop, middle(cell), is_active));
        }
    }

    fn prop(&mut self, prop: &Prop, point: Point, is_active: bool) {
        let ink = group_ink(prop.group);
        match prop.kind {
            Kind::Portal | Kind::Exit => {
                self.ring(ink, point, 0.38, if prop.kind == Kind::Portal { 0.16 } else { 0.05 });
                self.add(Ink::Text, Shape::Label(point, 0.4 * self.unit, prop.group.to_string()));
            }
            Kind::Switch | Kind::Plate => {
                let reach = if prop.kind == Kind::Plate { 0.44 } else { 0.26 };
                self.square(ink, point, reach);
                if !is_active {
                    self.square(Ink::Floor, point, reach - 0.1);
                }
            }
            Kind::Barrier if is_active => {
                for bar in [-0.22, 0.0, 0.22].map(|aside| point[0] + aside) {
                    self.add(Ink::Text, Shape::Line(vec![[bar, point[1] - 0.34], [bar, point[1] + 0.34]], 0.06));
                }
            }
            Kind::Token | Kind::Toll if is_active => {
                self.add(Ink::Text, Shape::Disc(point, 0.26 * self.unit));
                self.add(if prop.kind == Kind::Token { ink } else { Ink::Floor }, Shape::Disc(point, 0.2 * self.unit));
            }
            Kind::Target => self.cross(Ink::Goal, point, 0.2, 0.12),
            _ => {}
        }
    }

    fn square(&mut self, ink: Ink, point: Point, reach: f64) {
        self.symbol(
            ink,
            point,
            Direction::East.offset(),
            &[[reach, reach], [-reach, reach], [-reach, -reach], [reach, -reach]],
        );
    }

    pub fn crates(&mut self, step: usize) {
        let props = &self.scene.props;
        for cell in props.crates_after(step) {
            let rim = if props.is_target(cell) { Ink::Goal } else { Ink::Text };
            self.square(rim, middle(cell), 0.37);
            self.square(Ink::Cost3, middle(cell), 0.3);
            self.cross(rim, middle(cell), 0.28, 0.06);
        }
    }

    /// Where each crate that is pushed begins, and its way from there.
    pub fn crate_trails(&mut self) {
        for track in self.scene.props.crates.iter().filter(|track| track.values.len() > 1) {
            self.add(Ink::Cost3, Shape::Line(track.values.iter().copied().map(middle).collect(), 0.3 * self.unit));
            self.square(Ink::Cost3, middle(track.values[0]), 0.32);
            self.square(Ink::Cost1, middle(track.values[0]), 0.25);
        }
    }

    /// What guards see at a tick.
    pub fn sight(&mut self, tick: u64) {
        for view in self.each(&self.scene.views).filter(|view| view.is_shut(tick)) {
            self.add(Ink::Route, Shape::Cells(view.cells.clone()));
        }
    }

    /// The parts that make no difference, struck through.
    pub fn needless(&mut self) {
        let cells: Vec<Cell> = self.scene.needless.cells().take(MOST_SYMBOLS).collect();
        for [x, y] in cells.into_iter().map(middle) {
            let arm = 0.33 * self.unit;
            self.ring(Ink::Text, [x, y], 0.47, 0.07);
            self.add(Ink::Text, Shape::Line(vec![[x - arm, y + arm], [x + arm, y - arm]], 0.07 * self.unit));
        }
    }
}
