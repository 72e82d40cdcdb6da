//! The threads, memory, device and time that a question may use.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use boardcut::search::{Control, Device, cores, free_memory};
use bytesize::ByteSize;

use crate::errors::{Raised, invalid};
use crate::keywords::Keywords;

// To ask the system takes longer than a small count does, so its answers are kept.
static PLAIN: LazyLock<Control> = LazyLock::new(Control::new);
static FREE: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
const FRESH: Duration = Duration::from_secs(1);

pub struct Limits {
    pub control: Control<'static>,
    pub deadline: Option<Instant>,
}

impl Limits {
    pub fn new(keywords: Keywords) -> Raised<Self> {
        let threads = keywords.number("threads", 1..=Control::MAX_THREADS)?;
        let control = threads.into_iter().fold(*PLAIN, Control::threads);
        let device = keywords.named("device")?.unwrap_or(Device::Auto);
        let memory = memory(keywords)?.unwrap_or_else(free);
        let seconds = keywords.get::<f64>("time_limit")?;
        if seconds.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(invalid("time_limit: give a number of seconds, 0 or more").into());
        }
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        Ok(Limits { control: control.device(device).memory(memory), deadline })
    }
}

fn memory(keywords: Keywords) -> Raised<Option<u64>> {
    let Ok(Some(text)) = keywords.get::<String>("memory") else {
        return keywords.number("memory", 1..=u64::MAX);
    };
    let size = text.parse::<ByteSize>();
    Ok(Some(size.map_err(|_| invalid("memory: give bytes, or a text such as '500M' or '8G'"))?.0))
}

fn free() -> u64 {
    let mut last = FREE.lock().unwrap_or_else(PoisonError::into_inner);
    let known = last.filter(|(asked, _)| asked.elapsed() < FRESH);
    last.insert(known.unwrap_or_else(|| (Instant::now(), free_memory(cores())))).1
}
