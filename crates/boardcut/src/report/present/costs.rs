//! The time and memory that counts would take.

use bytesize::ByteSize;

use crate::count::{Estimate, Family, Shape};
use crate::report::questions::{Batch, Sharding};
use crate::search::{Control, Device};
use crate::words::{counted, duration};

pub fn estimated(family: Family, shape: &Shape, seconds: f64, cost: &Estimate) -> String {
    let (name, time, bytes) =
        (family.on(shape), duration(seconds), ByteSize(cost.memory).display().si());
    let processor = processor(cost.gpu_seconds > 0.0, cost.threads);
    let sweeps =
        cost.sweeps.iter().map(|it| format!("\n  {}: {}", it.family.on(&it.shape), it.description));
    format!(
        "{name}: about {time} and {bytes} of memory, on {processor}{}",
        String::from_iter(sweeps)
    )
}

/// A warning if a little more memory would save much time, as it does just above the least.
pub fn cramp(batch: &Batch, control: &Control) -> Option<String> {
    const NOTABLE: f64 = 4.0;
    let shape = batch.shapes().max_by_key(|shape| shape.area())?;
    let estimate = |memory| {
        shape.estimate(batch.family, batch.method, &control.device(Device::Cpu).memory(memory)).ok()
    };
    let cramped = estimate(control.memory)?;
    let gain = cramped.cycles / estimate(cramped.memory.saturating_mul(2))?.cycles;
    let name = batch.family.on(shape);
    (gain > NOTABLE)
        .then(|| format!("With twice the memory, {name} would be about {gain:.0} times as fast."))
}

impl std::fmt::Display for Sharding {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let (time, memory) = (duration(self.seconds), ByteSize(self.memory_bytes).display().si());
        write!(
            formatter,
            "about {time} and {memory}, on {}",
            processor(self.is_on_gpu, self.threads)
        )
    }
}

fn processor(is_on_gpu: bool, threads: usize) -> String {
    if is_on_gpu { "the GPU".into() } else { counted(threads, "thread") }
}
