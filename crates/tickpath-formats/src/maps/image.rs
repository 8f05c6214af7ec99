//! PNG, PNM, BMP and JPEG images, where dark is wall.

use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use tickpath_model::error::{Result, error};
use tickpath_model::grid::{BitGrid, Region};
use tickpath_model::level::{MapOptions, Sheet, Unknown, caps};
use tickpath_model::meter;

const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Pnm, ImageFormat::Bmp, ImageFormat::Jpeg];

/// No deflate stream unpacks to more than about this many times its size. BMP and JPEG pack less tightly.
const MOST_COMPRESSION: u64 = 1100;

/// The work that a byte of a PNG is taken to unpack to. Even at the most compression, the limits are seen every 10 MB.
const PNG_GROWTH: usize = 128;

/// The value of a channel that is fully on.
pub const FULL: f64 = 255.0;

/// The grey in which map savers write unknown cells.
pub const UNKNOWN_GREY: Pixel = Pixel::grey(205.0);
/// They write free cells in this grey.
const FREE_GREY: f64 = 254.0;
/// A pixel that is no darker is floor, unless `free_thresh` says otherwise.
const MID_GREY: f64 = 0.5;

pub fn read(path: &Path, options: &MapOptions) -> Result<Sheet> {
    let negate = options.negate == Some(true);
    let most_darkness = options.free_thresh.unwrap_or(MID_GREY);
    if !(0.0..=1.0).contains(&most_darkness) {
        return Err(error!("`free_thresh` must be from 0 to 1, not {most_darkness}"));
    }
    let is_floor = |pixel: Pixel| {
        let grey = pixel.mean() / FULL;
        let darkness = if negate { grey } else { 1.0 - grey };
        // What is transparent shows the page behind it, which is floor.
        darkness * (pixel.opacity / FULL) <= most_darkness
    };
    let wall_rule = if negate {
        "with `negate`, light pixels are wall; to swap them, leave it out"
    } else {
        "dark pixels are wall; to swap them, pass --negate, or set negate = true"
    };
    let picture = Picture::open(path)?;
    let mut floor = picture.select(is_floor);
    let may_hide_unknown = !negate && options.free_thresh.is_none() && options.unknown != Some(Unknown::Floor);
    let unknown = if may_hide_unknown { unknown_cells(&picture, &floor) } else { Region::default() };
    floor.fill(&unknown, false);
    let restoring = (!unknown.is_empty()).then(|| "map.unknown = \"floor\"".into()).into_iter().collect();
    Ok(Sheet { wall_rule: Some(wall_rule.into()), unknown, restoring, ..floor.into() })
}

/// The unknown cells, if a map saver wrote the picture: some floor is white, and most of the rest has its grey. A
/// drawing's soft edges have that grey only among many others.
fn unknown_cells(picture: &Picture, floor: &BitGrid) -> Region {
    let grey = picture.select(|pixel| pixel == UNKNOWN_GREY);
    if grey.count() == 0 {
        return Region::default();
    }
    let white = picture.select(|pixel| pixel.mean() >= FREE_GREY).count();
    let is_saved_map = white > 0 && 2 * grey.count() > floor.count() - white;
    if is_saved_map { grey.runs().collect() } else { Region::default() }
}

/// Each channel is from 0 to [`FULL`], whatever the image's depth.
#[derive(Clone, Copy, PartialEq)]
pub struct Pixel {
    /// Red, green and blue.
    pub colours: [f64; 3],
    pub opacity: f64,
}

impl Pixel {
    pub const fn grey(grey: f64) -> Self {
        Self { colours: [grey; 3], opacity: FULL }
    }

    pub fn mean(self) -> f64 {
        self.colours.iter().sum::<f64>() / 3.0
    }
}

pub struct Picture(DynamicImage);

impl Picture {
    pub fn open(path: &Path) -> Result<Self> {
        Self::decode(&crate::files::read_bytes(path)?).map_err(|error| error.in_file(path.display()))
    }

