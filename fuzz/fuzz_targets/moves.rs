//! Lists of moves.
#![no_main]

use tickpath::{Ice, Level, Limits};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let world = Level::new("@~~.$\n.o..!").ice(Ice::new('~')).crates('o').build().expect("a valid level");
    if let Ok(beginning) = world.play(text) {
        let outcome = world.solve_after(&beginning, &Limits::new()).expect("a legal beginning");
        outcome.best().into_iter().for_each(|plan| world.verify(plan).expect("a legal plan"));
    }
});
