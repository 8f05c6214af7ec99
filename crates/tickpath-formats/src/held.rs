//! Texts that a level holds in place of files, such as the tables of a Python program.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use tickpath_model::level::HeldFiles;

thread_local! {
    static IN_USE: RefCell<HeldFiles> = const { RefCell::new(HeldFiles::new()) };
}

/// Does some work in which the readers see these files as well as any others.
pub fn seeing<T>(files: &HeldFiles, work: impl FnOnce() -> T) -> T {
    let outer = IN_USE.replace(files.clone());
    let result = work();
    IN_USE.set(outer);
    result
}

pub fn find(name: &Path) -> Option<Arc<[u8]>> {
    IN_USE.with_borrow(|files| files.get(name.to_str()?).cloned())
}
