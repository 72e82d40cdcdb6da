//! What a plan is made for, and runs on.

#[cfg(feature = "gpu")]
use std::sync::Arc;

use boardcut_kernel::InstructionSet;

use super::engine::prices::Prices;

#[derive(Clone)]
pub enum Processor {
    Cpu(InstructionSet),
    #[cfg(feature = "gpu")]
    Gpu(Arc<boardcut_gpu::Gpu>),
}

impl Processor {
    pub fn cpu() -> Self {
        Processor::Cpu(InstructionSet::best())
    }

    pub fn is_cpu(&self) -> bool {
        matches!(self, Processor::Cpu(_))
    }

    pub fn name(&self) -> &str {
        match self {
            Processor::Cpu(set) => set.name(),
            #[cfg(feature = "gpu")]
            Processor::Gpu(gpu) => &gpu.adapter.name,
        }
    }

    pub fn prices(&self) -> &'static Prices {
        match self {
            Processor::Cpu(_) => &Prices::CPU,
            #[cfg(feature = "gpu")]
            Processor::Gpu(gpu) => Prices::of(gpu),
        }
    }

    /// The bytes of an array of so many elements, each of so many primes.
    pub fn bytes(&self, elements: f64, group: usize) -> f64 {
        match self {
            Processor::Cpu(_) => 2.0 * group as f64 * elements,
            #[cfg(feature = "gpu")]
            Processor::Gpu(gpu) => boardcut_gpu::Array::bytes(gpu, elements, group),
        }
    }

    /// Whether such an array can lie in one piece.
    #[cfg_attr(not(feature = "gpu"), allow(unused_variables))]
    pub fn holds_whole(&self, elements: f64, group: usize) -> bool {
        match self {
            Processor::Cpu(_) => true,
            #[cfg(feature = "gpu")]
            Processor::Gpu(gpu) => elements <= gpu.slab(group) as f64,
        }
    }
}
