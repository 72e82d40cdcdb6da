//! Gives a count to a GPU: when that is asked for or pays, and for as long as the GPU works.

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use boardcut_gpu::{Adapter, Class, Gpu};
use bytesize::ByteSize;
use num_bigint::BigUint;

use super::engine::prices::{Prices, SECONDS_PER_CYCLE};
use super::planner::{FastPlan, Goal};
use super::processor::Processor;
use crate::count::cone::Cone;
use crate::count::plan::Plan;
use crate::count::residues::ledger::{Ledger, Share};
use crate::error::{Error, ErrorKind, Result};
use crate::search::parallel::lock;
use crate::search::{Control, Device, DeviceEvent, Meter};

/// The seconds that it may take to load a driver, try the device and compile its shaders. A count
/// that the CPU ends sooner does not look for a GPU.
const SET_UP: f64 = 3.0;

/// Devices stay open, with their shaders, for the next count.
static OPEN: Mutex<Vec<(usize, Result<Arc<Gpu>>)>> = Mutex::new(Vec::new());

pub struct Offload {
    gpu: Arc<Gpu>,
    job: FastPlan,
    /// The CPU's plan, if the work should go on there when the GPU fails.
    spare: Option<FastPlan>,
    is_abandoned: Cell<bool>,
}

pub fn plan(
    cone: Cone,
    goal: Goal,
    share: f64,
    on_cpu: impl FnOnce() -> FastPlan,
    control: &Control,
) -> Result<Box<dyn Plan>> {
    if let Some(number) = control.device.adapter()? {
        lock(&OPEN).retain(|(_, gpu)| gpu.as_ref().is_ok_and(|gpu| gpu.check().is_ok()));
        return Ok(Box::new(Offload::new(cone, goal, open(number)?, None, control)?));
    }
    let cpu = on_cpu();
    let seconds = share * cpu.cost().time() * SECONDS_PER_CYCLE;
    let is_real = |adapter: &Adapter| adapter.class != Class::Software;
    if control.device == Device::Cpu
        || seconds < SET_UP
        || !Adapter::all().first().is_some_and(is_real)
    {
        return Ok(Box::new(cpu));
    }
    let has_failed_before = |(number, gpu): &(usize, Result<Arc<Gpu>>)| {
        *number == 0 && !gpu.as_ref().is_ok_and(|gpu| gpu.check().is_ok())
    };
    if lock(&OPEN).iter().any(has_failed_before) {
        return Ok(Box::new(cpu));
    }
    Ok(match open(0) {
        Ok(gpu) => faster((cone, goal, share), gpu, (cpu, seconds), control),
        Err(error) => {
            (control.on_device)(&DeviceEvent::Abandoned(error));
            Box::new(cpu)
        }
    })
}

