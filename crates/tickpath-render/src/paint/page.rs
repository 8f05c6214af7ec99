//! The plan as one HTML file that needs no network.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};

use serde::Serialize;

use super::words::escaped;
use crate::list::DisplayList;

/// The page's Content Security Policy.
pub const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";

/// Each comes after those that it imports. They are joined into one, so no two may have a top-level name in common.
const MODULES: [&str; 19] = [
    include_str!("../page/script/dom.js"),
    include_str!("../page/script/list.js"),
    include_str!("../page/script/view.js"),
    include_str!("../page/script/gestures.js"),
    include_str!("../page/script/movers.js"),
    include_str!("../page/script/ground.js"),
    include_str!("../page/script/stamps.js"),
    include_str!("../page/script/placing.js"),
    include_str!("../page/script/draw.js"),
    include_str!("../page/script/hover.js"),
    include_str!("../page/script/panel/steps.js"),
    include_str!("../page/script/captions.js"),
    include_str!("../page/script/panel/chart.js"),
    include_str!("../page/script/panel/agents.js"),
    include_str!("../page/script/player.js"),
    include_str!("../page/script/replay.js"),
    include_str!("../page/standalone/plays.js"),
    include_str!("../page/standalone/resume.js"),
    include_str!("../page/standalone/main.js"),
];

const STYLE: &str = concat!(
    include_str!("../page/style/inks.css"),
    include_str!("../page/style/controls.css"),
    include_str!("../page/style/page.css"),
);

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
pub fn write_frame<W: Write>(
    output: &mut W,
    title: &str,
    refreshes: bool,
    write_body: impl FnOnce(&mut W) -> io::Result<()>,
) -> io::Result<()> {
    write_filled(output, include_str!("../page/head.html"), |output, slot| match slot {
        "title" => write!(output, "{}", escaped(if title.is_empty() { "tickpath" } else { title })),
        "style" => write!(output, "{STYLE}"),
        "policy" => write!(output, "{POLICY}"),
        "frames" if refreshes => write!(output, "; frame-src 'self' file:"),
        "refresh" if refreshes => {
            // A random number tells one writing of the page from the next.
            let version = RandomState::new().hash_one(());
            let script = include_str!("../page/standalone/refresh.js");
            writeln!(output, "<script data-version=\"{version:x}\">\n{script}</script>")
        }
        _ => Ok(()),
    })?;
    write_body(output)?;
    writeln!(output, "</html>")
}

/// Each play has a name and a display list. They are made one at a time, and the first is shown first.
pub fn write<'a>(
    output: &mut impl Write,
    title: &str,
    mut plays: impl Iterator<Item = io::Result<(String, DisplayList<'a>)>>,
    refreshes: bool,
) -> io::Result<()> {
    write_frame(output, title, refreshes, |output| {
        write_filled(output, include_str!("../page/page.html"), |output, slot| match slot {
            "plays" => plays.try_for_each(|play| play.and_then(|(name, list)| write_play(output, &name, &list))),
            _ => write_script(output),
        })
    })
}

/// Joins the modules with no bundler. For that, an `import` statement must take one line and rename nothing.
fn write_script(output: &mut impl Write) -> io::Result<()> {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    lines.filter(|line| !line.starts_with("import ")).try_for_each(|line| writeln!(output, "{line}"))
}

fn write_play(output: &mut impl Write, name: &str, list: &DisplayList<'_>) -> io::Result<()> {
    write!(output, r#"<script type="application/json" data-name="{}">"#, escaped(name))?;
    list.serialize(&mut serde_json::Serializer::with_formatter(&mut *output, WithinScript))?;
    writeln!(output, "</script>")
}
