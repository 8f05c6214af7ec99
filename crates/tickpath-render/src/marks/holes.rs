//! Holes, the cells that crumble, and the holes that crates have filled.

use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Ink, Look, Point, Stamps, Stroke};
use crate::scene::{Footing, Scene};

const CRACKS: [&[Point]; 2] = [
    &[[-0.36, -0.3], [-0.1, -0.14], [-0.14, 0.08], [0.12, 0.16], [0.2, 0.38]],
    &[[-0.1, -0.14], [0.14, -0.2], [0.36, -0.08]],
];

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    if let Some(holes) = &scene.ground.holes {
        // The ground has their tint, which is all that small cells can show.
        let look = Look::of([pit()]).named("hole").stamped(Stamps::ALL);
        sketch.add_steady(Tier::Floor, Anchor::Grid(holes.clone()), Follows::Ticks, look);
        explain(Footing::Hole, sketch);
    }
    if scene.props.pits.all.is_empty() {
        return;
    }
    let looks = [Footing::Crumbling, Footing::Hole, Footing::Filled].map(|footing| sketch.look(look(footing)));
    for pit in &scene.props.pits.all {
        let footing = match pit.footing.values[..] {
            _ if !sketch.is_still() => pit.footing.clone(),
            // A still has the crates at the end, and these are what has become of some.
            [.., Footing::Filled] if sketch.shows_ways() => Footing::Filled.into(),
            _ => pit.footing.at(0).into(),
        };
        footing.values.iter().for_each(|&footing| explain(footing, sketch));
        let looks = footing.map(|footing| looks[footing as usize]);
        sketch.add(Tier::Sweeps, Anchor::Cells(pit.cell.into()), Follows::Steps(scene.findings.picked), looks);
    }
}

fn pit() -> Stroke {
    Stroke::disc(Ink::Letter, 0.36).fine()
}

fn look(footing: Footing) -> Look {
    match footing {
        Footing::Crumbling => {
            let cracks = CRACKS.map(|crack| Stroke::line(Ink::Faint, crack, 0.035).fine());
            let slab = Stroke::square(Ink::Grid, 0.45).fine();
            let small = Stroke::fill(Ink::Grid).shown_under(Stroke::FINE_PIXELS);
            Look::of([small, slab].into_iter().chain(cracks)).named("crumbling cell")
        }
        Footing::Hole => Look::of([Stroke::fill(Ink::Faint), pit()]).named("hole"),
        Footing::Filled => {
            let lid =
                [Stroke::disc(Ink::Faint, 0.4), Stroke::disc(Ink::Cost2, 0.35), Stroke::cross(Ink::Cost3, 0.2, 0.06)];
            Look::of(lid.map(Stroke::fine)).named("filled hole")
        }
    }
}

fn explain(footing: Footing, sketch: &mut Sketch) {
    match footing {
        Footing::Crumbling => sketch.explain(Ink::Faint, "▨", "cracks", "crumbles once it is left"),
        Footing::Hole => sketch.explain(Ink::Text, "◙", "black on grey", "hole"),
        Footing::Filled => sketch.explain(Ink::Cost3, "⊗", "crossed disc", "hole that a crate has filled"),
    }
}
