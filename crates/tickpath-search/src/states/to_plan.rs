//! Writes a trail down as a plan, with what each step does to the level.

use super::best_first::Playthrough;
use super::game::{Game, GameAct, Transition};
use crate::request::to_plan::Writer;
use tickpath_model::grid::Cell;
use tickpath_model::plan::{Effects, Plan};

pub(super) fn to_plan(game: &Game<'_>, trail: &Playthrough) -> Plan {
    let graph = game.graph;
    let mechanisms = graph.marks.mechanisms;
    let standing = |state| Effects::new(mechanisms, Vec::new(), Vec::new(), game.flags(state));
    let mut writer = Writer::new(game.world);
    let mut effects = vec![standing(game.start)];
    for &(step, begins) in trail {
        if writer.wait_until(begins) {
            effects.push(standing(step.from));
        }
        match step.act {
            GameAct::Collect(item) => writer.collect(item as usize, begins + step.ticks),
            GameAct::Move(link) => {
                let name = &graph.moves.motion(graph.link(link).motion).name;
                writer.add_move(name, graph.spot(step.to.spot).pose, begins + step.ticks);
            }
        }
        effects.push(Effects::new(mechanisms, pushed(game, step), paid(game, step), game.flags(step.to)));
    }
    let mut plan = writer.finish();
    if game.world.reacts() {
        plan.effects = effects;
    }
    plan
}

fn pushed(game: &Game<'_>, step: Transition) -> Vec<(Cell, Cell)> {
    let [from, to] = [step.from, step.to].map(|state| game.graph.spot(state.spot).pose);
    let shape = &game.world.body.facings[to.facing].shape;
    let in_the_way = game.crates_in(step.from).iter().filter(|&&cell| shape.contains(cell - to.at));
    in_the_way.map(|&cell| (cell, cell + (to.at - from.at))).collect()
}

fn paid(game: &Game<'_>, step: Transition) -> Vec<Cell> {
    let marks = &game.graph.marks;
    let tolls = marks.purses.iter().fold(0, |all, purse| all | purse.tolls);
    let bits = tolls & game.setting(step.to).used & !game.setting(step.from).used;
    let mut cells: Vec<Cell> =
        (0..).zip(&marks.token_cells).filter(|(bit, _)| bits >> bit & 1 == 1).map(|(_, &cell)| cell).collect();
    cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
    cells
}
