//! Switches, plates and barriers, which show the flags that wire them together.

use super::sketch::Sketch;
use crate::list::{Ink, Stroke};
use crate::scene::{Prop, Scene};

/// Those of [`Ink::of_group`], for a legend that has no colours.
const COLOUR_NAMES: [&str; Ink::GROUPS] = ["orange", "pink", "mint", "olive"];

/// How the flags of a level are told apart.
#[derive(Clone, Copy)]
pub struct FlagMarks {
    /// With more flags than colours, each has a number too.
    pub are_numbered: bool,
}

impl FlagMarks {
    /// It adds each flag to the legend, if there are several.
    pub fn explained(scene: &Scene, sketch: &mut Sketch) -> Self {
        let names = &scene.world().mechanisms_or_none().circuit.names;
        let are_numbered = names.len() > Ink::GROUPS;
        for (flag, name) in names.iter().enumerate().filter(|_| names.len() > 1) {
            let text = if are_numbered { format!("flag {}, {name}", flag + 1) } else { format!("flag {name}") };
            sketch.explain(Ink::of_group(flag), "■", COLOUR_NAMES[flag % Ink::GROUPS], &text);
        }
        Self { are_numbered }
    }

    /// `is_on_colour` says whether it lies on the flag's own colour, or on the floor.
    fn number(self, flag: usize, height: f64, is_on_colour: bool) -> Option<Stroke> {
        let ink = if is_on_colour { Ink::Letter } else { Ink::Text };
        self.are_numbered.then(|| Stroke::label(ink, height, flag + 1))
    }

    /// A square that is filled while its flag is on.
    pub fn switch(self, prop: &Prop, reach: f64, is_on: bool) -> Vec<Stroke> {
        const RIM: f64 = 0.1;
        let mut strokes = vec![Stroke::square(Ink::of_group(prop.group), reach)];
        strokes.extend((!is_on).then(|| Stroke::square(Ink::Floor, reach - RIM)));
        strokes.extend(self.number(prop.group, 1.2 * reach, is_on));
        strokes
    }

    /// Each flag has a band across the cell. When it is open, only the bands' ends are left.
    pub fn barrier(self, prop: &Prop, is_shut: bool) -> Vec<Stroke> {
        const TALLEST_NUMBER: f64 = 0.45;
        /// From the middle of the cell.
        const END_OF_OPEN_BAND: f64 = -0.28;
        let ink = Ink::of_group(prop.group);
        let mut strokes = vec![Stroke::outline(ink, 0.07)];
        strokes.extend(is_shut.then(|| Stroke::fill(ink)));
        let height = 1.0 / prop.flags.len() as f64;
        let right = if is_shut { 0.5 } else { END_OF_OPEN_BAND };
        for (band, &flag) in prop.flags.iter().enumerate() {
            let top = band as f64 * height - 0.5;
            let corners = [[-0.5, top], [right, top], [right, top + height], [-0.5, top + height]];
            strokes.extend((prop.flags.len() > 1).then(|| Stroke::polygon(Ink::of_group(flag), corners).fine()));
            let number = self.number(flag, height.min(TALLEST_NUMBER), is_shut);
            strokes.extend(number.map(|number| number.at([0.0, top + height / 2.0]).fine()));
        }
        if is_shut {
            // The bars make room for the numbers.
            let bars: &[f64] = if self.are_numbered { &[-0.34, 0.34] } else { &[-0.22, 0.0, 0.22] };
            strokes.extend(bars.iter().map(|&x| Stroke::line(Ink::Letter, [[x, -0.34], [x, 0.34]], 0.06).fine()));
        }
        strokes
    }
}
