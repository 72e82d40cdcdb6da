//! `boardcut devices`

use boardcut::error::Result;
use boardcut::report::{self, Status};
use boardcut::search::Device;
use boardcut::words::counted;
use bytesize::ByteSize;
use clap::Args;

use crate::console::Console;

/// List the processor and the GPUs that can count on this machine
#[derive(Args)]
pub struct Devices {}

impl Devices {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let found = report::Devices::find();
        console.object(&found)?;
        for entry in &found.devices {
            console.line(&match &entry.adapter {
                None => format!("cpu    {}", counted(entry.threads.unwrap_or(1), "thread")),
                Some(gpu) => {
                    let (device, binding) = (&entry.device, ByteSize(gpu.binding).display().iec());
                    format!(
                        "{device}  {}: {}; {}; bindings of {binding:.0}",
                        gpu.name, gpu.kind, gpu.driver
                    )
                }
            })?;
        }
        let absence = Device::Gpu(0).check().err().map(|error| error.to_string());
        let absence = absence.map(|why| format!("{}{}.", why[..1].to_uppercase(), &why[1..]));
        console.notice(match found.devices.get(1).map(|best| best.kind) {
            None => absence.as_deref().unwrap_or_default(),
            Some("software") => {
                "A software GPU is slower than the CPU, so only --device gpu takes it."
            }
            Some(_) => "Counts take gpu:0 when that is faster; --device chooses otherwise.",
        })?;
        Ok(Status::Answered)
    }
}