    fn decode(bytes: &[u8]) -> Result<Self> {
        let broken = |cause| error!("the image is cut short or corrupt: {cause}");
        let format = image::guess_format(bytes).ok().filter(|format| FORMATS.contains(format));
        let format = format.ok_or_else(|| error!("the file is not a PNG, PGM, PBM, PPM, BMP or JPEG image"))?;
        if format == ImageFormat::Jpeg && !is_whole_jpeg(bytes) {
            return Err(error!("the image is cut short: the JPEG has no end marker"));
        }
        let growth = if format == ImageFormat::Png { PNG_GROWTH } else { 1 };
        let input = BufReader::new(Packed { bytes: Cursor::new(bytes), growth });
        let decoder = ImageReader::with_format(input, format).into_decoder().map_err(broken)?;
        let (width, height) = decoder.dimensions();
        caps::map_size(width.into(), height.into())?;
        let most_pixels = 8 * bytes.len() as u64 * if format == ImageFormat::Pnm { 1 } else { MOST_COMPRESSION };
        if u64::from(width) * u64::from(height) > most_pixels {
            return Err(error!("the image is cut short: {} bytes cannot hold {width}x{height} pixels", bytes.len()));
        }
        let floor_bytes = u64::from(width) * u64::from(height) / u64::from(u8::BITS);
        caps::room(decoder.total_bytes() + floor_bytes, "the image")?;
        DynamicImage::from_decoder(decoder).map(Self).map_err(broken)
    }

    /// The pixels that pass a test.
    pub fn select(&self, test: impl Fn(Pixel) -> bool) -> BitGrid {
        let (width, height) = (self.0.width() as usize, self.0.height() as usize);
        if let DynamicImage::ImageLuma8(grey) = &self.0 {
            let passes: [bool; 256] = std::array::from_fn(|grey| test(Pixel::grey(grey as f64)));
            return row_by_row(width, height, |x, y| passes[usize::from(grey.as_raw()[y * width + x])]);
        }
        row_by_row(width, height, |x, y| test(self.pixel(y * width + x)))
    }

    #[cfg(feature = "ros")]
    pub fn size(&self) -> tickpath_model::grid::Cell {
        tickpath_model::grid::Cell::new(self.0.width() as i32, self.0.height() as i32)
    }

    /// A value for each pixel, in reading order.
    #[cfg(feature = "ros")]
    pub fn values(&self, value: impl Fn(Pixel) -> u8) -> Vec<u8> {
        if let DynamicImage::ImageLuma8(grey) = &self.0 {
            let values: [u8; 256] = std::array::from_fn(|grey| value(Pixel::grey(grey as f64)));
            return grey.as_raw().iter().map(|&grey| values[usize::from(grey)]).collect();
        }
        (0..self.0.width() as usize * self.0.height() as usize).map(|index| value(self.pixel(index))).collect()
    }

    #[inline]
    fn pixel(&self, index: usize) -> Pixel {
        let layout = self.0.color();
        let size = usize::from(layout.bytes_per_pixel());
        let channels = usize::from(layout.channel_count());
        let depth = size / channels;
        let sample = |channel: usize| match &self.0.as_bytes()[index * size + channel * depth..][..depth] {
            &[first, second] => f64::from(u16::from_ne_bytes([first, second])) * FULL / f64::from(u16::MAX),
            one => f64::from(one[0]),
        };
        Pixel {
            colours: if layout.has_color() { [sample(0), sample(1), sample(2)] } else { [sample(0); 3] },
            opacity: if layout.has_alpha() { sample(channels - 1) } else { FULL },
        }
    }
}

/// As [`BitGrid::from_fn`]. At a limit the rest is left blank, since the whole read then ends as a stop.
fn row_by_row(width: usize, height: usize, is_set: impl Fn(usize, usize) -> bool) -> BitGrid {
    let mut grid = BitGrid::new(width, height);
    for y in (0..height).take_while(|_| meter::work(width).is_ok()) {
        grid.row_mut(y).copy_from_slice(BitGrid::from_fn(width, 1, |x, _| is_set(x, y)).words());
    }
    grid
}

/// An image's bytes. A decoder can only be stopped when it asks for more of them.
struct Packed<'a> {
    bytes: Cursor<&'a [u8]>,
    /// The bytes of work that each stands for.
    growth: usize,
}

impl Read for Packed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        meter::work(count.saturating_mul(self.growth)).map_err(io::Error::other)?;
        Ok(count)
    }
}

impl Seek for Packed<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

/// Whether the last scan is followed by an end. The decoder makes up whatever pixels are missing, and does not say so.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: [u8; 2] = [0xFF, 0xDA];
    const END_OF_IMAGE: [u8; 2] = [0xFF, 0xD9];
    let last = |marker: [u8; 2]| bytes.windows(2).rposition(|pair| pair == marker);
    last(START_OF_SCAN) < last(END_OF_IMAGE)
}
