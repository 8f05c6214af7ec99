//! Ice, belts, portals, switches, barriers, tokens and the crates' targets.

use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Hatch, Ink, Look, Point, SYMBOL_PIXELS, Stamps, Stroke};
use crate::scene::{Prop, PropKind, Scene};

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let follows = Follows::Steps(scene.findings.picked);
    for prop in &scene.props.fixed {
        explain(prop.kind, sketch);
        let cells = prop.cells.clone();
        match prop.kind {
            PropKind::Ice => {
                sketch.list.hatches.push(Hatch { cells, ink: Ink::Swept, spacing: 6, width: 4, hover: "ice".into() })
            }
            PropKind::Belt => sketch.put(Tier::Floor, &cells, look(prop, true)),
            _ => {
                let looks = sketch.either(&prop.active, [look(prop, false), look(prop, true)]);
                sketch.add(Tier::Fixtures, Anchor::Cells(cells), follows, looks);
            }
        }
    }
}

fn explain(kind: PropKind, sketch: &mut Sketch) {
    let (ink, symbol, appearance, text) = match kind {
        PropKind::Ice => (Ink::Trail, "░", "blue stripes", "ice".into()),
        PropKind::Belt => (Ink::Lane, "❯", "chevrons", "belt".into()),
        PropKind::Portal | PropKind::Exit => {
            (Ink::Key1, "◎", "numbered rings", "portal, thin where it only ends".into())
        }
        PropKind::Switch => (Ink::Key1, "▫▪", "small square", sketch.timed("switch, filled if on")),
        PropKind::Plate => (Ink::Key1, "□■", "large square", sketch.timed("plate, filled if on")),
        PropKind::Barrier => (Ink::Key1, "▥", "bars", sketch.timed("barrier of that colour, shut")),
        PropKind::Token | PropKind::Toll => (Ink::Key1, "●◘", "coin and slot", "token and toll".into()),
        PropKind::Target => (Ink::Goal, "✕", "green cross", "a crate's target".into()),
    };
    sketch.explain(ink, symbol, appearance, &text);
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
        (PropKind::Ice, _) => ("ice", Vec::new()),
        (PropKind::Belt, _) => ("belt", vec![Stroke::pointing(Ink::Lane, prop.way, &CHEVRON)]),
        (PropKind::Portal, _) => ("portal", portal(0.16)),
        (PropKind::Exit, _) => ("portal's end", portal(0.05)),
        (PropKind::Switch, true) => ("switch, on:", vec![Stroke::square(ink, 0.26)]),
        (PropKind::Switch, false) => ("switch, off:", empty_square(0.26)),
        (PropKind::Plate, true) => ("plate, on:", vec![Stroke::square(ink, 0.44)]),
        (PropKind::Plate, false) => ("plate, off:", empty_square(0.44)),
        (PropKind::Barrier, true) => ("shut barrier:", [shut, bars.into()].concat()),
        (PropKind::Barrier, false) => ("open barrier:", open),
        (PropKind::Token, true) => ("token", coin(ink)),
        (PropKind::Token, false) => ("token (taken)", Vec::new()),
        (PropKind::Toll, true) => ("toll", [shut, coin(Ink::Floor)].concat()),
        (PropKind::Toll, false) => ("paid toll", open),
        (PropKind::Target, _) => ("crate's target", vec![Stroke::cross(Ink::Goal, 0.2, 0.12)]),
    };
    let stamps = if prop.kind == PropKind::Belt { Stamps::Apart(SYMBOL_PIXELS) } else { Stamps::default() };
    Look::of(strokes).named(format!("{name} {}", prop.detail).trim_end()).stamped(stamps)
}
