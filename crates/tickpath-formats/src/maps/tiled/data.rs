//! A layer's tile ids, in each of Tiled's encodings. They are unpacked as a stream, and never past the stated size.

use std::io::{BufReader, Read};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::element::Element;
use crate::text::quoted;
use tickpath_model::error::{Error, Result, error};
use tickpath_model::grid::Cell;
use tickpath_model::level::caps;
use tickpath_model::meter;

/// What is left of a tile id without its three flips and its rotation.
pub const ID_BITS: u32 = 0x0fff_ffff;
/// Chunks may lie this far from the origin, which keeps the arithmetic on cells within 32 bits.
pub const FARTHEST: u32 = 1 << 29;

/// Visits each cell of a layer that has a tile, with the tile's id and flips.
pub fn each_tile(layer: &Element, mut visit: impl FnMut(Cell, u32) -> Result<()>) -> Result<()> {
    Chunk::all_of(layer)?.iter().try_for_each(|chunk| chunk.each_tile(&mut visit))
}

/// A rectangle of tiles: a whole layer, or a piece of an infinite one.
struct Chunk<'a> {
    corner: Cell,
    width: usize,
    height: usize,
    /// Holds `encoding` and `compression`.
    format: &'a Element,
    data: &'a Element,
}

impl<'a> Chunk<'a> {
    fn all_of(layer: &'a Element) -> Result<Vec<Self>> {
        let format = layer.child("data").unwrap_or(layer);
        let chunk = |sized: &Element, corner: Cell, data: &'a Element| {
            let size = caps::map_size(sized.number("width")?, sized.number("height")?);
            let (width, height) = size.map_err(|error| sized.blame(error))?;
            match corner.x.unsigned_abs().max(corner.y.unsigned_abs()) < FARTHEST {
                true => Ok(Self { corner, width, height, format, data }),
                false => Err(sized.blame(error!("the chunk at {corner} is too far from the origin"))),
            }
        };
        let is_whole =
            format.child("chunk").is_none() && (!format.content.trim().is_empty() || format.child("tile").is_some());
        if is_whole {
            return Ok(vec![chunk(layer, Cell::default(), format)?]);
        }
        let placed = |piece: &'a Element| chunk(piece, Cell::new(piece.number("x")?, piece.number("y")?), piece);
        format.all("chunk").map(placed).collect()
    }

    fn each_tile(&self, visit: &mut impl FnMut(Cell, u32) -> Result<()>) -> Result<()> {
        let (size, mut count) = (self.width * self.height, 0);
        let mut push = |id: u32| {
            if count == size {
                return Err(error!("the layer holds more than the {size} tiles that its size says"));
            }
            if id & ID_BITS != 0 {
                visit(self.corner + Cell::new((count % self.width) as i32, (count / self.width) as i32), id)?;
            }
            count += 1;
            meter::work(size_of_val(&id))
        };
        let read = match self.format.text("encoding") {
            Some("base64") => self.unpack(&mut push),
            None if self.data.child("tile").is_some() => {
                self.data.all("tile").try_for_each(|tile| push(tile.number_or("gid", 0)?))
            }
            None | Some("csv") => self.data.content.trim().trim_end_matches(',').split([',']).try_for_each(|field| {
                push(field.trim().parse().map_err(|_| error!("{} is not a tile id", quoted(field.trim())))?)
            }),
            Some(other) => Err(error!("unknown encoding {}", quoted(other))),
        };
        let short = || error!("the layer is cut short: it holds {count} of {size} tiles");
        read.and_then(|()| if count == size { Ok(()) } else { Err(short()) }).map_err(|error| self.data.blame(error))
    }

    fn unpack(&self, push: &mut impl FnMut(u32) -> Result<()>) -> Result<()> {
        let corrupt = |cause: &dyn std::fmt::Display| -> Error { error!("the layer's data is corrupt: {cause}") };
        let letters: String = self.data.content.split_whitespace().collect();
        let packed = STANDARD.decode(letters).map_err(|cause| corrupt(&cause))?;
        let stream: Box<dyn Read> = match self.format.text("compression") {
            None => Box::new(&packed[..]),
            Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            Some("zstd") => {
                Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|cause| corrupt(&cause))?)
            }
            Some(other) => return Err(error!("unknown compression {}", quoted(other))),
        };
        let (mut stream, mut id) = (BufReader::new(stream), [0; 4]);
        while !std::io::BufRead::fill_buf(&mut stream).map_err(|cause| corrupt(&cause))?.is_empty() {
            stream.read_exact(&mut id).map_err(|cause| corrupt(&cause))?;
            push(u32::from_le_bytes(id))?;
        }
        Ok(())
    }
}
