//! What a caller lends to a long computation, and how it hears from it.

use std::fmt;
use std::sync::Mutex;

use bytesize::ByteSize;

use super::device::{Device, DeviceEvent};
use crate::error::{Error, ErrorKind, Remedy, Result};

/// The threads and memory that a computation may use, and its callbacks.
///
/// The callbacks are called often, and from any thread, so they should be quick.
///
/// ```
/// use boardcut::count::{Family, Method, count};
/// use boardcut::grid::Size;
/// use boardcut::search::{Control, Stopped};
///
/// let control = Control::new().threads(1).stop_when(&|| true);
/// assert!(count(Family::Quarters, Size::square(20)?, Method::Fast, &control).is_stopped());
/// # Ok::<(), boardcut::Error>(())
/// ```
#[derive(Clone, Copy)]
pub struct Control<'a> {
    pub(crate) threads: usize,
    pub(crate) memory: u64,
    pub(crate) device: Device,
    progress: &'a (dyn Fn(f64) + Sync),
    stage: &'a (dyn Fn(&str) + Sync),
    #[cfg_attr(not(any(feature = "png", feature = "pdf")), expect(dead_code))]
    pub(crate) warn: &'a (dyn Fn(&str) + Sync),
    pub(crate) stop: &'a (dyn Fn() -> bool + Sync),
    pub(crate) on_device: &'a (dyn Fn(&DeviceEvent) + Sync),
}

impl<'a> Control<'a> {
    /// The most threads that a computation starts.
    pub const MAX_THREADS: usize = 1024;

    /// Every core of the CPU, no limit on memory, and no callbacks.
    pub fn new() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Control {
            threads: 1,
            memory: u64::MAX,
            device: Device::Cpu,
            progress: &|_| (),
            stage: &|_| (),
            warn: &|_| (),
            stop: &|| false,
            on_device: &|_| (),
        }
        .threads(cores)
    }

    /// Uses at most this many threads. With 1, all work but a GPU's stays on the calling thread.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Control { threads: threads.clamp(1, Self::MAX_THREADS), ..self }
    }

    /// Fits the work into this many bytes, or refuses it.
    #[must_use]
    pub fn memory(self, bytes: u64) -> Self {
        Control { memory: bytes, ..self }
    }

    /// Where counts by the fast method run. All else runs on the CPU.
    #[must_use]
    pub fn device(self, device: Device) -> Self {
        Control { device, ..self }
    }

    /// Reports when a count takes a GPU, and when it gives one up.
    #[must_use]
    pub fn on_device(self, on_device: &'a (dyn Fn(&DeviceEvent) + Sync)) -> Self {
        Control { on_device, ..self }
    }

    /// Reports the share of the work that is done, from 0 to 1.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(f64) + Sync)) -> Self {
        Control { progress, ..self }
    }

    /// Names each stage of work that has several, such as "counting". Its progress starts from 0.
    /// An empty name says that no more progress is to be told.
    #[must_use]
    pub fn on_stage(self, stage: &'a (dyn Fn(&str) + Sync)) -> Self {
        Control { stage, ..self }
    }

    /// Passes on a sentence about a flaw that does not end the work, such as a character of a PDF
    /// or a PNG that no font can draw.
    #[must_use]
    pub fn on_warning(self, warn: &'a (dyn Fn(&str) + Sync)) -> Self {
        Control { warn, ..self }
    }

    /// Stops soon after `stop` returns true.
    #[must_use]
    pub fn stop_when(self, stop: &'a (dyn Fn() -> bool + Sync)) -> Self {
        Control { stop, ..self }
    }

    pub(crate) fn begin(&self, stage: &str) {
        (self.stage)(stage);
    }

    pub(crate) fn report(&self, share: f64) {
        (self.progress)(share);
    }

    pub(crate) fn check(&self) -> Result<()> {
        if (self.stop)() {
            return Err(Error::stopped());
        }
        Ok(())
    }

    /// For a need that is known in full, so that a refusal can name a figure that will do.
    pub(crate) fn require_memory(&self, bytes: f64) -> Result<()> {
        if self.has_memory(bytes) {
            return Ok(());
        }
        if bytes > 1e18 {
            return Err(Error::too_large(
                "this needs more memory than any machine has; choose a smaller board",
            ));
        }
        let (needed, allowed) =
            (rounded(bytes, f64::ceil), rounded(self.memory as f64, f64::floor));
        Err(refusal(format!("this needs about {needed} of memory, and {allowed} is allowed; ")))
    }

    /// For a need that grows as the work goes on, of which `bytes` is only what is known so far.
    pub(crate) fn require_memory_so_far(&self, bytes: f64) -> Result<()> {
        if self.has_memory(bytes) {
            return Ok(());
        }
        let allowed = rounded(self.memory as f64, f64::floor);
        Err(refusal(format!(
            "this outgrew the {allowed} of memory that is allowed, and may need much more; "
        )))
    }

    pub(crate) fn has_memory(&self, bytes: f64) -> bool {
        bytes <= self.memory as f64
    }
}

fn refusal(message: String) -> Error {
    Error::new(ErrorKind::MemoryLimit, Remedy::MoreMemory.after(message))
}

/// To the tenth of its unit that is shown, in the direction of `round`.
fn rounded(bytes: f64, round: fn(f64) -> f64) -> impl fmt::Display {
    let tenth = (1000f64.powi(((bytes as u64).max(1).ilog10() / 3) as i32) / 10.0).max(1.0);
    ByteSize((round(bytes / tenth) * tenth) as u64).display().si()
}

impl fmt::Debug for Control<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut fields = formatter.debug_struct("Control");
        fields.field("threads", &self.threads).field("memory", &self.memory);
        fields.field("device", &self.device).finish_non_exhaustive()
    }
}

impl Default for Control<'_> {
    fn default() -> Self {
        Control::new()
    }
}

/// Turns units of work into calls of a [`Control`]'s callbacks.
pub(crate) struct Meter<'a> {
    pub control: Control<'a>,
    total: f64,
    done: Mutex<f64>,
}

impl<'a> Meter<'a> {
    pub fn new(control: &Control<'a>, total: f64) -> Self {
        Meter { control: *control, total: total.max(f64::MIN_POSITIVE), done: Mutex::new(0.0) }
    }

    /// Records `work`, and fails if the caller wants to stop.
    pub fn advance(&self, work: f64) -> Result<()> {
        if work > 0.0 {
            // Reporting under the lock keeps the shares in order.
            let mut done = super::parallel::lock(&self.done);
            *done += work;
            self.control.report((*done / self.total).min(1.0));
        }
        self.control.check()
    }
}

#[cfg(test)]
mod tests {
    use super::Control;

    #[test]
    fn a_refusal_rounds_the_need_up_and_the_allowance_down() {
        for (needed, allowed, words) in [
            (50_000_001.0, 50_000_000, "about 50.1 MB of memory, and 50.0 MB is"),
            (50_090_000.0, 50_080_000, "about 50.1 MB of memory, and 50.0 MB is"),
            (999_990_000.0, 999_980_000, "about 1.0 GB of memory, and 999.9 MB is"),
            (2e9, 0, "about 2.0 GB of memory, and 0 B is"),
        ] {
            let refusal = Control::new().memory(allowed).require_memory(needed).unwrap_err();
            assert!(refusal.to_string().contains(words), "{refusal}");
        }
    }
}
