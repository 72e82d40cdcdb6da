//! The threads, memory and time that a command may use.

use std::time::Duration;

use boardcut::error::Result;
use boardcut::search::{Control, Device, cores, free_memory};
use bytesize::ByteSize;
use clap::Args;

use crate::watch;

#[derive(Args)]
#[command(next_help_heading = "Limits")]
pub struct Limits {
    /// Use this many threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Control::MAX_THREADS as i64))]
    pub threads: Option<u16>,
    /// Fit into this much memory, such as 500M, 8G or 8GiB [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    pub memory: Option<u64>,
    /// Stop after this long, such as 90s or 2h, and print what is known
    #[arg(long, value_name = "TIME", value_parser = time)]
    time_limit: Option<Duration>,
}

#[derive(Args)]
pub struct DeviceArgs {
    /// Where to count: auto, cpu, gpu, or gpu:N as `boardcut devices` lists them
    #[arg(long, default_value = "auto", help_heading = "Limits")]
    pub device: Device,
}

impl Limits {
    /// Starts the clock, so it comes before any reading.
    pub fn start(&self) -> Result<Control<'static>> {
        self.start_on(Device::Cpu)
    }

    pub fn start_on(&self, device: Device) -> Result<Control<'static>> {
        device.check()?;
        let control = watch::start(self.time_limit, matches!(device, Device::Gpu(_)));
        let threads = self.threads.map_or_else(cores, usize::from);
        let memory =
            *watch::MEMORY.get_or_init(|| self.memory.unwrap_or_else(|| free_memory(threads)));
        Ok(control.device(device).threads(threads).memory(memory))
    }
}

fn memory(text: &str) -> std::result::Result<u64, &'static str> {
    // A bare number could mean bytes, or megabytes as it does to Slurm.
    let size = text.parse::<ByteSize>().ok().filter(|_| text.ends_with(char::is_alphabetic));
    size.map(|size| size.0).ok_or("write a number and a unit, as in 500M or 8G")
}

fn time(text: &str) -> std::result::Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds
        .or(humantime::parse_duration(text).ok())
        .ok_or("write a number and a unit, as in 90s, 10m or 2h")
}
