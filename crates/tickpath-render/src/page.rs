//! The plan as one HTML file that needs no network.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::{Serialize, Serializer};

use super::allowance::{Allowance, unlimited_text};
use super::scene::Scene;
use super::still::escaped;
use tickpath_model::grid::{BitGrid, Cell, Frame};

/// The page's Content Security Policy.
pub(super) const POLICY: &str =
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/// In the order in which they depend on each other.
const SCRIPTS: [&str; 11] = [
    include_str!("page/scene.js"),
    include_str!("page/view.js"),
    include_str!("page/vehicle.js"),
    include_str!("page/zones.js"),
    include_str!("page/props.js"),
    include_str!("page/crew.js"),
    include_str!("page/draw.js"),
    include_str!("page/steps.js"),
    include_str!("page/legend.js"),
    include_str!("page/player.js"),
    include_str!("page/resume.js"),
];

/// The scene, with its large parts packed. `page/types.d.ts` describes it for the script.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    #[serde(flatten)]
    scene: &'a Scene,
    #[serde(serialize_with = "phrases")]
    phrases: &'a Scene,
    frame: Option<Frame>,
    floor: Packed<'a>,
    reachable: Option<Packed<'a>>,
    doors: Option<[Packed<'a>; 4]>,
    /// The low and the high bit of each cell's shade.
    shades: Option<[Packed<'a>; 2]>,
}

fn phrases<S: Serializer>(scene: &&Scene, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq((0..scene.steps.len()).map(|step| scene.phrase(step)))
}

/// A grid in Base64, which is written a piece at a time.
struct Packed<'a>(&'a BitGrid);

impl fmt::Display for Packed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// A multiple of three, so that only the last piece is padded.
        const WORDS_IN_A_PIECE: usize = 3 * 1024;
        let bytes = |words: &[u64]| words.iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>();
        self.0.words().chunks(WORDS_IN_A_PIECE).try_for_each(|words| f.write_str(&STANDARD.encode(bytes(words))))
    }
}

impl Serialize for Packed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// JSON with no `<` in it, so that no name can end the script element that holds it.
struct WithinScript;

impl serde_json::ser::Formatter for WithinScript {
    fn write_string_fragment<W: Write + ?Sized>(&mut self, output: &mut W, fragment: &str) -> io::Result<()> {
        output.write_all(fragment.replace('<', "\\u003c").as_bytes())
    }
}

/// Writes a template, and has `fill` write each `@@slot@@`. Nothing in a user's text is ever taken for a slot.
fn write_filled<W: Write>(
    output: &mut W,
    template: &str,
    mut fill: impl FnMut(&mut W, &str) -> io::Result<()>,
) -> io::Result<()> {
    let mut parts = template.split("@@").enumerate();
    parts.try_for_each(|(i, part)| if i % 2 == 0 { output.write_all(part.as_bytes()) } else { fill(output, part) })
}

/// Writes all of a page that is around its `body` element.
pub(super) fn write_frame<W: Write>(
    output: &mut W,
    title: &str,
    refreshes: bool,
    write_body: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    write_filled(output, include_str!("page/head.html"), |output, slot| match slot {
        "title" => write!(output, "{}", escaped(if title.is_empty() { "tickpath" } else { title })),
        "style" => write!(output, "{}", include_str!("page/style.css")),
        "policy" => write!(output, "{POLICY}"),
        "frames" if refreshes => write!(output, "; frame-src 'self' file:"),
        "refresh" if refreshes => {
            // A random number tells one writing of the page from the next.
            let version = RandomState::new().hash_one(());
            writeln!(output, "<script data-version=\"{version:x}\">\n{}</script>", include_str!("page/refresh.js"))
        }
        _ => Ok(()),
    })?;
    write_body(output)?;
    writeln!(output, "</html>")
}

impl Scene {
    /// A page that plays the plan, in one file that needs no network.
    pub fn to_html(&self) -> String {
        unlimited_text(|output, allowance| self.write_page(output, self.refreshes, allowance))
    }

    pub(super) fn write_page(
        &self,
        output: &mut impl Write,
        refreshes: bool,
        allowance: &Allowance<'_>,
    ) -> io::Result<()> {
        let shades = self.terrain.even_cost().is_none().then(|| self.shade_bits(allowance)).transpose()?;
        let data = Data {
            scene: self,
            phrases: self,
            frame: self.frame,
            floor: Packed(self.terrain.floor()),
            reachable: self.reachable.as_ref().map(Packed),
            doors: self.doors.as_ref().map(|doors| doors.each_ref().map(Packed)),
            shades: shades.as_ref().map(|shades| shades.each_ref().map(Packed)),
        };
        write_frame(output, &self.title, refreshes, |output| {
            write_filled(output, include_str!("page/page.html"), |output, slot| match slot {
                "data" => Ok(data.serialize(&mut serde_json::Serializer::with_formatter(output, WithinScript))?),
                _ => write!(output, "{}", SCRIPTS.join("\n")),
            })
        })
    }

    fn shade_bits(&self, allowance: &Allowance<'_>) -> io::Result<[BitGrid; 2]> {
        let floor = self.terrain.floor();
        let bytes = 2 * size_of_val(floor.words());
        allowance.holding(bytes).spend(bytes)?;
        let [mut low, mut high] = [(); 2].map(|()| BitGrid::new(floor.width(), floor.height()));
        for run in floor.runs() {
            allowance.spend(run.len() as usize)?;
            for cell in (run.from..run.to).map(|x| Cell::new(x, run.y)) {
                let shade = self.shade(cell);
                low.set(cell, shade & 1 != 0);
                high.set(cell, shade & 2 != 0);
            }
        }
        Ok([low, high])
    }
}
