//! A game, with the limits of its searches.

use serde_json::json;
use tickpath::{Limits, Scene};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::failure::Result;
use crate::options::Options;
use crate::picture::Picture;

#[wasm_bindgen]
pub struct Game {
    game: tickpath::Game,
    limits: Limits,
}

impl Game {
    pub fn new(game: tickpath::Game, limits: Limits) -> Self {
        Self { game, limits }
    }

    fn limits(&self, options: &str) -> Result<Limits> {
        Ok(Options::read(options, |own| own.limits(self.limits.clone()))?)
    }
}

#[wasm_bindgen]
impl Game {
    pub fn moves(&self) -> Vec<String> {
        self.game.moves()
    }

    /// A plan of the steps that it makes.
    pub fn step(&mut self, word: &str) -> Result<String> {
        Ok(json!(self.game.step(word)?).to_string())
    }

    pub fn undo(&mut self) {
        self.game.undo();
    }

    pub fn restart(&mut self) {
        self.game.restart();
    }

    pub fn hint(&mut self, options: &str) -> Result<Option<String>> {
        Ok(self.game.hint(&self.limits(options)?)?)
    }

    pub fn winnable(&mut self, options: &str) -> Result<Option<bool>> {
        Ok(self.game.winnable(&self.limits(options)?))
    }

    pub fn state(&self) -> String {
        let game = &self.game;
        let state = json!({
            "tick": game.tick(),
            "at": game.at(),
            "facing": game.facing(),
            "won": game.won(),
            "crates": game.crates(),
            "pieces": Vec::from_iter(game.pieces()),
            "chasers": Vec::from_iter(game.chasers()),
            "tokens": Vec::from_iter(game.tokens()),
            "flags": Vec::from_iter(game.flags()),
        });
        state.to_string()
    }

    pub fn items(&self) -> Vec<String> {
        self.game.items().map(String::from).collect()
    }

    pub fn history(&self) -> Vec<String> {
        self.game.history().map(String::from).collect()
    }

    pub fn plan(&self) -> String {
        json!(self.game.plan()).to_string()
    }

    pub fn cells(&self) -> usize {
        self.game.world().width() * self.game.world().height()
    }

    pub fn picture(&self) -> Picture {
        Picture::new(Scene::of_game(&self.game))
    }
}
