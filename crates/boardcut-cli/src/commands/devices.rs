//! `boardcut devices`

use boardcut::Adapter;
use bytesize::ByteSize;
use clap::Args;
use serde_json::json;

use crate::console::{Console, counted};
use crate::failure::{Result, Status};

/// List the processors that --device can name
#[derive(Args)]
pub struct Devices {}

impl Devices {
    pub fn run(self, console: &mut Console) -> Result<Status> {
        let (threads, adapters) =
            (std::thread::available_parallelism().map_or(1, usize::from), Adapter::all());
        let mut devices = vec![json!({ "device": "cpu", "kind": "cpu", "threads": threads })];
        let mut lines = vec![format!("cpu    {}", counted(threads, "thread"))];
        for (number, Adapter { name, kind, driver, binding, multipliers, .. }) in
            adapters.iter().enumerate()
        {
            devices.push(json!({
                "device": format!("gpu:{number}"),
                "kind": kind,
                "name": name,
                "driver": driver,
                "binding_bytes": binding,
                "multipliers": multipliers,
            }));
            let binding = format!("{:.0}", ByteSize(*binding).display().iec());
            lines.push(format!("gpu:{number}  {name}: {kind}; {driver}; bindings of {binding}"));
        }
        match console.json {
            true => console.object(&json!({ "devices": devices }))?,
            false => console.line(lines.join("\n"))?,
        }
        console.notice(match adapters.first() {
            _ if !cfg!(feature = "gpu") => "This copy was built without the feature `gpu`.",
            None => "No GPU was found. One needs a driver for Vulkan, Metal or DirectX 12.",
            Some(best) if best.kind == "software" => {
                "A software GPU is slower than the CPU, so only --device gpu takes it."
            }
            Some(_) => "Counts take gpu:0 when that is faster; --device chooses otherwise.",
        })?;
        Ok(Status::Answered)
    }
}
