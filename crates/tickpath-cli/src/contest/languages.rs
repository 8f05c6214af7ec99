//! How a submitted file is compiled and run, in each language.
//!
//! For the robot the file holds a function, so a driver calls it. Each driver reads `boards.txt`, which has for each
//! board its side and then its cells, and writes one answer a line to `answers.txt`. So prints cannot confuse it.

use std::ffi::OsString;
use std::path::Path;

use crate::status::{Failure, Result};

/// The exit code with which a driver says that the file has no `solution`.
pub const NO_FUNCTION: i32 = 97;

pub struct Recipe {
    /// The files to write, in the folder where the commands run.
    pub files: Vec<(String, Vec<u8>)>,
    pub compile: Vec<OsString>,
    pub run: Vec<OsString>,
}

pub fn recipe(path: &Path, source: Vec<u8>, has_driver: bool, folder: &Path) -> Result<Recipe> {
    let words = |line: &str| line.split(' ').map(OsString::from).collect::<Vec<_>>();
    let pick = |with_driver: &'static str, alone: &'static str| if has_driver { with_driver } else { alone };
    let (binary, python) = (vec![folder.join("solution.exe").into()], if cfg!(windows) { "python" } else { "python3" });
    let mut source = source.strip_prefix("\u{feff}".as_bytes()).map_or(source.clone(), Vec::from);
    let mut append = |tail: &str| source.extend(tail.bytes().filter(|_| has_driver));

    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).unwrap_or_default();
    let (name, driver, compile, run) = match extension.as_str() {
        "py" => {
            let run = words(&format!("{python} -B {}", pick("tickpath_driver.py", "solution.py")));
            (
                "solution.py".into(),
                Some(("tickpath_driver.py", include_str!("drivers/driver.py"))),
                words(&format!("{python} -m py_compile solution.py")),
                run,
            )
        }
        "js" | "cjs" => {
            append(concat!("\n;", include_str!("drivers/driver.js")));
            ("solution.cjs".into(), None, words("node --check solution.cjs"), words("node solution.cjs"))
        }
        "cpp" | "cc" | "cxx" | "c++" => {
            let compile =
                words(&format!("g++ -O2 -std=gnu++17 -o solution.exe {}", pick("driver.cpp", "solution.cpp")));
            ("solution.cpp".into(), Some(("driver.cpp", include_str!("drivers/driver.cpp"))), compile, binary)
        }
        "rs" => {
            append(include_str!("drivers/call.rs.txt"));
            let compile = words(&format!(
                "rustc -O --edition 2021 -A warnings -o solution.exe {}",
                pick("driver.rs", "solution.rs")
            ));
            ("solution.rs".into(), Some(("driver.rs", include_str!("drivers/driver.rs.txt"))), compile, binary)
        }
        "java" => {
            let class =
                public_class(&String::from_utf8_lossy(&source)).unwrap_or_else(|| pick("Solution", "Main").into());
            let compile =
                words(&format!("javac -encoding UTF-8 -nowarn -d . {class}.java{}", pick(" TickpathDriver.java", "")));
            let run = words(&format!(
                "java -Xss256m -XX:+UseSerialGC -cp . {}",
                if has_driver { "TickpathDriver" } else { &class }
            ));
            (
                format!("{class}.java"),
                Some(("TickpathDriver.java", include_str!("drivers/TickpathDriver.java"))),
                compile,
                run,
            )
        }
        _ => {
            let help = "it knows .java, .py, .cpp, .js and .rs; run any other program with `-- COMMAND`";
            return Err(Failure::BadInput(format!("cannot tell the language of {}\n  = help: {help}", path.display())));
        }
    };
    let driver = driver.filter(|_| has_driver).map(|(name, text)| (name.into(), text.into()));
    Ok(Recipe { files: driver.into_iter().chain([(name, source)]).collect(), compile, run })
}

/// Java wants a file to be named after its public class.
fn public_class(source: &str) -> Option<String> {
    let name = |line: &str| {
        let words: Vec<&str> =
            line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty()).collect();
        match words[..] {
            ["public", "class", name, ..] | ["public", "final", "class", name, ..] => Some(name.into()),
            _ => None,
        }
    };
    // A class that is indented is most likely inside another.
    source.lines().filter(|line| line.starts_with("public")).find_map(name)
}
