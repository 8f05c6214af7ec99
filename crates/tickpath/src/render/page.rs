//! The plan as one HTML file that needs no network.

use std::hash::BuildHasher;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::scene::Scene;
use super::still::escaped;
use crate::grid::{BitGrid, Cell, Frame};

/// In the order in which they depend on each other.
const SCRIPTS: [&str; 10] = [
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
];

/// The scene, with its large parts packed. `page/types.d.ts` describes it for the script.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    #[serde(flatten)]
    scene: &'a Scene,
    phrases: Vec<String>,
    frame: Option<Frame>,
    floor: String,
    reachable: Option<String>,
    doors: Option<[String; 4]>,
    /// The low and the high bit of each cell's shade.
    shades: Option<[String; 2]>,
}

fn packed(grid: &BitGrid) -> String {
    STANDARD.encode(grid.words().iter().flat_map(|word| word.to_le_bytes()).collect::<Vec<u8>>())
}

/// It tells one writing of the page from the next by a hash of the data.
fn refresh_script(json: &str) -> String {
    let version = FxBuildHasher.hash_one(json);
    format!("<script data-version=\"{version:x}\">\n{}</script>\n", include_str!("page/refresh.js"))
}

impl Scene {
    /// A page that plays the plan, in one file that needs no network.
    pub fn to_html(&self) -> String {
        let floor = self.terrain.floor();
        let shade_bit = |bit: usize| {
            let is_set = |cell: Cell| floor.get(cell) && self.shade(cell) >> bit & 1 == 1;
            packed(&BitGrid::from_fn(floor.width(), floor.height(), |x, y| is_set(Cell::new(x as i32, y as i32))))
        };
        let data = Data {
            scene: self,
            phrases: (0..self.steps.len()).map(|step| self.phrase(step)).collect(),
            frame: self.frame,
            floor: packed(floor),
            reachable: self.reachable.as_ref().map(packed),
            doors: self.doors.as_ref().map(|doors| doors.each_ref().map(packed)),
            shades: self.terrain.even_cost().is_none().then(|| [0, 1].map(shade_bit)),
        };
        // With no `<` in it, no name can end the script element that holds it.
        let json = serde_json::to_string(&data).expect("a scene has only plain values").replace('<', "\\u003c");
        let (title, script) =
            (escaped(if self.title.is_empty() { "tickpath" } else { &self.title }), SCRIPTS.join("\n"));
        let (frames, refresh) =
            if self.refreshes { ("; frame-src 'self' file:", refresh_script(&json)) } else { ("", String::new()) };
        // The template is split first, so that nothing in a user's text is taken for a slot.
        let fill = |(i, part): (usize, &'static str)| match (i % 2, part) {
            (0, text) => text,
            (_, "title") => title.as_str(),
            (_, "style") => include_str!("page/style.css"),
            (_, "frames") => frames,
            (_, "refresh") => refresh.as_str(),
            (_, "data") => json.as_str(),
            _ => script.as_str(),
        };
        include_str!("page/page.html").split("@@").enumerate().map(fill).collect()
    }
}
