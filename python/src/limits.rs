//! The threads, memory, device and time that a question may use.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use boardcut::search::{Control, Device, cores, free_memory};
use bytesize::ByteSize;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use serde::{Deserialize, de::IgnoredAny};

use crate::errors::{Raised, invalid};
use crate::keywords::{parse, parse_one};

// To ask the system takes longer than a small count does, so its answers are kept.
static PLAIN: LazyLock<Control> = LazyLock::new(Control::new);
static FREE: Mutex<Option<(Instant, u64)>> = Mutex::new(None);
const FRESH: Duration = Duration::from_secs(1);

pub struct Limits {
    pub control: Control<'static>,
    pub deadline: Option<Instant>,
    pub names_gpu: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Given {
    threads: Option<usize>,
    memory: Option<IgnoredAny>,
    time_limit: Option<f64>,
    device: Option<String>,
    #[serde(rename = "progress")]
    _for_python: IgnoredAny,
}

impl Limits {
    pub fn new(given: &Bound<PyDict>) -> Raised<Self> {
        let Given { threads, memory, time_limit, device, .. } = parse(given)?;
        let most = Control::MAX_THREADS;
        if threads.is_some_and(|threads| !(1..=most).contains(&threads)) {
            return Err(invalid(format!("threads: give a number from 1 to {most}")).into());
        } else if time_limit.is_some_and(|seconds| seconds.is_nan() || seconds < 0.0) {
            return Err(invalid("time_limit: give a number of seconds, 0 or more").into());
        }
        let device = device.map_or(Ok(Device::Auto), |name| name.parse());
        let device = device.map_err(|error| error.about("device"))?;
        let control = threads.into_iter().fold(*PLAIN, Control::threads).device(device);
        let time = time_limit.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        Ok(Limits {
            control: control.memory(if memory.is_some() { bytes(given)? } else { free() }),
            deadline: time.and_then(|time| Instant::now().checked_add(time)),
            names_gpu: matches!(device, Device::Gpu(_)),
        })
    }
}

fn bytes(given: &Bound<PyDict>) -> Raised<u64> {
    let bytes = match parse_one::<String>(given, "memory") {
        Ok(text) => text.parse::<ByteSize>().ok().map(|size| size.0),
        Err(_) => Some(parse_one(given, "memory")?).filter(|&bytes| bytes > 0),
    };
    Ok(bytes.ok_or_else(|| invalid("memory: give bytes, or a text such as '500M' or '8G'"))?)
}

fn free() -> u64 {
    let mut last = FREE.lock().unwrap_or_else(PoisonError::into_inner);
    let known = last.filter(|(asked, _)| asked.elapsed() < FRESH);
    last.insert(known.unwrap_or_else(|| (Instant::now(), free_memory(cores())))).1
}
