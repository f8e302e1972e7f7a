//! Giving up on a long search.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(not(feature = "js"))]
use std::time::Instant;

#[cfg(feature = "js")]
use web_time::Instant;

/// Why a search gave up. It says nothing about the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stopped {
    /// The solver's timeout ran out.
    #[error("the time ran out")]
    TimedOut,
    /// The solver's [`Cancel`] was triggered.
    #[error("the search was cancelled")]
    Cancelled,
}

/// A switch that stops searches from another thread. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>, Option<fn() -> bool>);

impl Cancel {
    /// A switch that has not been triggered.
    pub fn new() -> Cancel {
        Cancel::default()
    }

    /// A switch that also triggers itself once `is_due` says so. That is called often, on every thread
    /// that searches, so it must be quick.
    pub fn polling(is_due: fn() -> bool) -> Cancel {
        Cancel(Arc::default(), Some(is_due))
    }

    /// Stops the long searches of every solver that holds this switch, now and from now on.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether it has been triggered.
    pub fn is_cancelled(&self) -> bool {
        if self.1.is_some_and(|is_due| is_due()) {
            self.cancel();
        }
        self.0.load(Ordering::Relaxed)
    }
}

/// Who is told how far a long search has come.
#[derive(Clone)]
pub(super) struct Listener(pub Arc<dyn Fn(f64) + Send + Sync>);

impl std::fmt::Debug for Listener {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Listener")
    }
}

/// The reasons to stop one puzzle's search.
#[derive(Clone)]
pub(crate) struct Watch {
    cancel: Option<Cancel>,
    deadline: Option<Instant>,
    paused_at: Option<Instant>,
    pub(super) listener: Option<Listener>,
}

impl Watch {
    /// Starts the clock. It is read only if there is a timeout.
    pub fn start(cancel: Option<Cancel>, timeout: Option<Duration>) -> Watch {
        let deadline = timeout.and_then(|timeout| Instant::now().checked_add(timeout));
        Watch { cancel, deadline, paused_at: None, listener: None }
    }

    /// Lets the clock run only within [`Watch::during`], for an iterator whose caller may be slow.
    pub fn paused(self) -> Watch {
        Watch { paused_at: self.deadline.map(|_| Instant::now()), ..self }
    }

    /// Does some work with the clock running.
    #[inline]
    pub fn during<T>(&mut self, work: impl FnOnce(&Watch) -> T) -> T {
        if let Some(paused_at) = self.paused_at {
            self.deadline = self.deadline.and_then(|it| it.checked_add(paused_at.elapsed()));
        }
        let done = work(self);
        self.paused_at = self.paused_at.map(|_| Instant::now());
        done
    }

    /// Tells any listener what share of the search seems done.
    pub fn report(&self, share: f64) {
        self.listener.iter().for_each(|Listener(tell)| tell(share));
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            Err(Stopped::Cancelled)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::TimedOut)
        } else {
            Ok(())
        }
    }
}
