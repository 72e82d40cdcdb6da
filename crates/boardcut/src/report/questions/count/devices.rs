//! The processors that there are, and which one a count used.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use serde::Serialize;

use crate::error::Result;
use crate::search::{Adapter, Control, Device, DeviceEvent};

/// The CPU, and then each GPU, the best first.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Devices {
    /// At least one.
    pub devices: Vec<DeviceEntry>,
}

/// One processor.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct DeviceEntry {
    /// The name that a [`Device`] parses from.
    pub device: String,
    /// "cpu", or as [`Adapter::kind`].
    pub kind: &'static str,
    /// Those of the CPU.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threads: Option<usize>,
    /// The rest of a GPU's description.
    #[serde(flatten)]
    pub adapter: Option<Adapter>,
}

impl Devices {
    /// This loads the system's drivers, if it has any.
    pub fn find() -> Self {
        let entry = |device: Device, kind, threads, adapter| DeviceEntry {
            device: device.to_string(),
            kind,
            threads,
            adapter,
        };
        let gpus = Adapter::all().into_iter().enumerate();
        let gpus = gpus.map(|(number, gpu)| entry(Device::Gpu(number), gpu.kind, None, Some(gpu)));
        let cpu = entry(Device::Cpu, "cpu", Some(Control::new().threads), None);
        Devices { devices: [cpu].into_iter().chain(gpus).collect() }
    }
}

/// Runs `work`, and adds "gpu" if one was named, or was chosen and has not failed; else "cpu".
pub fn noting<T>(
    control: &Control,
    work: impl FnOnce(&Control) -> Result<T>,
) -> Result<(T, &'static str)> {
    control.device.check()?;
    let is_on_gpu = AtomicBool::new(matches!(control.device, Device::Gpu(_)));
    let hear = |event: &DeviceEvent| {
        is_on_gpu.store(matches!(event, DeviceEvent::Chosen(_)), Relaxed);
        (control.on_device)(event);
    };
    let result = work(&control.on_device(&hear))?;
    Ok((result, if is_on_gpu.into_inner() { "gpu" } else { "cpu" }))
}
