//! The project that a map belongs to. Its classes give properties that the map's own file leaves out.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::element::Element;
use crate::files::{self, extension};
use tickpath_model::error::{Result, error};

/// Where Tiled kept its classes before projects held them.
const OLD_CLASSES: &str = "objecttypes.xml";

pub struct Project<'a> {
    folder: &'a Path,
    /// They are read when the first is asked for, as most maps have none.
    classes: OnceCell<Result<BTreeMap<String, Element>>>,
}

impl<'a> Project<'a> {
    /// The project of the maps in a folder.
    pub fn of(folder: &'a Path) -> Self {
        Self { folder, classes: OnceCell::new() }
    }

    /// A map does not name its project, so it is the nearest one in the map's folder or above it.
    pub fn files(&self) -> Vec<PathBuf> {
        let is_project = |path: &PathBuf| extension(path) == "tiled-project" || path.ends_with(OLD_CLASSES);
        let projects_in = |folder: &Path| {
            let mut projects = files::in_folder(folder).ok()?;
            projects.retain(is_project);
            (!projects.is_empty()).then_some(projects)
        };
        let folder = files::canonical(&self.folder.join(".")).unwrap_or_default();
        folder.ancestors().find_map(projects_in).unwrap_or_default()
    }

    /// The definition of a class, which holds its members as properties.
    pub fn class(&self, name: &str) -> Result<Option<&Element>> {
        Ok(self.classes.get_or_init(|| self.read()).as_ref().map_err(Clone::clone)?.get(name))
    }

    fn read(&self) -> Result<BTreeMap<String, Element>> {
        let mut classes = BTreeMap::new();
        for path in self.files() {
            let kind = if path.ends_with(OLD_CLASSES) { "objecttypes" } else { "project" };
            let file = Element::parse(&files::read(&path)?, kind).map_err(|error| error.in_file(path.display()))?;
            for class in file.children {
                let Some(name) = class.text("name").map(String::from) else { continue };
                if classes.get(&name).is_some_and(|known| defaults(known) != defaults(&class)) {
                    let error = error!("two projects in one folder differ on the class {name:?}");
                    let help = "move the one that the map does not belong to";
                    return Err(class.blame(error).with_help(help).in_file(path.display()));
                }
                classes.insert(name, class);
            }
        }
        Ok(classes)
    }
}

fn defaults(class: &Element) -> BTreeMap<Option<&str>, Option<&str>> {
    class.all("property").map(|member| (member.text("name"), member.value())).collect()
}
