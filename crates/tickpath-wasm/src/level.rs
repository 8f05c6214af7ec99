//! A level, and the world that is built from it when one is first needed.

use std::path::Path;

use serde_json::json;
use tickpath::{Analysis, Error, Given, Judge, Limits, Outcome, Plan, Record, Scenario, Scene, Shift, World};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;
use crate::game::Game;
use crate::options::Options;
use crate::picture::Picture;
use crate::planner::Planner;

/// The files that levels are read from.
#[wasm_bindgen]
#[derive(Default)]
pub struct Files(Given);

#[wasm_bindgen]
impl Files {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        self.0.add(name, bytes);
    }

    /// A file's text, in whichever encoding it was saved.
    pub fn text(&self, name: &str) -> Result<String> {
        Ok(self.0.in_place_of_the_disk(|| tickpath::read_text(name.as_ref()))?)
    }

    /// The levels of a file: one, or those of a collection or a judge's input.
    pub fn open(&self, name: &str, options: &str) -> Result<Vec<Level>> {
        let read = |own: &mut Options| Ok((own.changes()?, levels_in(name.as_ref(), own)?));
        let (change, levels) = self.0.in_place_of_the_disk(|| Options::read(options, read))?;
        Ok(levels.into_iter().map(|level| Level::of(change(level), self.0.clone())).collect())
    }
}

