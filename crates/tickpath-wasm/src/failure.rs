//! An error, on its way to JavaScript.

use serde_json::json;
use tickpath::Error;
use wasm_bindgen::JsValue;

pub struct Failure(Error);

pub type Result<T, E = Failure> = std::result::Result<T, E>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

/// It is thrown as a string of JSON, which tells it from a crash.
impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        let details = json!({
            "message": error.to_string(),
            "limit": error.limit().map(|limit| limit.to_string()),
            "file": error.file(),
            "line": error.line(),
            "column": error.column(),
            "key": error.key(),
            "cell": error.violation().and_then(|violation| violation.cell()),
        });
        details.to_string().into()
    }
}
