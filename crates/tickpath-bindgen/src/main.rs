//! Does what the `wasm-bindgen` command does. As a part of the workspace it always has the version that the module needs,
//! and it builds in a fraction of the time.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: tickpath-bindgen MODULE FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("native").web(true)?.typescript(true);
    bindgen.omit_default_module_path(true).reset_state_function(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
