//! The GPUs that the system's drivers offer.

use std::io::Write;
use std::sync::LazyLock;

use wgpu::DeviceType;

/// The kinds of adapter, the best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    /// A card with its own memory.
    Discrete,
    /// A part of the processor.
    Integrated,
    /// One that a virtual machine passes through, or that does not say.
    Other,
    /// An imitation on the CPU.
    Software,
}

/// A GPU, as one driver presents it.
pub struct Adapter {
    pub(crate) raw: wgpu::Adapter,
    /// Such as "NVIDIA H100".
    pub name: String,
    /// The interface, then the driver and its version.
    pub driver: String,
    /// Its kind.
    pub class: Class,
}

/// The share of a card's memory past which an allocation fails. Some systems would sooner swap.
const BUDGET_PERCENT: u8 = 95;

static ADAPTERS: LazyLock<Vec<Adapter>> = LazyLock::new(|| {
    let mut descriptor = wgpu::InstanceDescriptor::new_without_display_handle();
    descriptor.flags = wgpu::InstanceFlags::empty();
    descriptor.memory_budget_thresholds.for_resource_creation = Some(BUDGET_PERCENT);
    let instance = wgpu::Instance::new(descriptor.with_env());
    let found = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
    let mut adapters: Vec<Adapter> = found.into_iter().map(Adapter::new).collect();
    adapters.sort_by_key(|adapter| adapter.class);
    adapters
});

impl Adapter {
    /// Every adapter, the best first. The first call loads the drivers, if there are any.
    pub fn all() -> &'static [Adapter] {
        if wgpu::Instance::enabled_backend_features().is_empty() { &[] } else { &ADAPTERS }
    }

    /// The adapter that tests run on. With none they are skipped, which in CI is a failure.
    ///
    /// # Panics
    /// If there is none, and the variable `CI` is set.
    pub fn for_tests() -> Option<&'static Adapter> {
        if Adapter::all().is_empty() {
            assert!(
                std::env::var_os("CI").is_none(),
                "CI needs an adapter, such as Mesa's lavapipe"
            );
            // The test harness would hide what `eprintln` says.
            _ = writeln!(std::io::stderr(), "skipped: no GPU adapter was found");
        }
        Adapter::all().first()
    }

    fn new(raw: wgpu::Adapter) -> Self {
        let info = raw.get_info();
        let class = match info.device_type {
            DeviceType::DiscreteGpu => Class::Discrete,
            DeviceType::IntegratedGpu => Class::Integrated,
            DeviceType::VirtualGpu | DeviceType::Other => Class::Other,
            DeviceType::Cpu => Class::Software,
        };
        let driver = format!("{:?}, {} {}", info.backend, info.driver, info.driver_info);
        Adapter { raw, name: info.name, driver: driver.trim_end_matches([',', ' ']).into(), class }
    }

    /// The bytes that a shader can see through one binding.
    pub fn binding(&self) -> u64 {
        let limits = self.raw.limits();
        limits.max_storage_buffer_binding_size.min(limits.max_buffer_size)
    }
}
