//! The progress bar. A thread of its own draws it, so it moves however long one step takes.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use lifeleap::{BigUint, Control};
use num_traits::{CheckedSub, ToPrimitive};

use crate::human;

/// Work that ends sooner than this shows no bar.
const DELAY: Duration = Duration::from_millis(500);

const REDRAW: Duration = Duration::from_millis(100);

/// The steps from an empty bar to a full one.
const STEPS: u64 = 1000;

/// A bar on standard error, if that is a terminal, until this is dropped.
#[derive(Default)]
pub struct Progress(Option<Painter>);

struct Painter {
    bar: ProgressBar,
    stop: Sender<()>,
    thread: JoinHandle<()>,
}

impl Progress {
    /// A bar that shows what `look` says: the share that is done, and a few words.
    pub fn bar(look: impl Fn() -> (f64, String) + Send + 'static) -> Self {
        Self::start("{spinner} {elapsed_precise} {bar:16} {percent:>3}% {wide_msg}", look)
    }

    /// A sign of life, for work whose length is not known.
    pub fn spinner(look: impl Fn() -> String + Send + 'static) -> Self {
        Self::start("{spinner} {elapsed_precise} {wide_msg}", move || (0.0, look()))
    }

    /// The bar of a run under `control`, from generation `start` to `end`.
    pub fn of_run(control: &Control, start: &BigUint, end: &BigUint) -> Self {
        control.report(start, 0);
        let (control, length, start) = (control.clone(), end - start, start.clone());
        Self::bar(move || {
            let now = control.progress();
            let done = now.generation.checked_sub(&start).unwrap_or_default();
            let steps = (done * STEPS / (&length).max(&1u8.into())).to_f64().unwrap_or_default();
            let (generation, memory) = (human::brief(&now.generation), human::bytes(now.memory));
            (steps / STEPS as f64, format!("generation {generation}, {memory}"))
        })
    }

    fn start(template: &str, look: impl Fn() -> (f64, String) + Send + 'static) -> Self {
        if !io::stderr().is_terminal() {
            return Self(None);
        }
        let style = ProgressStyle::with_template(template).expect("the templates are valid");
        let bar = ProgressBar::with_draw_target(Some(STEPS), ProgressDrawTarget::hidden());
        let (bar, (stop, stopped)) = (bar.with_style(style), mpsc::channel());
        let shown = bar.clone();
        let paint = move || {
            let lasts = |time| stopped.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
            if lasts(DELAY - REDRAW) {
                shown.set_draw_target(ProgressDrawTarget::stderr());
            }
            while lasts(REDRAW) {
                let (share, words) = look();
                shown.set_message(words);
                shown.update(|state| state.set_pos((share * STEPS as f64) as u64));
            }
        };
        Self(thread::Builder::new().spawn(paint).ok().map(|thread| Painter { bar, stop, thread }))
    }

    /// Takes the bar off the screen while `print` runs.
    pub fn suspend<T>(&self, print: impl FnOnce() -> T) -> T {
        match &self.0 {
            Some(painter) if io::stdout().is_terminal() => painter.bar.suspend(print),
            _ => print(),
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some(Painter { bar, stop, thread }) = self.0.take() {
            drop(stop);
            _ = thread.join();
            bar.finish_and_clear();
        }
    }
}
