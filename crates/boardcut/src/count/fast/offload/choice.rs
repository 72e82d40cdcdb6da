//! Chooses between the CPU and a GPU, and opens the GPU.

use std::sync::{Arc, Mutex};
use std::time::Instant;

use boardcut_gpu::{Adapter, Class, Gpu};

use super::race::{Race, SET_UP};
use super::watchdog::Watchdog;
use super::{Offload, Spare};
use crate::count::cone::Cone;
use crate::count::fast::engine::prices::SECONDS_PER_CYCLE;
use crate::count::fast::planner::{FastPlan, Goal};
use crate::count::plan::Plan;
use crate::error::{Error, ErrorKind, Result};
use crate::search::parallel::lock;
use crate::search::{Control, Device, DeviceEvent};

/// Devices stay open, with their shaders, for the next count.
static OPEN: Mutex<Vec<(usize, Result<Arc<Gpu>>)>> = Mutex::new(Vec::new());

pub fn plan(
    cone: &Cone,
    goal: Goal,
    share: f64,
    on_cpu: impl FnOnce() -> FastPlan,
    control: &Control,
) -> Result<Box<dyn Plan>> {
    if let Some(number) = control.device.adapter()? {
        let gpu = Watchdog::new(control, None).call(move || {
            lock(&OPEN).retain(|(_, gpu)| works(gpu));
            open(number)
        })?;
        return Ok(Box::new(Offload::new(cone, goal, gpu, None, control)?));
    }
    let cpu = on_cpu();
    let seconds = share * cpu.cost().time() * SECONDS_PER_CYCLE;
    if control.device == Device::Cpu || !Race::new(seconds).is_worth_running() {
        return Ok(Box::new(cpu));
    }
    faster((cone, goal, share), best_card, (cpu, seconds), control)
}

/// The GPU that `find` gives, with the CPU to fall back on; or the CPU alone.
pub fn faster(
    (cone, goal, share): (&Cone, Goal, f64),
    find: impl FnOnce() -> Result<Option<Arc<Gpu>>> + Send + 'static,
    (cpu, cpu_seconds): (FastPlan, f64),
    control: &Control,
) -> Result<Box<dyn Plan>> {
    let (race, started) = (Race::new(cpu_seconds), Instant::now());
    let is_late = || { race }.is_lost(started.elapsed().as_secs_f64(), 0.0, 0.0);
    let must_stop = || (control.stop)() || is_late();
    let tender = |control: &Control| {
        let Some(gpu) = Watchdog::new(control, None).call(find)? else { return Ok(None) };
        let offload = Offload::new(cone, goal, gpu, None, control)?;
        control.require_memory(offload.memory())?;
        let seconds = share * offload.gpu_seconds(control)? + SET_UP / 2.0;
        Ok::<_, Error>((seconds < cpu_seconds).then_some(offload))
    };
    let abandon = |error| (control.on_device)(&DeviceEvent::Abandoned(error));
    match tender(&control.stop_when(&must_stop)) {
        Ok(Some(offload)) => {
            let spare = Some(Spare { plan: cpu, share, race });
            return Ok(Box::new(Offload { spare, ..offload }));
        }
        Err(error) if error.kind() == ErrorKind::Stopped => {
            if !is_late() {
                return Err(error);
            }
            abandon(race.concede());
        }
        Err(error) if error.kind() == ErrorKind::Machine => abandon(error),
        // There is no card, or the count does not suit it.
        _ => {}
    }
    Ok(Box::new(cpu))
}

/// The best real GPU, unless it has failed before.
fn best_card() -> Result<Option<Arc<Gpu>>> {
    let is_real = |adapter: &Adapter| adapter.class != Class::Software;
    let has_failed = || lock(&OPEN).iter().any(|(number, gpu)| *number == 0 && !works(gpu));
    (Adapter::all().first().is_some_and(is_real) && !has_failed()).then(|| open(0)).transpose()
}

fn works(gpu: &Result<Arc<Gpu>>) -> bool {
    gpu.as_ref().is_ok_and(|gpu| gpu.check().is_ok())
}

fn open(number: usize) -> Result<Arc<Gpu>> {
    let mut open = lock(&OPEN);
    if let Some((_, gpu)) = open.iter().find(|(other, _)| *other == number) {
        return gpu.clone();
    }
    let gpu = Gpu::open(&Adapter::all()[number], u64::MAX).map(Arc::new).map_err(Error::from);
    open.push((number, gpu.clone()));
    gpu
}
