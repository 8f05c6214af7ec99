//! A fleet is asked as one body is, and nothing that is for one body answers for a part of it.

use tickpath::{Agent, Cell, Level, Limit, Limits, Minimize, Outcome, Plan, Stop, World};

fn swap(minimize: Minimize) -> World {
    let agents = [Agent::new((0, 0)).goal((4, 0)), Agent::new((4, 0)).goal((0, 0))];
    agents.into_iter().fold(Level::new(".....\n#.###"), Level::agent).fleet_minimize(minimize).build().unwrap()
}

#[test]
fn a_plan_has_every_agent_and_keeps_its_totals_in_a_file() {
    for (minimize, ticks) in [(Minimize::Sum, 11), (Minimize::Makespan, 7)] {
        let world = swap(minimize);
        let plan = Plan::from_json(&world.solve().to_json()).unwrap();
        world.verify(&plan).unwrap();
        assert_eq!((plan.ticks(), plan.makespan()), (ticks, 7));
        assert_eq!(world.ticks(&Limits::new()).unwrap(), Some(ticks));
        assert!(plan.start().is_none());
        for (name, own) in plan.agents() {
            assert_eq!(plan.steps().filter(|step| step.agent() == Some(name)).count(), own.steps().len());
        }
        assert_eq!(plan.until(2).sum(), 4);
    }
}

#[test]
fn what_is_for_one_body_refuses_a_fleet() {
    let (fleet, limits) = (swap(Minimize::Sum), Limits::new());
    let plan = fleet.solve().plan().cloned().unwrap();
    let refusals = [
        fleet.planner().err(),
        fleet.solve_nearest(&limits).err(),
        fleet.analyze(&limits).err(),
        fleet.play("east").err(),
        fleet.solve_after(&plan, &limits).err(),
        fleet.cells((0, 0), "east").err(),
    ];
    for refusal in refusals {
        assert!(refusal.unwrap().message().contains("this is a fleet"));
    }

    let (_, alone) = fleet.agents().next().unwrap();
    assert!(alone.verify(&plan).unwrap_err().message().contains("plan of a fleet"));
    assert!(alone.solve_after(&plan, &limits).unwrap_err().message().contains("plan of a fleet"));
    assert!(fleet.verify(alone.solve().plan().unwrap()).unwrap_err().message().contains("plan of one body"));
}

#[test]
fn a_stop_names_the_agents_that_were_stuck() {
    let stopped = |names: &[&str]| {
        let stuck = names.iter().zip(3..).map(|(&name, x)| (name.into(), Cell::new(x, 4))).collect();
        Outcome::Stopped(Stop { is_of_fleet: true, stuck, ..Stop::new(Limit::Time, 9, None) })
    };
    for (names, ending) in [
        (&[][..], "none was found"),
        (&["\x1b[2J"], r#"none was found. The agent "\u{1b}[2J" at [3, 4] was stuck."#),
        (&["a", "b"], r#"none was found. The agents "a" at [3, 4] and "b" at [4, 4] were stuck."#),
        (&["a"; 6], r#", "a" at [7, 4] and "a" at [8, 4] were stuck."#),
        (&["a"; 18], r#", "a" at [8, 4] and 12 more were stuck."#),
    ] {
        let outcome = stopped(names);
        assert!(outcome.to_string().ends_with(ending), "{outcome}");
        assert_eq!(outcome.to_json().matches(r#""agent""#).count(), names.len());
    }
    assert!(stopped(&["a"]).to_json().ends_with(r#""stuck":[{"agent":"a","at":[3,4]}]}"#));
    assert!(!stopped(&[]).to_json().contains("stuck"));
}
