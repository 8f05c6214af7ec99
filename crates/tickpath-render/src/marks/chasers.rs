//! Chasers, their ways, and the one that catches the body.

use tickpath_model::level::Axis;
use tickpath_model::level::caps::counted;

use super::sketch::{Follows, Sketch, Tier};
use crate::list::{Anchor, Ink, Look, Point, Sizing, Stroke, Track, middle};
use crate::scene::{Pursuer, Scene};

const RIGHT_HORN: [Point; 4] = [[0.08, -0.2], [0.27, -0.28], [0.38, -0.46], [0.36, -0.06]];

pub fn draw(scene: &Scene, sketch: &mut Sketch) {
    let follows = Follows::Steps(scene.findings.picked);
    let shows_ways = sketch.shows_ways();
    for pursuer in &scene.props.pursuers {
        let place = Anchor::Dash(pursuer.way.clone(), pursuer.reached.clone());
        sketch.add_steady(Tier::Guards, place, follows, Look::of(head()).named(describe(pursuer)));
        let text = if shows_ways { "chaser at the end, and its way" } else { "chaser, which moves before each step" };
        sketch.explain(Ink::Guard, "●", "horned head", text);
        if shows_ways && pursuer.way.len() > 1 {
            // It is thin, and over the body's trail, since it often follows that.
            sketch.put_line(Tier::Bodies, Ink::Guard, pursuer.way.iter().copied().map(middle), 0.04);
            sketch.put_at(Tier::Bodies, middle(pursuer.way[0]), [Stroke::ring(Ink::Guard, 0.2, 0.06)]);
        }
        pounce(pursuer, scene, sketch);
    }
}

fn head() -> Vec<Stroke> {
    let horns = [1.0, -1.0].map(|side| Stroke::polygon(Ink::Guard, RIGHT_HORN.map(|[x, y]| [side * x, y])));
    let eyes = [0.12, -0.12].map(|x| Stroke::disc(Ink::Floor, 0.06).at([x, 0.0]).fine());
    [&horns[..], &[Stroke::disc(Ink::Guard, 0.33).at([0.0, 0.05])], &eyes].concat()
}

fn describe(Pursuer { chaser, .. }: &Pursuer) -> String {
    let axis = if chaser.first == Axis::Horizontal { "horizontal" } else { "vertical" };
    format!("{}: chases by {} a turn, {axis} first", chaser.name, counted(chaser.steps, "step"))
}

/// A thick line to the body, once the last legal step has ended.
fn pounce(pursuer: &Pursuer, scene: &Scene, sketch: &mut Sketch) {
    let Some(&caught) = pursuer.pounce.last() else { return };
    let way: Vec<Point> = pursuer.pounce.iter().copied().map(middle).collect();
    let line = Stroke::line(Ink::Guard, way, 0.18).scaled(Sizing::Cells);
    let look = sketch.look(Look::of([line, Stroke::ring(Ink::Guard, 0.52, 0.1).at(middle(caught))]));
    let last_step = if sketch.is_still() { 0 } else { scene.actor().steps.len() - 1 };
    let looks = Track::changing(sketch.look(Look::default()), Some((last_step, look)));
    sketch.add(Tier::Items, Anchor::Stances(vec![[0.0; 2].into()]), Follows::Steps(scene.findings.picked), looks);
    sketch.explain(Ink::Guard, "━◯", "thick orange line", "the chaser catches the body");
}
