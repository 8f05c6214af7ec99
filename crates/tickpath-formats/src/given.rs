//! Files that a host with no disk hands over by name.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

thread_local! {
    static IN_USE: RefCell<Option<Given>> = const { RefCell::new(None) };
}

/// It is cheap to clone.
#[derive(Clone, Default)]
pub struct Given(Arc<BTreeMap<PathBuf, Arc<[u8]>>>);

impl Given {
    pub fn add(&mut self, name: &str, bytes: Vec<u8>) {
        Arc::make_mut(&mut self.0).insert(tidied(name.replace('\\', "/").as_ref()), bytes.into());
    }

    /// Does some work in which the readers see these files, and no others.
    pub fn in_place_of_the_disk<T>(&self, work: impl FnOnce() -> T) -> T {
        let outer = IN_USE.replace(Some(self.clone()));
        let result = work();
        IN_USE.set(outer);
        result
    }

    pub(crate) fn in_use() -> Option<Self> {
        IN_USE.with_borrow(Clone::clone)
    }

    /// A file's own name, and its bytes. Files that are dropped on a page lose their folders, so a name with no folder
    /// stands for that file in any.
    pub(crate) fn find(&self, path: &Path) -> Option<(&PathBuf, &Arc<[u8]>)> {
        self.0.get_key_value(&tidied(path)).or_else(|| self.0.get_key_value(Path::new(path.file_name()?)))
    }

    pub(crate) fn in_folder(&self, folder: &Path) -> Vec<PathBuf> {
        let folder = tidied(folder);
        self.0.keys().filter(|path| path.parent() == Some(&folder)).cloned().collect()
    }
}

/// With no `.`, and no `..` but at its beginning.
pub(crate) fn tidied(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if tidy.file_name().is_some() => _ = tidy.pop(),
            _ => tidy.push(part),
        }
    }
    tidy
}
