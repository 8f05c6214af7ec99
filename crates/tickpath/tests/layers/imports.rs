//! Which file of a crate uses which. A file is named by its path from `src`, as in `world/body.rs`.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::paths::{Paths, Segments};

struct Module {
    file: String,
    paths: Paths,
}

/// A crate's files, each under the path of its module. The root's is empty.
pub struct Source(BTreeMap<Segments, Module>);

impl Source {
    /// Takes each file's name and text.
    pub fn new(files: impl IntoIterator<Item = (String, String)>) -> Self {
        let files = Vec::from_iter(files);
        let has_library = files.iter().any(|(file, _)| file == "lib.rs");
        let module = |(file, text): (String, String)| {
            let mut path: Segments = file.trim_end_matches(".rs").split('/').map(String::from).collect();
            path.pop_if(|last| last == "mod" || file == "lib.rs" || (file == "main.rs" && !has_library));
            (path, Module { file, paths: Paths::of(&text) })
        };
        Self(files.into_iter().map(module).collect())
    }

    /// The modules that a file declares, in order.
    pub fn declared_in(&self, file: &str) -> Vec<&str> {
        let module = self.0.values().find(|module| module.file == file).expect("the file exists");
        module.paths.declared.iter().map(String::as_str).collect()
    }

    /// Each file under `folder`, with the other files there that it uses.
    fn uses_within(&self, folder: &str) -> BTreeMap<&str, BTreeSet<&str>> {
        let inside = self.0.iter().filter(|(_, module)| module.file.starts_with(folder));
        let uses = inside.map(|(at, module)| {
            let used = module.paths.named.iter().map(|path| self.defining_file(at, path));
            (module.file.as_str(), used.filter(|file| *file != module.file && file.starts_with(folder)).collect())
        });
        uses.collect()
    }

    /// Follows a path from the module `at`, through re-exports. A name from another crate ends where it is imported.
    fn defining_file(&self, at: &[String], path: &[String]) -> &str {
        let module = &self.0[at];
        let Some((first, rest)) = path.split_first() else { return &module.file };
        let child = [at, std::slice::from_ref(first)].concat();
        let is_child = self.0.contains_key(&child);
        // After `use sweep::sweep`, the name is the function at the end of a path, and the module elsewhere.
        let origin = module.paths.imported.get(first).filter(|origin| rest.is_empty() || origin[0] != *first);
        match (first.as_str(), origin) {
            ("crate", _) => self.defining_file(&[], rest),
            ("self", _) => self.defining_file(at, rest),
            ("super", _) => self.defining_file(&at[..at.len() - 1], rest),
            _ if is_child && (origin.is_none() || !rest.is_empty()) => self.defining_file(&child, rest),
            (_, Some(origin)) => self.defining_file(at, &[origin, rest].concat()),
            _ => &module.file,
        }
    }

    /// For each file under `folder` that is in a circle of imports, the shortest such circle, as `a -> b -> a`.
    pub fn circles(&self, folder: &str) -> Vec<String> {
        let uses = self.uses_within(folder);
        let shortest_circle = |start: &str| {
            let mut seen = BTreeSet::new();
            let mut chains = VecDeque::from([(start, start.to_string())]);
            while let Some((last, chain)) = chains.pop_front() {
                if uses[last].contains(start) {
                    return Some(format!("{chain} -> {start}"));
                }
                let unseen = uses[last].iter().filter(|&&next| seen.insert(next));
                chains.extend(unseen.map(|&next| (next, format!("{chain} -> {next}"))));
            }
            None
        };
        uses.keys().filter_map(|file| shortest_circle(file)).collect()
    }

    /// The imports within `folder` by which one of its parts uses a part that comes later in `order`.
    pub fn uses_against(&self, folder: &str, order: &[&str]) -> Vec<String> {
        let rank = |file: &str| {
            let part = file[folder.len()..].split(['/', '.']).next();
            let rank = order.iter().position(|name| Some(*name) == part);
            rank.unwrap_or_else(|| panic!("{file} has no place in the order {order:?}"))
        };
        let mut faults = Vec::new();
        for (file, used) in self.uses_within(folder) {
            let own_rank = rank(file);
            faults.extend(used.iter().filter(|used| rank(used) > own_rank).map(|used| format!("{file} uses {used}")));
        }
        faults
    }
}
