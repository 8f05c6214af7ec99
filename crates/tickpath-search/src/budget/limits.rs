//! What a caller allows a search to use.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::scoreboard::Progress;
use tickpath_model::level::Par;
use tickpath_model::plan::Percent;

type Callback = dyn Fn(&Progress) + Send + Sync;

/// Limits on a search. By default there is no time limit, half of the memory may be used, and so may all cores.
///
/// ```
/// use tickpath::{Cancel, Level, Limits};
///
/// let cancel = Cancel::new();
/// let limits = Limits::new().time(std::time::Duration::from_secs(10)).memory(1 << 30).cancel(&cancel);
/// let world = Level::new("@.!").build()?;
/// assert_eq!(world.solve_with(&limits).status(), "solved");
/// cancel.cancel();
/// assert_eq!(world.solve_with(&limits).status(), "stopped");
/// # Ok::<(), tickpath::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Limits {
    #[doc(hidden)]
    pub time: Option<Duration>,
    #[doc(hidden)]
    pub memory: Option<u64>,
    #[doc(hidden)]
    pub work: Option<u64>,
    #[doc(hidden)]
    pub within: Option<Percent>,
    #[doc(hidden)]
    pub any: bool,
    /// The search may end with a plan of fewer ticks than this, or with any plan and a bound above it.
    #[doc(hidden)]
    pub par: Option<u64>,
    /// 0 for all.
    #[doc(hidden)]
    pub threads: usize,
    #[doc(hidden)]
    pub cancel: Option<Cancel>,
    #[doc(hidden)]
    pub progress: Option<Arc<Callback>>,
}

impl Limits {
    /// The default limits.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops each call that runs for this long.
    #[must_use]
    pub fn time(self, limit: Duration) -> Self {
        Self { time: Some(limit), ..self }
    }

    /// Stops a call whose search would need more bytes than this. The level itself is not counted, up to
    /// 128 MiB.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Stops each call after so many units of work, of about a thousand poses each. Unlike a time limit, it stops the
    /// same calls at the same point on every run and machine. Such a call uses one thread.
    ///
    /// ```
    /// use tickpath::{Level, Limit, Limits, Outcome};
    ///
    /// let Outcome::Stopped(stop) = Level::new("@.!").build()?.solve_with(&Limits::new().work(0)) else { panic!() };
    /// assert_eq!(stop.limit(), Limit::Work);
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    #[must_use]
    pub fn work(self, units: u64) -> Self {
        Self { work: Some(units), ..self }
    }

    /// Ends the search for a plan as soon as the best one is proved at most this much above the fastest. The outcome is
    /// then a stop at `Limit::Within`. Calls that give only ticks stay exact.
    ///
    /// ```
    /// use tickpath::{Level, Limits, Percent};
    ///
    /// let outcome = Level::new("$.@.$").build()?.solve_with(&Limits::new().within(Percent::new(5)));
    /// assert_eq!(outcome.best().map(|plan| plan.ticks()), Some(6));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    #[must_use]
    pub fn within(self, margin: Percent) -> Self {
        Self { within: Some(margin), ..self }
    }

    /// Ends the search at its first plan. Unless that is also proved fastest, the outcome is as for [`Limits::within`].
    ///
    /// ```
    /// let outcome = tickpath::Level::new("$.@.$").build()?.solve_with(&tickpath::Limits::new().any(true));
    /// assert!(outcome.best().is_some());
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    #[must_use]
    pub fn any(self, any: bool) -> Self {
        Self { any, ..self }
    }

    /// Ends the search for a plan once it is known whether the level meets this par. With none, any plan shows that. A
    /// proof of the fastest still gets a second, unless there is a limit on work. After that the outcome is a stop at
    /// `Limit::Within`.
    ///
    /// ```
    /// let world = tickpath::Level::new("$.@.$").build()?;
    /// let outcome = world.solve_with(&tickpath::Limits::new().checking(world.par()));
    /// assert_eq!(world.meets_par(&outcome), Some(true));
    /// # Ok::<(), tickpath::Error>(())
    /// ```
    #[must_use]
    pub fn checking(self, par: Option<Par>) -> Self {
        let ticks = if let Some(Par::Ticks(ticks)) = par { ticks } else { u64::MAX };
        Self { par: Some(ticks), ..self }
    }

    /// Uses at most this many threads, or with 0 all cores. The result is the same for any number, but that a
    /// fleet may get another plan.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Stops soon after this is cancelled.
    #[must_use]
    pub fn cancel(self, cancel: &Cancel) -> Self {
        Self { cancel: Some(cancel.clone()), ..self }
    }

    /// The same limits, under which only the fastest plan will do.
    pub(crate) fn exact(&self) -> Self {
        Self { within: None, any: false, par: None, ..self.clone() }
    }

    /// Calls back about ten times a second, on the thread that began the search.
    #[must_use]
    pub fn progress(self, callback: impl Fn(&Progress) + Send + Sync + 'static) -> Self {
        Self { progress: Some(Arc::new(callback)), ..self }
    }
}

impl std::fmt::Debug for Limits {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut limits = f.debug_struct("Limits");
        limits
            .field("time", &self.time)
            .field("memory", &self.memory)
            .field("work", &self.work)
            .field("within", &self.within)
            .field("any", &self.any)
            .field("par", &self.par)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

/// A switch that stops searches from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A switch that has not been thrown.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search whose [`Limits`] hold this switch, now and later.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`Cancel::cancel`] has been called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
