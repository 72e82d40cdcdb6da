//! Watches the work: the time limit, Ctrl-C, and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use boardcut::search::{Control, DeviceEvent};
use boardcut::words::duration;
use indicatif::{ProgressBar, ProgressStyle};

use crate::signals;

/// Quicker work shows no bar.
const PATIENCE: Duration = Duration::from_secs(1);
const STEPS: u64 = 1_000_000_000;

// A process has one terminal and one clock.
static IS_QUIET: AtomicBool = AtomicBool::new(false);
static SHOWS_PROGRESS: AtomicBool = AtomicBool::new(false);
static IS_ON_GPU: AtomicBool = AtomicBool::new(false);
static DEADLINE: OnceLock<Instant> = OnceLock::new();
/// What the command may use, if it has a limit.
pub static MEMORY: OnceLock<u64> = OnceLock::new();
static NOTICES: Mutex<Vec<String>> = Mutex::new(Vec::new());
static STAGE: Mutex<Option<Stage>> = Mutex::new(None);

struct Stage {
    name: String,
    started: Instant,
    bar: Option<ProgressBar>,
}

pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Relaxed);
    SHOWS_PROGRESS.store(!is_quiet && io::stderr().is_terminal(), Relaxed);
}

/// Starts the clock, and listens for Ctrl-C.
pub fn start(time_limit: Option<Duration>, is_on_gpu: bool) -> Control<'static> {
    signals::listen();
    if let Some(deadline) = time_limit.and_then(|limit| Instant::now().checked_add(limit)) {
        DEADLINE.get_or_init(|| deadline);
    }
    IS_ON_GPU.store(is_on_gpu, Relaxed);
    control().on_device(&hear)
}

/// Shows progress and warnings, and stops when told.
pub fn control() -> Control<'static> {
    let control = Control::new().on_stage(&begin).on_warning(&notify);
    control.on_progress(&|share| show(Some(share))).stop_when(&|| {
        // Work that cannot say how far it is still asks whether to stop, and so gets its bar.
        show(None);
        must_stop()
    })
}

pub fn must_stop() -> bool {
    signals::is_interrupted() || DEADLINE.get().is_some_and(|&deadline| Instant::now() >= deadline)
}

pub fn why_stopped() -> &'static str {
    if signals::is_interrupted() { "interrupted" } else { "stopped by --time-limit" }
}

/// Waits for work that may block for ever, such as reading a pipe. `None` if told to stop first.
pub fn wait_for<T: Send + 'static>(
    work: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> Option<io::Result<T>> {
    let (sender, receiver) = mpsc::channel();
    if let Err(error) = thread::Builder::new().spawn(move || sender.send(work())) {
        return Some(Err(error));
    }
    loop {
        match receiver.recv_timeout(Duration::from_millis(100)) {
            Err(_) if !must_stop() => {}
            ending => return ending.ok(),
        }
    }
}

/// Clears the bar. A stage with a name gets a new one, if it lasts.
pub fn begin(name: &str) {
    let next = Stage { name: name.into(), started: Instant::now(), bar: None };
    let last = std::mem::replace(&mut *stage(), (!name.is_empty()).then_some(next));
    last.and_then(|stage| stage.bar).inspect(ProgressBar::finish_and_clear);
}

/// Hides the bar while `print` writes to the same terminal.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    match bar() {
        Some(bar) if io::stdout().is_terminal() => bar.suspend(print),
        _ => print(),
    }
}

fn stage() -> MutexGuard<'static, Option<Stage>> {
    STAGE.lock().unwrap_or_else(PoisonError::into_inner)
}

fn bar() -> Option<ProgressBar> {
    SHOWS_PROGRESS.load(Relaxed).then(|| stage().as_ref()?.bar.clone())?
}

fn hear(event: &DeviceEvent) {
    let was_on_gpu = IS_ON_GPU.swap(matches!(event, DeviceEvent::Chosen(_)), Relaxed);
    let notice = match event {
        DeviceEvent::Chosen(name) if !was_on_gpu => Some(format!("Counting on the GPU, {name}.")),
        _ => event.warning(),
    };
    notice.inspect(|notice| notify(notice));
}

/// Prints a notice unless asked not to, and keeps it for the JSON object either way.
pub fn notify(notice: &str) {
    notices().push(notice.to_owned());
    if !IS_QUIET.load(Relaxed) {
        bar()
            .unwrap_or_else(ProgressBar::hidden)
            .suspend(|| _ = writeln!(io::stderr(), "{notice}"));
    }
}

pub fn notices() -> MutexGuard<'static, Vec<String>> {
    NOTICES.lock().unwrap_or_else(PoisonError::into_inner)
}

fn show(share: Option<f64>) {
    if SHOWS_PROGRESS.load(Relaxed)
        && let Some(Stage { name, started, bar }) = &mut *stage()
        && started.elapsed() > PATIENCE
    {
        let bar = bar.get_or_insert_with(|| new_bar(name, *started));
        share.inspect(|share| bar.set_position((share * STEPS as f64) as u64));
    }
}

fn new_bar(label: &str, started: Instant) -> ProgressBar {
    // The work is even enough that its average pace predicts better than its latest.
    let left = move |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let share = f64::from(state.fraction());
        let seconds = started.elapsed().as_secs_f64() * (1.0 - share) / share;
        let _ = match share > 0.0 {
            true => write!(out, "{} left", duration(seconds.ceil())),
            false => Ok(()),
        };
    };
    let style = ProgressStyle::with_template("{spinner} {msg} [{bar:30}] {percent}%  {left}");
    let style = style.expect("the template is valid").progress_chars("=> ").with_key("left", left);
    let bar = ProgressBar::new(STEPS).with_style(style).with_message(label.to_owned());
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
