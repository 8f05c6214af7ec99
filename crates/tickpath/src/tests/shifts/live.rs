//! A dispatcher leads robots that run late, while cells close and open.

use fastrand::Rng;
use serde_json::{Value, json};

use super::{shift_of, with_jobs};
use crate::tests::orders::{floor, levels};
use crate::tests::properties::seeds;
use crate::{Dispatcher, Leg, Orders, Place, RobotOrders};

const ROUNDS_WITH_CHANGES: u64 = 60;
const MOST_ROUNDS: u64 = 20_000;

/// Each robot's legs so far, and how many of those it has finished.
struct Crew {
    orders: Orders,
    finished: Vec<usize>,
}

impl Crew {
    /// What a robot has been told stays as it is.
    fn read(&mut self, dispatcher: &Dispatcher, context: &Value) {
        for RobotOrders { name, legs } in &mut self.orders.robots {
            let (first, now) = dispatcher.orders(name).unwrap();
            let known = legs.len() - first;
            legs[first..].iter_mut().zip(&now).for_each(|(old, new)| old.between = new.between);
            assert_eq!(legs[first..], now[..known], "{context}");
            legs.extend_from_slice(&now[known..]);
        }
    }

    /// Some finish the next of their legs that they may begin.
    fn drive(&mut self, dispatcher: &mut Dispatcher, dice: &mut Rng) {
        let robots = &self.orders.robots;
        for (number, RobotOrders { name, legs }) in robots.iter().enumerate() {
            let is_over = |(other, leg): &(String, usize), finished: &[usize]| {
                robots.iter().zip(finished).any(|(own, finished)| own.name == *other && finished > leg)
            };
            let now = dispatcher.shift().seconds(dispatcher.tick()).unwrap_or(dispatcher.tick() as f64);
            let is_open = |(from, to): (f64, Option<f64>)| from <= now && to.is_none_or(|to| now <= to);
            let may_begin = |leg: &Leg, finished: &[usize]| {
                leg.after.iter().all(|after| is_over(after, finished)) && leg.between.is_none_or(is_open)
            };
            while legs.get(self.finished[number]).is_some_and(|leg| may_begin(leg, &self.finished)) && dice.u8(..3) > 0
            {
                self.finished[number] += 1;
            }
            dispatcher.report(name, self.finished[number]).unwrap();
        }
    }
}

fn finish_safely(count: u64, fleet: fn(&mut Rng) -> String) {
    for seed in seeds(count) {
        let dice = &mut Rng::with_seed(seed);
        let mut level = with_jobs(&fleet(dice), dice);
        level["job"][0].as_object_mut().unwrap().remove("rate");
        let shift = shift_of(&level);
        let mut dispatcher = shift.dispatcher_ahead(&dice.u8(1..9).to_string()).unwrap();
        let robots = shift.robots().map(|name| RobotOrders { name: name.into(), legs: Vec::new() }).collect();
        let mut crew = Crew { orders: Orders { robots, ..Orders::default() }, finished: vec![0; shift.robots().len()] };
        let worlds: Vec<_> = shift.built.agents().iter().map(|agent| &agent.world).collect();
        let side = worlds[0].width() as i32;
        let is_done = |own: &Dispatcher| own.jobs().iter().filter(|job| job.dropped.is_some()).count() == 6;
        for round in 0.. {
            assert!(round < MOST_ROUNDS, "seed {seed}: {:?}\n{level}", dispatcher.jobs());
            let line = dice.i32(..side).rem_euclid(side);
            match round {
                ..ROUNDS_WITH_CHANGES if dice.u8(..8) == 0 => {
                    dispatcher.close(Place::rectangle((line, 1), (line, side - 1))).unwrap()
                }
                ..=ROUNDS_WITH_CHANGES if dice.u8(..16) == 0 || round == ROUNDS_WITH_CHANGES => {
                    dispatcher.open(Place::rectangle((0, 0), (side - 1, side - 1))).unwrap();
                }
                _ if round > ROUNDS_WITH_CHANGES && is_done(&dispatcher) => break,
                _ => {}
            }
            crew.drive(&mut dispatcher, dice);
            dispatcher.advance(dice.u64(..6)).unwrap();
            crew.read(&dispatcher, &level);
        }
        // That drive knows no clock.
        crew.orders.robots.iter_mut().flat_map(|robot| &mut robot.legs).for_each(|leg| leg.between = None);
        floor::drive(&crew.orders, &worlds, dice, &format!("seed {seed}: {level}"));
    }
}

#[test]
fn robots_of_any_shapes_finish_safely() {
    finish_safely(30, levels::shapes);
}

#[test]
fn robots_that_miss_their_times_at_a_gate_finish_safely() {
    finish_safely(20, |dice| {
        let mut level: Value = serde_json::from_str(&levels::shapes(dice)).unwrap();
        // No body starts on this row.
        let closed = json!({"from": 0, "to": dice.u8(..12)});
        level["gate"] = json!([{"at": {"from": [0, 3], "to": [9, 3]}, "period": dice.u8(30..60), "closed": closed}]);
        level.to_string()
    });
}

#[test]
fn a_crowd_finishes_safely() {
    finish_safely(10, levels::crowd);
}
