//! A picture that has only words, which say why there is no plan in it.

use std::io::{self, Write};

use super::animation::{LETTER, LINE, MARGIN};
use super::page::write_frame;
use super::raster::{Raster, palette};
use super::still::{ATTRIBUTES, colour};
use super::words::{escaped, wrapped};
use crate::list::Ink;

const LETTERS_IN_A_LINE: usize = 80;
const MOST_LINES: usize = 40;
/// In pixels.
const WIDTH: usize = LETTERS_IN_A_LINE * LETTER + 2 * MARGIN;

fn lines(text: &str) -> Vec<String> {
    text.lines().flat_map(|line| wrapped(line, LETTERS_IN_A_LINE)).take(MOST_LINES).collect()
}

fn height(lines: &[String]) -> usize {
    lines.len() * LINE + 2 * MARGIN
}

pub fn write_page(output: &mut impl Write, text: &str, refreshes: bool) -> io::Result<()> {
    let text = text.lines().map(escaped).collect::<Vec<_>>().join("\n");
    let (before, after) = include_str!("../page/notice.html").split_once("@@text@@").expect("it has that slot");
    write_frame(output, "", refreshes, |output| write!(output, "{before}{text}{after}"))
}

pub fn write_still(output: &mut impl Write, text: &str) -> io::Result<()> {
    let lines = lines(text);
    let (ink, height) = (colour(Ink::Guard), height(&lines));
    writeln!(output, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" {ATTRIBUTES}>"#)?;
    writeln!(output, r##"<rect width="100%" height="100%" fill="#fff"/>"##)?;
    for (number, line) in (1..).zip(&lines) {
        writeln!(output, r#"<text x="{MARGIN}" y="{}" fill="{ink}">{}</text>"#, MARGIN + number * LINE, escaped(line))?;
    }
    writeln!(output, "</svg>")
}

pub fn write_animation(output: &mut impl Write, text: &str) -> io::Result<()> {
    let lines = lines(text);
    let mut raster = Raster::new(WIDTH, height(&lines), 1.0, [MARGIN as f64; 2]);
    for (number, line) in lines.iter().enumerate() {
        raster.write(Ink::Guard, [0.0, (number * LINE) as f64], LETTER as f64, line);
    }
    let (width, height) = (WIDTH as u16, height(&lines) as u16);
    let frame = gif::Frame::from_indexed_pixels(width, height, raster.pixels(), None);
    let mut encoder = gif::Encoder::new(output, width, height, &palette()).map_err(io::Error::other)?;
    encoder.write_frame(&frame).and_then(|()| encoder.into_inner()).map(drop).map_err(io::Error::other)
}