/// The GPU with the CPU to fall back on, or the CPU alone.
pub(super) fn faster(
    (cone, goal, share): (Cone, Goal, f64),
    gpu: Arc<Gpu>,
    (cpu, cpu_seconds): (FastPlan, f64),
    control: &Control,
) -> Box<dyn Plan> {
    let offload = Offload::new(cone, goal, gpu, None, control).ok();
    let offload = offload.filter(|offload| control.require_memory(offload.memory()).is_ok());
    match offload.map(|offload| (offload.gpu_seconds(), offload)) {
        Some((Ok(seconds), offload)) if share * seconds + SET_UP / 2.0 < cpu_seconds => {
            return Box::new(Offload { spare: Some(cpu), ..offload });
        }
        Some((Err(error), _)) => (control.on_device)(&DeviceEvent::Abandoned(error)),
        _ => {}
    }
    Box::new(cpu)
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

impl Offload {
    /// Plans for what the GPU has free, where that is less than the memory allowed.
    pub fn new(
        cone: Cone,
        goal: Goal,
        gpu: Arc<Gpu>,
        spare: Option<FastPlan>,
        control: &Control,
    ) -> Result<Self> {
        let plan = |memory| {
            FastPlan::new(cone, goal, Processor::Gpu(Arc::clone(&gpu)), &control.memory(memory))
        };
        let mut job = plan(control.memory);
        // An imitation takes the machine's memory, and that has been asked already.
        let is_own = gpu.class != Class::Software && control.require_memory(job.memory()).is_ok();
        let room = if is_own { gpu.room(job.memory() as u64) } else { u64::MAX };
        if room < job.memory() as u64 {
            job = plan(room);
            if room < job.memory() as u64 {
                let [needed, free] =
                    [job.memory() as u64, room].map(|n| ByteSize(n).display().si());
                let message = format!(
                    "this needs about {needed} on the GPU, which has {free} free; count on the CPU"
                );
                return Err(Error::too_large(message));
            }
        }
        Ok(Offload { gpu, job, spare, is_abandoned: Cell::new(false) })
    }

    /// Does `work` on the GPU and, if that fails, again on the CPU.
    fn attempt<T>(
        &self,
        meter: &Meter,
        work: impl Fn(&FastPlan, &Meter) -> Result<T>,
    ) -> Result<T> {
        let control = &meter.control;
        let spare = self.spare.as_ref().filter(|cpu| control.require_memory(cpu.memory()).is_ok());
        // It may have failed in an earlier sweep of this count, which has said so.
        if spare.is_none() || self.gpu.check().is_ok() {
            (control.on_device)(&DeviceEvent::Chosen(self.gpu.adapter.name.clone()));
            match work(&self.job, meter) {
                // A spare prime that disagrees is a failure of the GPU too.
                Err(error) if error.kind() == ErrorKind::Machine && spare.is_some() => {
                    self.gpu.lose();
                    (control.on_device)(&DeviceEvent::Abandoned(error));
                }
                outcome => return outcome,
            }
        }
        self.is_abandoned.set(true);
        let cpu = spare.expect("only then does the work go on");
        work(cpu, &Meter::new(control, cpu.work()))
    }
}

impl Plan for Offload {
    fn work(&self) -> f64 {
        self.job.work()
    }

    fn cycles(&self) -> f64 {
        0.0
    }

    fn gpu_seconds(&self) -> Result<f64> {
        let (cost, prices, pace) = (self.job.cost(), Prices::of(&self.gpu), self.gpu.pace()?);
        let passes = cost.work - cost.products * prices.product;
        // The trial's pass takes 16 states of four primes through about one gate.
        let trial =
            prices.residue + prices.element / 4.0 + prices.gate / 2.0 + prices.column / 32.0;
        let compiling = cost.compile_work * SECONDS_PER_CYCLE;
        Ok(passes / trial * pace.residue + cost.products * pace.product + compiling)
    }

    fn memory(&self) -> f64 {
        self.job.memory()
    }

    fn threads(&self) -> usize {
        1
    }

    fn describe(&self) -> String {
        match &self.spare {
            Some(cpu) if self.is_abandoned.get() => cpu.describe(),
            _ => self.job.describe(),
        }
    }

    fn run(&self, meter: &Meter) -> Result<BigUint> {
        self.attempt(meter, FastPlan::run)
    }

    fn parts(&self) -> Vec<f64> {
        self.job.parts()
    }

    fn run_shares(&self, ledger: &Ledger, meter: &Meter) -> Result<()> {
        let left = Mutex::new(Vec::from_iter(ledger.shares.iter().map(Some)));
        self.attempt(meter, |job, meter| {
            let undone =
                |(place, share): (usize, &Option<&Share>)| Some((place, (*share)?.clone()));
            let (places, shares): (Vec<usize>, Vec<Share>) =
                lock(&left).iter().enumerate().filter_map(undone).unzip();
            let receive = |place: usize, residues: &[u16]| {
                lock(&left)[places[place]] = None;
                (ledger.receiver)(places[place], residues)
            };
            job.run_shares(&Ledger::new(&shares, &receive), meter)
        })
    }
}
