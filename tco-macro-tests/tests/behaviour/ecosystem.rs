//! The macros and attributes of widely used crates.

use anyhow::{Context, anyhow, bail, ensure};
use async_trait::async_trait;
use tco_macro::tailrec;
use tco_macro_tests::{DEEP, block_on, on_small_stack};

#[test]
fn log_macros() {
    #[tailrec]
    fn f(n: u64, text: String) -> String {
        log::trace!("{n} {text}");
        log::info!(target: "walk", "{}", text.len());
        if log::log_enabled!(log::Level::Debug) {
            log::debug!("{:?}", text.clone());
        }
        if n == 0 { text } else { f(n - 1, text) }
    }
    on_small_stack(|| assert_eq!(f(DEEP, "text".to_owned()), "text"));
}

#[test]
fn tracing_macros() {
    #[derive(Debug)]
    struct Walker(String);
    impl Walker {
        #[tailrec]
        fn walk(&mut self, n: u64) -> usize {
            tracing::debug!(n, ?self, name = %self.0, "at {n}");
            tracing::info_span!("step", n).in_scope(|| tracing::trace!(walk = n));
            if n == 0 { self.0.len() } else { self.walk(n - 1) }
        }
    }
    on_small_stack(|| assert_eq!(Walker("name".to_owned()).walk(DEEP), 4));
}

#[test]
fn anyhow_macros() {
    #[tailrec]
    fn f(n: u64, seen: Vec<u8>) -> anyhow::Result<()> {
        ensure!(seen.is_empty(), "saw {seen:?}");
        ensure!(n <= DEEP);
        if n == 0 {
            bail!("ended with {seen:?}");
        }
        let step = "1".parse::<u64>().with_context(|| format!("at {n}"))?;
        let next = n.checked_sub(step).ok_or_else(|| anyhow!("below {n}"))?;
        f(next, seen)
    }
    on_small_stack(|| assert_eq!(f(DEEP, Vec::new()).unwrap_err().to_string(), "ended with []"));
}

#[test]
fn anyhow_inside_an_argument() {
    #[tailrec]
    fn f(n: u64) -> anyhow::Result<()> {
        f(n.checked_sub(1).ok_or_else(|| anyhow!("below {n}"))?)
    }
    on_small_stack(|| assert_eq!(f(DEEP).unwrap_err().to_string(), "below 0"));
}

// A span's guard is a pending destructor, so `instrument` needs `drop_early`.
#[test]
fn instrument_in_either_order() {
    #[tracing::instrument]
    #[tailrec(drop_early)]
    fn above(n: u64) -> u64 {
        if n == 0 { 0 } else { above(n - 1) }
    }
    #[tailrec(drop_early)]
    #[tracing::instrument]
    fn below(n: u64) -> u64 {
        if n == 0 { 0 } else { below(n - 1) }
    }
    on_small_stack(|| assert_eq!((above(DEEP), below(DEEP)), (0, 0)));
}

#[test]
fn async_trait_beside_a_plain_method() {
    #[async_trait]
    trait Job {
        fn down(&self, n: u64) -> u64;
        async fn run(&self) -> u64;
    }
    struct Above;
    #[async_trait]
    #[tailrec]
    impl Job for Above {
        fn down(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { self.down(n - 1) }
        }
        async fn run(&self) -> u64 {
            self.down(DEEP)
        }
    }
    struct Below;
    #[tailrec]
    #[async_trait]
    impl Job for Below {
        fn down(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { self.down(n - 1) }
        }
        async fn run(&self) -> u64 {
            self.down(DEEP)
        }
    }
    struct Inside;
    #[async_trait]
    impl Job for Inside {
        #[tailrec]
        fn down(&self, n: u64) -> u64 {
            if n == 0 { 0 } else { self.down(n - 1) }
        }
        async fn run(&self) -> u64 {
            self.down(DEEP)
        }
    }
    on_small_stack(|| {
        assert_eq!(
            (block_on(Above.run()), block_on(Below.run()), block_on(Inside.run())),
            (0, 0, 0)
        )
    });
}

#[test]
fn bail_in_an_arm_beside_the_call() {
    #[tailrec]
    fn f(n: u64) -> anyhow::Result<()> {
        let next = match n {
            0 => bail!("zero"),
            _ => n - 1,
        };
        match next {
            u64::MAX => bail!("wrapped"),
            _ => f(next),
        }
    }
    on_small_stack(|| assert_eq!(f(DEEP).unwrap_err().to_string(), "zero"));
}
