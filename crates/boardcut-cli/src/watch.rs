//! Watches a computation: the time limit, Ctrl-C, and the progress bar.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use boardcut::{Control, Device, DeviceEvent};
use indicatif::{ProgressBar, ProgressStyle};

use crate::args::Limits;
use crate::console::Console;
use crate::failure::Status;
use crate::machine;

/// Quicker work shows no bar.
const PATIENCE: Duration = Duration::from_secs(1);
const STEPS: u64 = 1_000_000_000;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub struct Watch {
    /// The threads and memory, with no callbacks.
    pub control: Control<'static>,
    deadline: Option<Instant>,
    shows_progress: bool,
    heeds_interrupts: bool,
    is_quiet: bool,
    is_on_gpu: AtomicBool,
    bar: Mutex<Option<ProgressBar>>,
}

impl Watch {
    /// Starts the clock. From here on, Ctrl-C stops the work, and a second one the program.
    pub fn start(limits: &Limits, console: &Console) -> Self {
        // Without a handler, Ctrl-C still ends the program.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, Relaxed) {
                std::process::exit(Status::Stopped as i32);
            }
        });
        let control = Control::new().memory(limits.memory.unwrap_or_else(machine::free_memory));
        Watch {
            control: limits.threads.map_or(control, |threads| control.threads(threads.into())),
            deadline: limits.time_limit.and_then(|limit| Instant::now().checked_add(limit)),
            heeds_interrupts: true,
            ..Watch::unlimited(console)
        }
    }

    /// Shows progress, and never stops the work.
    pub fn unlimited(console: &Console) -> Self {
        let shows_progress = !console.quiet && io::stderr().is_terminal();
        Watch {
            control: Control::new(),
            deadline: None,
            shows_progress,
            heeds_interrupts: false,
            is_quiet: console.quiet,
            is_on_gpu: AtomicBool::new(false),
            bar: Mutex::default(),
        }
    }

    /// Counts on this device.
    pub fn on(self, device: Device) -> Self {
        let is_on_gpu = AtomicBool::new(matches!(device, Device::Gpu(_)));
        Watch { control: self.control.device(device), is_on_gpu, ..self }
    }

    /// For JSON: "gpu" if one was named, or has been chosen and has not failed.
    pub fn device(&self) -> &'static str {
        if self.is_on_gpu.load(Relaxed) { "gpu" } else { "cpu" }
    }

    fn hear(&self, event: &DeviceEvent) {
        let was_on_gpu = self.is_on_gpu.swap(matches!(event, DeviceEvent::Chosen(_)), Relaxed);
        let notice = match event {
            DeviceEvent::Chosen(name) if !was_on_gpu => format!("Counting on the GPU, {name}."),
            DeviceEvent::Abandoned(error) => format!("Going on with the CPU, since {error}."),
            _ => return,
        };
        let print = || _ = writeln!(io::stderr(), "{notice}");
        match &*self.bar() {
            _ if self.is_quiet => {}
            Some(bar) => bar.suspend(print),
            None => print(),
        }
    }

    /// Runs `work` with a control that has no limit on time and shows no progress.
    pub fn plan<T>(&self, work: impl FnOnce(&Control) -> T) -> T {
        work(&self.control.on_device(&|event| self.hear(event)))
    }

    pub fn should_stop(&self) -> bool {
        (self.heeds_interrupts && INTERRUPTED.load(Relaxed))
            || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Why the work stopped early.
    pub fn reason(&self) -> &'static str {
        if INTERRUPTED.load(Relaxed) { "interrupted" } else { "stopped by --time-limit" }
    }

    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Hides the bar while `print` writes to the same terminal.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        match &*self.bar() {
            Some(bar) if io::stdout().is_terminal() => bar.suspend(print),
            _ => print(),
        }
    }

    /// Runs `work` with a control that reports to this watch.
    pub fn run<T>(&self, label: &str, work: impl FnOnce(&Control) -> T) -> T {
        let started = Instant::now();
        let show = |share: Option<f64>| {
            if self.shows_progress && started.elapsed() > PATIENCE {
                let mut bar = self.bar();
                let bar = bar.get_or_insert_with(|| new_bar(label, started));
                share.inspect(|share| bar.set_position((share * STEPS as f64) as u64));
            }
        };
        // Work that cannot say how far it is still asks whether to stop, and so gets its bar.
        let should_stop = || {
            show(None);
            self.should_stop()
        };
        let result = self.plan(|control| {
            work(&control.on_progress(&|share| show(Some(share))).stop_when(&should_stop))
        });
        self.bar().take().inspect(ProgressBar::finish_and_clear);
        result
    }
}

fn new_bar(label: &str, started: Instant) -> ProgressBar {
    // The work is even enough that its average pace predicts better than its latest.
    let left = move |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
        let share = f64::from(state.fraction());
        let seconds = started.elapsed().as_secs_f64() * (1.0 - share) / share;
        let _ = match share > 0.0 {
            true => write!(out, "{} left", crate::counting::duration(seconds.ceil())),
            false => Ok(()),
        };
    };
    let style = ProgressStyle::with_template("{spinner} {msg} [{bar:30}] {percent}%  {left}");
    let style = style.expect("the template is valid").progress_chars("=> ").with_key("left", left);
    let bar = ProgressBar::new(STEPS).with_style(style).with_message(label.to_owned());
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
