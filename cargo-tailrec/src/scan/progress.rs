//! A count of the files done, on a terminal, once a scan has run long enough to need one.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const FIRST_AFTER: Duration = Duration::from_millis(500);
const THEN_EVERY: Duration = Duration::from_millis(100);

pub struct Progress {
    done: usize,
    total: usize,
    /// `None` if nobody is watching.
    due: Option<Instant>,
    /// How many columns are to be wiped at the end.
    width: usize,
}

impl Progress {
    pub fn new(total: usize) -> Self {
        let due = io::stderr().is_terminal().then(|| Instant::now() + FIRST_AFTER);
        Progress { done: 0, total, due, width: 0 }
    }

    pub fn advance(&mut self) {
        self.done += 1;
        if self.due.is_some_and(|due| due <= Instant::now()) {
            let line = format!("Scanning: {} of {} files", self.done, self.total);
            let _ = write!(io::stderr(), "\r{line}");
            (self.width, self.due) = (line.len(), Some(Instant::now() + THEN_EVERY));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.width > 0 {
            let _ = write!(io::stderr(), "\r{:1$}\r", "", self.width);
        }
    }
}
