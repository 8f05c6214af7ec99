//! What is made once and then kept: caches whose making can meet a limit, and the working memory of searches.

use std::any::Any;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use tickpath_model::plan::Limit;

/// The value of a cache, which is made if it is not there yet. After a limit, the next call tries again.
pub(crate) fn once<T>(cache: &OnceLock<T>, make: impl FnOnce() -> Result<T, Limit>) -> Result<&T, Limit> {
    if let Some(value) = cache.get() {
        return Ok(value);
    }
    let made = make()?;
    Ok(cache.get_or_init(|| made))
}

/// Working memory between searches. Each engine has a type of its own, and there is one of it for each thread at work.
#[derive(Default)]
pub(crate) struct Spares(Mutex<Vec<Box<dyn Any + Send>>>);

impl Spares {
    /// Lends `work` a `T` as an earlier search left it, or else a new one.
    pub fn with<T: Any + Send + Default, R>(&self, work: impl FnOnce(&mut T) -> R) -> R {
        let mut scratch = self.take::<T>().unwrap_or_default();
        let result = work(&mut scratch);
        self.all().push(scratch);
        result
    }

    pub fn clear(&self) {
        self.all().clear();
    }

    fn take<T: Any>(&self) -> Option<Box<T>> {
        let mut all = self.all();
        let place = all.iter().rposition(|spare| spare.is::<T>())?;
        all.swap_remove(place).downcast().ok()
    }

    fn all(&self) -> MutexGuard<'_, Vec<Box<dyn Any + Send>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
