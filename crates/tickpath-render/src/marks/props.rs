//! Ice, belts, portals, switches, barriers, tokens and crates.

use super::sheet::{Follows, Layer, Sheet};
use crate::list::{Hatch, Ink, Look, Place, Point, SYMBOL_PIXELS, Scale, Stamps, Stroke, middle};
use crate::scene::{Kind, Prop, Scene};

pub fn draw(scene: &Scene, sheet: &mut Sheet) {
    let follows = Follows::Steps(scene.findings.picked);
    for prop in &scene.props.fixed {
        explain(prop.kind, sheet);
        let cells = prop.cells.clone();
        match prop.kind {
            Kind::Ice => {
                sheet.list.hatches.push(Hatch { cells, ink: Ink::Swept, spacing: 6, width: 4, hover: "ice".into() })
            }
            Kind::Belt => sheet.put(Layer::Floor, &cells, look(prop, true)),
            _ => {
                let looks = sheet.either(&prop.active, [look(prop, false), look(prop, true)]);
                sheet.add(Layer::Fixtures, Place::Cells(cells), follows, looks);
            }
        }
    }
    crates(scene, sheet);
}

fn explain(kind: Kind, sheet: &mut Sheet) {
    let (ink, symbol, appearance, text) = match kind {
        Kind::Ice => (Ink::Trail, "░", "blue stripes", "ice".into()),
        Kind::Belt => (Ink::Lane, "❯", "chevrons", "belt".into()),
        Kind::Portal | Kind::Exit => (Ink::Key1, "◎", "numbered rings", "portal, thin where it only ends".into()),
        Kind::Switch => (Ink::Key1, "▫▪", "small square", sheet.timed("switch, filled if on")),
        Kind::Plate => (Ink::Key1, "□■", "large square", sheet.timed("plate, filled if on")),
        Kind::Barrier => (Ink::Key1, "▥", "bars", sheet.timed("barrier of that colour, shut")),
        Kind::Token | Kind::Toll => (Ink::Key1, "●◘", "coin and slot", "token and toll".into()),
        Kind::Target => (Ink::Goal, "✕", "green cross", "a crate's target".into()),
    };
    sheet.explain(ink, symbol, appearance, &text);
}

fn look(prop: &Prop, is_active: bool) -> Look {
    const CHEVRON: [Point; 6] = [[0.2, 0.0], [-0.06, 0.3], [-0.22, 0.3], [0.04, 0.0], [-0.22, -0.3], [-0.06, -0.3]];
    let ink = Ink::of_group(prop.group);
    let portal = |width| vec![Stroke::ring(ink, 0.38, width), Stroke::label(Ink::Text, 0.4, prop.group)];
    let empty_square = |reach| vec![Stroke::square(ink, reach), Stroke::square(Ink::Floor, reach - 0.1)];
    let coin = |face| vec![Stroke::disc(Ink::Text, 0.26), Stroke::disc(face, 0.2)];
    let bars = [-0.22, 0.0, 0.22].map(|x| Stroke::line(Ink::Letter, [[x, -0.34], [x, 0.34]], 0.06).fine());
    let open = vec![Stroke::outline(ink, 0.07)];
    let shut = vec![Stroke::outline(ink, 0.07), Stroke::fill(ink)];
    let (name, strokes) = match (prop.kind, is_active) {
        (Kind::Ice, _) => ("ice", Vec::new()),
        (Kind::Belt, _) => ("belt", vec![Stroke::pointing(Ink::Lane, prop.way, &CHEVRON)]),
        (Kind::Portal, _) => ("portal", portal(0.16)),
        (Kind::Exit, _) => ("portal's end", portal(0.05)),
        (Kind::Switch, true) => ("switch, on:", vec![Stroke::square(ink, 0.26)]),
        (Kind::Switch, false) => ("switch, off:", empty_square(0.26)),
        (Kind::Plate, true) => ("plate, on:", vec![Stroke::square(ink, 0.44)]),
        (Kind::Plate, false) => ("plate, off:", empty_square(0.44)),
        (Kind::Barrier, true) => ("shut barrier:", [shut, bars.into()].concat()),
        (Kind::Barrier, false) => ("open barrier:", open),
        (Kind::Token, true) => ("token", coin(ink)),
        (Kind::Token, false) => ("token (taken)", Vec::new()),
        (Kind::Toll, true) => ("toll", [shut, coin(Ink::Floor)].concat()),
        (Kind::Toll, false) => ("paid toll", open),
        (Kind::Target, _) => ("crate's target", vec![Stroke::cross(Ink::Goal, 0.2, 0.12)]),
    };
    let stamps = if prop.kind == Kind::Belt { Stamps::Apart(SYMBOL_PIXELS) } else { Stamps::default() };
    Look::of(strokes).named(format!("{name} {}", prop.detail).trim_end()).stamped(stamps)
}

fn crates(scene: &Scene, sheet: &mut Sheet) {
    let crate_with =
        |rim| Look::of([Stroke::square(rim, 0.37), Stroke::square(Ink::Cost3, 0.3), Stroke::cross(rim, 0.28, 0.06)]);
    for track in &scene.props.crates {
        let is_home = track.map(|cell| scene.props.is_target(cell));
        let looks = sheet.either(&is_home, [Ink::Text, Ink::Goal].map(|rim| crate_with(rim).named("crate")));
        sheet.add(Layer::Bodies, Place::Walk(track.clone()), Follows::Steps(scene.findings.picked), looks);
        let text = if sheet.is_still() { "crate at the end, pale where it began" } else { "crate" };
        sheet.explain(Ink::Text, "⊠", "crossed box", text);
        if sheet.is_still() && track.values.len() > 1 {
            let way: Vec<Point> = track.values.iter().copied().map(middle).collect();
            let beginning = [Stroke::square(Ink::Cost3, 0.32), Stroke::square(Ink::Cost1, 0.25)];
            sheet.put_at(Layer::Floor, [0.0; 2], [Stroke::line(Ink::Cost3, &way[..], 0.3).scaled(Scale::Cells)]);
            sheet.put_at(Layer::Floor, way[0], beginning);
        }
    }
}
