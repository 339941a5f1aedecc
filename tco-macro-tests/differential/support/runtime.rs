// Drives a generated function down every path, and logs what it does to standard output.

use std::cell::RefCell;
use std::fmt::Debug;

/// The frame that is told to take its base case.
const LAST_FRAME: u32 = 3;
/// No case gets this deep unless its loop never ends.
const RUNAWAY_FRAME: u32 = 100;
/// Two laps show what one lap leaves for the next.
const LAPS_PER_FRAME: u32 = 2;
const MAX_PATHS: usize = 20_000;

#[derive(Default)]
struct Run {
    /// The decisions of this run, replayed and then extended with `false`.
    path: Vec<bool>,
    decisions: usize,
    /// Decides in later frames, where trying every path again would multiply the runs.
    noise: u64,
    frames: u32,
    laps: u32,
    values: u32,
    stack: Option<usize>,
}

thread_local!(static RUN: RefCell<Run> = RefCell::default());

/// Runs `call` once for each path through its first frame.
pub fn explore(call: fn()) {
    let mut path = Vec::new();
    for noise in (0..).take(MAX_PATHS) {
        RUN.set(Run { path, noise, ..Run::default() });
        if std::panic::catch_unwind(call).is_err() {
            println!("panicked;");
        }
        path = RUN.take().path;
        let Some(untried) = path.iter().rposition(|taken| !taken) else { return };
        path.truncate(untried);
        path.push(true);
    }
}

pub fn flip() -> bool {
    if frames() <= 1 {
        return decide();
    }
    RUN.with_borrow_mut(|run| {
        run.noise = run.noise.wrapping_add(1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        run.noise >> 63 == 1
    })
}

/// A decision of which `explore` tries both sides.
fn decide() -> bool {
    RUN.with_borrow_mut(|run| {
        if run.decisions == run.path.len() {
            run.path.push(false);
        }
        run.decisions += 1;
        run.path[run.decisions - 1]
    })
}

/// A loop condition that is sure to turn false.
pub fn again() -> bool {
    let again = RUN.with_borrow(|run| run.laps < LAPS_PER_FRAME) && flip();
    RUN.with_borrow_mut(|run| run.laps += u32::from(again));
    again
}

/// Opens a frame of the function under test, and says whether it should be the last.
#[inline(never)]
pub fn enter(arguments: u32) -> bool {
    print!("enter {arguments}; ");
    let stack = stack_address();
    RUN.with_borrow_mut(|run| {
        if *run.stack.get_or_insert(stack) != stack {
            print!("deeper; ");
        }
        run.frames += 1;
        run.laps = 0;
        if run.frames == RUNAWAY_FRAME {
            std::process::abort();
        }
        run.frames >= LAST_FRAME
    })
}

#[inline(never)]
fn stack_address() -> usize {
    let local = 0_u8;
    std::hint::black_box(&raw const local) as usize
}

pub fn frames() -> u32 {
    RUN.with_borrow(|run| run.frames)
}

/// Wraps a tail call in the original. A call that reached a namesake opened no frame.
pub fn watch<T>(frames_before: u32, result: T) -> T {
    if frames() > frames_before {
        print!("returned; ");
    }
    result
}

/// Wraps the outermost call, so that the caller's own destructors are told from the function's.
pub fn finish(result: impl Debug) {
    println!("result {result:?};");
    RUN.with_borrow_mut(|run| (run.frames, run.stack) = (0, None));
}

pub fn next_id() -> u32 {
    RUN.with_borrow_mut(|run| {
        run.values += 1;
        run.values
    })
}

/// Unwinds on some paths, without the cost of the panic hook. It never goes by noise, because each
/// path needs a run in which its tail call returns.
pub fn risky() -> u32 {
    if decide() { std::panic::resume_unwind(Box::new(())) } else { 1 }
}

pub fn attempt() -> Option<u32> {
    flip().then_some(1)
}

pub fn note(number: u32) {
    print!("note {number}; ");
}

/// The body of a function that only shares the name of the one under test.
pub fn namesake(seen: u32) -> u32 {
    print!("namesake {seen}; ");
    seen
}
