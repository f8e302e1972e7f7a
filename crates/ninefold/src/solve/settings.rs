//! What an engine may know of its caller.

use std::time::Duration;

use super::stop::Listener;
use super::{Cancel, InstructionSet, Stopped, Watch};

/// The settings of a search. It cannot start one, so no engine can call back through it.
pub(super) struct Settings<'a> {
    pub isa: InstructionSet,
    #[cfg(feature = "parallel")]
    pub threads: usize,
    pub timeout: Option<Duration>,
    pub cancel: Option<&'a Cancel>,
    pub listener: Option<&'a Listener>,
}

impl Settings<'_> {
    pub fn threads(&self) -> usize {
        #[cfg(feature = "parallel")]
        return self.threads;
        #[cfg(not(feature = "parallel"))]
        1
    }

    /// Starts the clock for one puzzle.
    pub fn watch(&self) -> Watch {
        let mut watch = Watch::start(self.cancel.cloned(), self.timeout);
        watch.listener = self.listener.cloned();
        watch
    }

    #[inline]
    pub fn check_cancelled(&self) -> Result<(), Stopped> {
        match self.cancel {
            Some(cancel) if cancel.is_cancelled() => Err(Stopped::Cancelled),
            _ => Ok(()),
        }
    }
}
