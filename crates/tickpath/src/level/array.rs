//! Levels whose map is an array.

use tickpath_formats::array;
use tickpath_model::drawing::legend_symbol;
use tickpath_model::error::Result;
use tickpath_model::level as model;

use super::Level;

impl Level {
    /// A level whose map is one byte a cell, row by row: 0 is floor and any other is wall. `costs`, if given, has the
    /// cost of each cell in the same order; those of walls are ignored.
    ///
    /// ```
    /// let level = tickpath::Level::from_grid(3, &[0, 1, 0, 0, 0, 0], Some(&[1, 1, 1, 1, 5, 1]))?;
    /// assert_eq!(level.start((0, 0)).goal((2, 0)).build()?.solve().ticks(), Some(8));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    pub fn from_grid(width: usize, walls: &[u8], costs: Option<&[u32]>) -> Result<Self> {
        Ok(Self(model::Level::on(array::read(width, walls, costs)?.into())))
    }

    /// For the Python package alone, and free to change: the keys of the legend, with those that it inherits.
    #[doc(hidden)]
    pub fn legend_keys(&self) -> Vec<String> {
        self.0.spec.legend.keys().cloned().collect()
    }

    /// For the Python package alone, and free to change: replaces the map with one as for [`Level::from_grid`].
    ///
    /// `marks` pairs keys of the legend with a byte for each cell, which is 0 where the cell has that key. `wall_rule`
    /// says, in the caller's terms, which values are wall and how to swap them. `corner` is where the bottom-left one
    /// lies in metres, if the caller has said which way up the array is.
    #[doc(hidden)]
    pub fn with_array(
        mut self,
        width: usize,
        walls: &[u8],
        costs: Option<&[u32]>,
        marks: &[(&str, &[u8])],
        wall_rule: Option<String>,
        corner: Option<[f64; 2]>,
    ) -> Result<Self> {
        let mut sheet = array::read(width, walls, costs)?;
        sheet.wall_rule = wall_rule;
        sheet.corner = corner;
        for &(key, others) in marks {
            // A key that names no symbol is refused when the legend is checked.
            let Some(symbol) = legend_symbol(key) else { continue };
            let cells = array::read(width, others, None)?.floor;
            sheet.marks.insert(symbol, cells.runs().collect());
        }
        self.0.spec.map = sheet.into();
        Ok(self)
    }
}