fn levels_in(path: &Path, options: &mut Options) -> Result<Vec<tickpath::Level>, Error> {
    let judge = match options.take::<String>("judge")?.as_deref() {
        None => Judge::of_file(path),
        Some("robot") => Some(Judge::Robot),
        Some("maze") => Some(Judge::Maze),
        Some("sokoban") => Some(Judge::Sokoban),
        Some(other) => return Err(Error::new(format!(r#"judge is "robot", "maze" or "sokoban", not {other:?}"#))),
    };
    match (judge, options.take("agents")?) {
        (_, Some(agents)) => Ok(vec![Scenario::load(path)?.fleet(agents, None)?]),
        (Some(judge), _) => judge.read(tickpath::read_text(path)?.as_bytes()).named(path.to_string_lossy()).collect(),
        (None, None) => Ok(vec![tickpath::Level::load(path)?]),
    }
}

#[wasm_bindgen]
pub struct Level {
    level: tickpath::Level,
    files: Given,
    world: Option<World>,
    /// The latest of each, so that its picture takes no second search.
    outcome: Option<Outcome>,
    analysis: Option<Analysis>,
}

impl Level {
    fn of(level: tickpath::Level, files: Given) -> Self {
        Self { level, files, world: None, outcome: None, analysis: None }
    }

    fn world(&mut self, limits: &Limits) -> Result<World, Error> {
        if let Some(world) = &self.world {
            return Ok(world.clone());
        }
        let world = self.files.in_place_of_the_disk(|| self.level.build_with(limits))?;
        Ok(self.world.insert(world).clone())
    }

    fn search(&mut self, options: &str) -> Result<Outcome, Error> {
        let read =
            |own: &mut Options| Ok((own.limits(Limits::new())?, own.take("nearest")?, own.take::<String>("moves")?));
        let (limits, nearest, moves) = Options::read(options, read)?;
        let world = self.world(&limits)?;
        match (moves, nearest) {
            (Some(_), Some(true)) => Err(Error::new("`moves` and `nearest` cannot be given together")),
            (Some(moves), _) => world.solve_after(&world.play(&moves)?, &limits),
            (None, Some(true)) => world.solve_nearest(&limits),
            (None, _) => Ok(world.solve_with(&limits)),
        }
    }

    /// `text` is a plan's JSON, or a list of moves.
    fn plan(&mut self, text: &str) -> Result<(World, Plan), Error> {
        let world = self.world(&Limits::new())?;
        let plan = if text.trim_start().starts_with('{') { Plan::from_json(text)? } else { world.play(text)? };
        Ok((world, plan))
    }

    fn shift(&self, robots: Option<usize>) -> Result<Shift, Error> {
        self.files
            .in_place_of_the_disk(|| robots.map_or_else(|| self.level.shift(), |count| self.level.shift_of(count)))
    }

    /// Those of a plan, or for a shift of the first record. All its records must be legal.
    fn ticks_if_legal(&mut self, text: &str) -> Result<u64, Error> {
        if self.level.is_shift() {
            let records = Record::all_from_json(text)?;
            records.iter().try_for_each(|record| self.shift(Some(record.robots()))?.verify(record))?;
            return Ok(records[0].ticks);
        }
        let (world, plan) = self.plan(text)?;
        world.verify_with(&plan, &Limits::new()).map(|()| world.ticks_of(&plan))
    }
}

fn limits_in(options: &str) -> Result<Limits, Error> {
    Options::read(options, |own| own.limits(Limits::new()))
}

#[wasm_bindgen]
impl Level {
    pub fn of_grid(width: usize, walls: &[u8], costs: Option<Vec<u32>>, options: &str) -> Result<Self> {
        let change = Options::read(options, Options::changes)?;
        Ok(Self::of(change(tickpath::Level::from_grid(width, walls, costs.as_deref())?), Given::default()))
    }

    pub fn schema() -> String {
        tickpath::Level::schema()
    }

    pub fn keys_of_case(&self) -> Option<String> {
        self.level.keys_of_case().map(|keys| keys.to_string())
    }

    /// The names of the files that it reads.
    pub fn files(&self) -> Vec<String> {
        let paths = self.files.in_place_of_the_disk(|| self.level.files());
        paths.iter().map(|path| path.to_string_lossy().into()).collect()
    }

    pub fn info(&self) -> Result<String> {
        Ok(self.files.in_place_of_the_disk(|| self.level.info())?.to_string())
    }

    pub fn summary(&mut self) -> Result<String> {
        let world = self.world(&Limits::new())?;
        let par = world
            .par()
            .map(|par| if let tickpath::Par::Ticks(ticks) = par { json!(ticks) } else { json!("unreachable") });
        let (width, height, warnings) = (world.width(), world.height(), world.warnings());
        Ok(json!({ "name": world.name(), "width": width, "height": height, "par": par, "warnings": warnings })
            .to_string())
    }

    /// The cells of the map, or 0 before it is read.
    pub fn cells(&self) -> usize {
        self.world.as_ref().map_or(0, |world| world.width() * world.height())
    }

    pub fn solve(&mut self, options: &str) -> Result<String> {
        // A limit in the building is one before the search has learnt anything.
        let stopped = |error: Error| error.limit().map(|limit| Outcome::Stopped(limit.into())).ok_or(error);
        let outcome = self.search(options).or_else(stopped)?;
        Ok(self.outcome.insert(outcome).to_json())
    }

    pub fn analyze(&mut self, options: &str) -> Result<String> {
        let limits = limits_in(options)?;
        let analysis = self.world(&Limits::new())?.analyze(&limits)?;
        let mut json = Vec::new();
        self.analysis.insert(analysis).write_json(&mut json, "", 0).expect("memory takes any write");
        Ok(String::from_utf8_lossy(&json).into())
    }

    /// Holds the latest outcome to the level's `par` and `must_use`.
    pub fn verdict(&mut self, options: &str) -> Result<String> {
        self.level.check_par()?;
        let world = self.world(&Limits::new())?;
        let outcome = self.outcome.as_ref().expect("it has been solved");
        let verdict = world.verdict(outcome, &limits_in(options)?);
        Ok(json!({ "passed": verdict.passed(), "message": verdict.sentence(outcome), "bypass": verdict.bypass })
            .to_string())
    }

    pub fn simulate(&self, options: &str) -> Result<String> {
        let read = |own: &mut Options| Ok((own.take("robots")?, own.simulation()?, own.limits(Limits::new())?));
        let (robots, simulation, limits) = Options::read(options, read)?;
        Ok(self.shift(robots)?.simulate_with(&simulation, &limits)?.to_json())
    }

    pub fn verify(&mut self, plan: &str) -> Result<String> {
        let json = match self.ticks_if_legal(plan) {
            Ok(ticks) => json!({ "legal": true, "message": "legal", "ticks": ticks }),
            Err(error) => {
                let wrong = error.violation().cloned().ok_or(error)?;
                let (step, cell, agents, tick) = (wrong.step(), wrong.cell(), wrong.agents(), wrong.tick());
                json!({ "legal": false, "message": wrong.to_string(), "step": step, "cell": cell, "agents": agents, "tick": tick })
            }
        };
        Ok(json.to_string())
    }

    pub fn game(&mut self, options: &str) -> Result<Game> {
        Ok(Game::new(self.world(&Limits::new())?.game()?, limits_in(options)?))
    }

    pub fn planner(&self, options: &str) -> Result<Planner> {
        let read = |own: &mut Options| Ok((own.changes()?(self.level.clone()), own.limits(Limits::new())?));
        let (level, limits) = Options::read(options, read)?;
        Ok(Planner::new(self.files.in_place_of_the_disk(|| level.planner())?, limits))
    }

    pub fn picture_of_draft(&self) -> Result<Picture> {
        Ok(Picture::new(self.files.in_place_of_the_disk(|| Scene::of_draft(&self.level))?))
    }

    /// That of the latest outcome.
    pub fn picture_of_outcome(&mut self, options: &str) -> Result<Picture> {
        let (limits, picked) =
            Options::read(options, |own| Ok((own.limits(Limits::new())?, own.take::<String>("pick")?)))?;
        let world = self.world(&Limits::new())?;
        let outcome = self.outcome.as_ref().expect("it has been solved");
        Ok(Picture::new(Scene::picking(&world, outcome, picked.as_deref(), &limits)?))
    }

    /// That of the latest analysis.
    pub fn picture_of_analysis(&mut self, options: &str) -> Result<Picture> {
        let world = self.world(&Limits::new())?;
        let analysis = self.analysis.as_ref().expect("it has been analyzed");
        Ok(Picture::new(Scene::of_analysis(&world, analysis, &limits_in(options)?)))
    }

    /// A label and a sentence for each finding of the latest analysis.
    pub fn findings(&self) -> String {
        json!(self.analysis.as_ref().map(Analysis::findings)).to_string()
    }

    pub fn picture_of_plan(&mut self, plan: &str, picked: Option<String>) -> Result<Picture> {
        let (world, plan) = self.plan(plan)?;
        Ok(Picture::new(Scene::of_plan_picking(&world, &plan, picked.as_deref())?))
    }
}
