//! How a submitted file is compiled and run, in each language.
//!
//! For the robot the file holds a function, so a driver calls it. Each driver reads `boards.txt`, which has for each
//! board its side and then its cells, and writes one answer a line to `answers.txt`. So prints cannot confuse it.
//!
//! For the maze it is a whole program, which gets the definitions that Baekjoon gives it.

use std::ffi::OsString;
use std::path::Path;

use tickpath_model::error::Printable;

use crate::error::{Error, Result};
use crate::source;

/// The exit code with which a driver says that the file has no `solution`.
pub const NO_FUNCTION: i32 = 97;

/// The stack and heap are Baekjoon's.
const JAVA: &str = "java -Xss512m -Xmx1920m -Dfile.encoding=UTF-8 -XX:+UseSerialGC";
const JAVA_DEFINITIONS: &str = "-DONLINE_JUDGE=1 -DBOJ=1";
const CPP_DEFINITIONS: &str = "-DONLINE_JUDGE -DBOJ";
/// Node trusts this size, so it may only be given where the process really gets a large stack.
const NODE: &str = if cfg!(target_os = "linux") { "node --stack-size=65536" } else { "node" };
const PYTHON: &str = if cfg!(windows) { "python" } else { "python3" };
const BINARY: &str = "solution.exe";

pub struct Recipe {
    /// The files to write, in the folder where the commands run.
    pub files: Vec<(String, Vec<u8>)>,
    pub compile: Vec<OsString>,
    pub run: Vec<OsString>,
}

impl Recipe {
    fn new(compile: &str, run: &str) -> Self {
        let words = |line: &str| line.split(' ').map(OsString::from).collect();
        Self { files: Vec::new(), compile: words(compile), run: words(run) }
    }

    /// For a compiler that writes `BINARY`.
    fn native(compile: &str, folder: &Path) -> Self {
        Self { run: vec![folder.join(BINARY).into()], ..Self::new(compile, BINARY) }
    }

    fn file(mut self, name: &str, content: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), content.into()));
        self
    }
}

pub fn recipe(path: &Path, bytes: &[u8], has_driver: bool, folder: &Path) -> Result<Recipe> {
    let name = Printable(&path.to_string_lossy()).to_string();
    let text = source::text(bytes).map_err(|error| Error::BadInput(format!("{name}: {error}")))?;
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase()).unwrap_or_default();
    let needs_main = !has_driver && !matches!(extension.as_str(), "py" | "js" | "cjs");
    let recipe = match extension.as_str() {
        "py" if source::names_its_encoding(bytes, &text) => python(bytes, has_driver),
        "py" => python(text.as_bytes(), has_driver),
        "js" | "cjs" => javascript(&text, has_driver),
        "cpp" | "cc" | "cxx" | "c++" => cpp(&text, has_driver, folder),
        "rs" => rust(&text, has_driver, folder),
        "java" => {
            refuse_package(&name, &text)?;
            java(&text, has_driver)
        }
        "kt" => {
            // A whole program's jar names its main class, in whatever package.
            if has_driver {
                refuse_package(&name, &text)?;
            }
            kotlin(&text, has_driver)
        }
        _ => {
            let help = "it knows .java, .kt, .py, .cpp, .js and .rs; run any other program with `-- COMMAND`";
            return Err(Error::BadInput(format!("cannot tell the language of {name}\n  = help: {help}")));
        }
    };
    if needs_main && !source::mentions(&text, "main") {
        let help = "if it is the robot's function, use `tickpath stress robot`";
        return Err(Error::BadInput(format!("{name} has no `main`, which the maze needs\n  = help: {help}")));
    }
    Ok(recipe)
}

fn refuse_package(name: &str, text: &str) -> Result<()> {
    let Some(line) = source::package_line(text) else { return Ok(()) };
    Err(Error::BadInput(format!(
        "{name}:{line}: the judge refuses a `package` line, as it cannot find a class that is in a package\n  \
         = help: delete that line"
    )))
}

fn python(source: &[u8], has_driver: bool) -> Recipe {
    let script = if has_driver { "tickpath_driver.py" } else { "solution.py" };
    Recipe::new(&format!("{PYTHON} -m py_compile solution.py"), &format!("{PYTHON} -B -W ignore {script}"))
        .file("solution.py", source)
        .file("tickpath_driver.py", include_str!("drivers/driver.py"))
}

fn javascript(text: &str, has_driver: bool) -> Recipe {
    let driver = if has_driver { include_str!("drivers/driver.js") } else { "" };
    Recipe::new("node --check solution.cjs", &format!("{NODE} solution.cjs"))
        .file("solution.cjs", format!("{text}\n;{driver}"))
}

fn cpp(text: &str, has_driver: bool, folder: &Path) -> Recipe {
    let inputs = if has_driver { "driver.cpp".into() } else { format!("{CPP_DEFINITIONS} solution.cpp") };
    Recipe::native(&format!("g++ -O2 -std=gnu++17 -o {BINARY} {inputs}"), folder)
        .file("solution.cpp", text)
        .file("driver.cpp", include_str!("drivers/driver.cpp"))
}

fn rust(text: &str, has_driver: bool, folder: &Path) -> Recipe {
    let root = if has_driver { "driver.rs" } else { "solution.rs" };
    let call = if has_driver { include_str!("drivers/call.rs.txt") } else { "" };
    Recipe::native(&format!("rustc -O --edition 2021 -A warnings -o {BINARY} {root}"), folder)
        .file("solution.rs", format!("{text}{call}"))
        .file("driver.rs", include_str!("drivers/driver.rs.txt"))
}

fn java(text: &str, has_driver: bool) -> Recipe {
    let class = source::public_class(text).unwrap_or(if has_driver { "Solution" } else { "Main" });
    let compile = format!("javac -encoding UTF-8 -nowarn -d . {class}.java");
    let recipe = if has_driver {
        Recipe::new(&format!("{compile} TickpathDriver.java"), &format!("{JAVA} -cp . TickpathDriver"))
            .file("TickpathDriver.java", include_str!("drivers/TickpathDriver.java"))
    } else {
        Recipe::new(&compile, &format!("{JAVA} {JAVA_DEFINITIONS} -cp . {class}"))
    };
    recipe.file(&format!("{class}.java"), text)
}

fn kotlin(text: &str, has_driver: bool) -> Recipe {
    let compiler = if cfg!(windows) { "kotlinc.bat" } else { "kotlinc" };
    let compile = format!("{compiler} -nowarn -include-runtime -d Main.jar Main.kt");
    let recipe = if has_driver {
        Recipe::new(&format!("{compile} TickpathDriver.kt"), &format!("{JAVA} -cp Main.jar TickpathDriver"))
            .file("TickpathDriver.kt", include_str!("drivers/TickpathDriver.kt"))
    } else {
        Recipe::new(&compile, &format!("{JAVA} {JAVA_DEFINITIONS} -jar Main.jar"))
    };
    recipe.file("Main.kt", text)
}
