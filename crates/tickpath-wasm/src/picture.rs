//! A scene, in each of its forms.

use tickpath::Scene;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub struct Picture(Scene);

impl Picture {
    pub fn new(scene: Scene) -> Self {
        Self(scene)
    }
}

#[wasm_bindgen]
impl Picture {
    pub fn svg(&self) -> String {
        self.0.to_svg()
    }

    pub fn gif(&self) -> Vec<u8> {
        self.0.to_gif()
    }

    pub fn plays(&self) -> String {
        self.0.to_plays()
    }
}
