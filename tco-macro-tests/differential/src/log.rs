//! Reads the events that `support/runtime.rs` prints.

/// A tail call of the original came back.
const RETURNED: &str = "returned";
/// A frame was opened at another stack address than the first.
const DEEPER: &str = "deeper";

pub struct Log(String);

impl Log {
    pub fn new(output: &[u8]) -> Self {
        Log(String::from_utf8_lossy(output).into_owned())
    }

    /// Whether a destructor ran between the return of a tail call and that of its caller.
    pub fn has_pending_destructor(&self) -> bool {
        let mut pairs = events(&self.0).zip(events(&self.0).skip(1));
        pairs.any(|(event, next)| event == RETURNED && next.starts_with("drop "))
    }

    pub fn uses_stack(&self) -> bool {
        events(&self.0).any(|event| event == DEEPER)
    }

    /// The first lines that differ in more than their use of the stack.
    pub fn difference<'a>(&'a self, other: &'a Log) -> Option<(&'a str, &'a str)> {
        let padded = |log: &'a Log| log.0.lines().chain(["the end"]);
        padded(self).zip(padded(other)).find(|(ours, theirs)| effects(ours).ne(effects(theirs)))
    }
}

fn events(text: &str) -> impl Iterator<Item = &str> {
    text.split(';').map(str::trim)
}

fn effects(text: &str) -> impl Iterator<Item = &str> {
    events(text).filter(|event| ![RETURNED, DEEPER].contains(event))
}

#[cfg(test)]
mod tests {
    use super::Log;

    #[test]
    fn only_a_drop_after_a_return_is_pending() {
        assert!(
            Log::new(b"enter 0; enter 0; returned; drop 1; result 0;").has_pending_destructor()
        );
        let by_others = Log::new(b"enter 0; enter 0; drop 1; returned; result 0;\ndrop 2;");
        assert!(!by_others.has_pending_destructor());
    }

    #[test]
    fn order_and_length_count_but_stack_use_does_not() {
        let original = Log::new(b"deeper; drop 1; drop 2; returned;\n");
        assert!(original.difference(&Log::new(b"drop 1; drop 2;\n")).is_none());
        assert!(original.difference(&Log::new(b"drop 2; drop 1;\n")).is_some());
        assert!(original.difference(&Log::new(b"drop 1; drop 2;\ndrop 3;\n")).is_some());
    }
}
