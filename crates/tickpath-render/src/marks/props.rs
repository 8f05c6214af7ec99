//! Ice, belts, portals, switches, barriers, tokens and the crates' targets.

use super::flags::FlagMarks;
use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Hatch, Ink, Look, Point, SYMBOL_PIXELS, Stamps, Stroke};
use crate::scene::{Prop, PropKind, Scene};

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let follows = Follows::Steps(scene.findings.picked);
    let flags = FlagMarks::explained(scene, sketch);
    for prop in &scene.props.fixed {
        explain(prop.kind, sketch);
        let cells = prop.cells.clone();
        match prop.kind {
            PropKind::Ice => {
                // The usual stripes have the colour of what can be reached.
                let (ink, width) = if scene.ground.highlight.is_some() { (Ink::Trail, 1) } else { (Ink::Swept, 4) };
                sketch.list.hatches.push(Hatch { cells, ink, spacing: 6, width, hover: "ice".into() });
            }
            PropKind::Belt => sketch.put(Tier::Floor, &cells, look(prop, flags, true)),
            _ => {
                let looks = sketch.either(&prop.active, [look(prop, flags, false), look(prop, flags, true)]);
                sketch.add(tier(prop, flags), Anchor::Cells(cells), follows, looks);
            }
        }
    }
}

fn tier(prop: &Prop, flags: FlagMarks) -> Tier {
    match prop.kind {
        // It is taken under the body, and is to be seen there.
        PropKind::Token => Tier::Items,
        // A trail over them would hide their numbers.
        PropKind::Switch | PropKind::Plate | PropKind::Barrier if flags.are_numbered => Tier::Trails,
        _ => Tier::Fixtures,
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

fn look(prop: &Prop, flags: FlagMarks, is_active: bool) -> Look {
    const CHEVRON: [Point; 6] = [[0.2, 0.0], [-0.06, 0.3], [-0.22, 0.3], [0.04, 0.0], [-0.22, -0.3], [-0.06, -0.3]];
    const CHECK: [Point; 3] = [[-0.1, 0.0], [-0.03, 0.08], [0.1, -0.08]];
    const SWITCH_REACH: f64 = 0.26;
    const PLATE_REACH: f64 = 0.44;
    let ink = Ink::of_group(prop.group);
    let portal = |width| vec![Stroke::ring(ink, 0.38, width), Stroke::label(Ink::Text, 0.4, prop.group)];
    let coin = |face| vec![Stroke::disc(Ink::Text, 0.26), Stroke::disc(face, 0.2)];
    let check = Stroke::line(Ink::Text, CHECK, 0.05);
    let open = vec![Stroke::outline(ink, 0.07)];
    let shut = vec![Stroke::outline(ink, 0.07), Stroke::fill(ink)];
    let (name, strokes) = match (prop.kind, is_active) {
        (PropKind::Ice, _) => ("ice", Vec::new()),
        (PropKind::Belt, _) => ("belt", vec![Stroke::pointing(Ink::Lane, prop.way, &CHEVRON)]),
        (PropKind::Portal, _) => ("portal", portal(0.16)),
        (PropKind::Exit, _) => ("portal's end", portal(0.05)),
        (PropKind::Switch, true) => ("switch, on:", flags.switch(prop, SWITCH_REACH, true)),
        (PropKind::Switch, false) => ("switch, off:", flags.switch(prop, SWITCH_REACH, false)),
        (PropKind::Plate, true) => ("plate, on:", flags.switch(prop, PLATE_REACH, true)),
        (PropKind::Plate, false) => ("plate, off:", flags.switch(prop, PLATE_REACH, false)),
        (PropKind::Barrier, true) => ("shut barrier:", flags.barrier(prop, true)),
        (PropKind::Barrier, false) => ("open barrier:", flags.barrier(prop, false)),
        (PropKind::Token, true) => ("token (not taken)", coin(ink)),
        (PropKind::Token, false) => {
            ("token (taken)", vec![Stroke::disc(ink, 0.24), Stroke::disc(Ink::Floor, 0.19), check])
        }
        (PropKind::Toll, true) => ("unpaid toll", [shut, coin(Ink::Floor)].concat()),
        (PropKind::Toll, false) => ("paid toll", open),
        (PropKind::Target, _) => ("crate's target", vec![Stroke::cross(Ink::Goal, 0.2, 0.12)]),
    };
    let stamps = if prop.kind == PropKind::Belt { Stamps::Apart(SYMBOL_PIXELS) } else { Stamps::default() };
    Look::of(strokes).named(format!("{name} {}", prop.detail).trim_end()).called(prop.name.as_deref()).stamped(stamps)
}
