//! Gives a count to a GPU: when that is asked for or pays, and for as long as the GPU works.

pub mod choice;
pub mod race;
mod watchdog;

use std::cell::Cell;
use std::sync::{Arc, Mutex};

use boardcut_gpu::{Class, Gpu};
use bytesize::ByteSize;
use num_bigint::BigUint;

use super::engine::prices::{Prices, SECONDS_PER_CYCLE};
use super::planner::{FastPlan, Goal};
use super::processor::Processor;
use crate::count::cone::Cone;
use crate::count::plan::Plan;
use crate::count::residues::ledger::{Ledger, Receiver, Share};
use crate::error::{Error, ErrorKind, Result};
use crate::search::parallel::lock;
use crate::search::{Control, DeviceEvent, Meter};
use race::Race;
use watchdog::{Line, Watchdog};

pub struct Offload {
    gpu: Arc<Gpu>,
    job: Arc<FastPlan>,
    spare: Option<Spare>,
    is_abandoned: Cell<bool>,
}

/// The CPU's plan, if the work should go on there when the GPU fails or proves slower.
pub struct Spare {
    pub plan: FastPlan,
    /// The share of the plan's work that is to be done.
    pub share: f64,
    pub race: Race,
}

/// Work on some shares, for either processor. A plain count has none, and gives a number.
type Work<T> = fn(&FastPlan, &Ledger, &Meter) -> Result<T>;

/// The bytes that a device has for arrays, if that is less than is wanted.
fn room(gpu: &Arc<Gpu>, wanted: u64, control: &Control) -> Result<u64> {
    // An imitation takes the process's own memory, and may crash if it is probed to the limit. The
    // machine is asked afresh, since opening the device has taken some.
    if gpu.class == Class::Software {
        #[cfg(feature = "machine")]
        return Ok(crate::search::free_memory(control.threads + 1).saturating_sub(Gpu::RESERVE));
        #[cfg(not(feature = "machine"))]
        return Ok(wanted);
    }
    let probed = Arc::clone(gpu);
    Watchdog::new(control, Some(gpu)).call(move || Ok(probed.room(wanted)))
}

impl Offload {
    /// Plans for what the GPU has free, where that is less than the memory allowed.
    pub fn new(
        cone: &Cone,
        goal: Goal,
        gpu: Arc<Gpu>,
        spare: Option<Spare>,
        control: &Control,
    ) -> Result<Self> {
        let plan = |memory| {
            FastPlan::new(cone, goal, Processor::Gpu(Arc::clone(&gpu)), &control.memory(memory))
        };
        let mut job = plan(control.memory);
        let room = match control.require_memory(job.memory()) {
            Ok(()) => room(&gpu, job.memory() as u64, control)?,
            Err(_) => u64::MAX,
        };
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
        Ok(Offload { gpu, job: Arc::new(job), spare, is_abandoned: Cell::new(false) })
    }

    /// Does `work` on the GPU and, if that fails or is too slow, what is left of it on the CPU.
    fn attempt<T: Send + 'static>(
        &self,
        work: Work<T>,
        ledger: &Ledger,
        meter: &Meter,
    ) -> Result<T> {
        let control = &meter.control;
        let spare =
            self.spare.as_ref().filter(|it| control.require_memory(it.plan.memory()).is_ok());
        let mut is_kept = vec![false; ledger.shares.len()];
        // It may have failed in an earlier sweep of this count, which has said so.
        if spare.is_none() || self.gpu.check().is_ok() {
            (control.on_device)(&DeviceEvent::Chosen(self.gpu.adapter.name.clone()));
            match self.on_gpu(work, ledger, meter, spare, &mut is_kept) {
                Err(error) if error.kind() == ErrorKind::Machine && spare.is_some() => {
                    (control.on_device)(&DeviceEvent::Abandoned(error));
                }
                outcome => return outcome,
            }
        }
        self.is_abandoned.set(true);
        let Spare { plan, share, .. } = spare.expect("only then does the work go on");
        let places = Vec::from_iter((0..is_kept.len()).filter(|&place| !is_kept[place]));
        let shares = Vec::from_iter(places.iter().map(|&place| ledger.shares[place].clone()));
        let receive: Receiver = &|place, residues| (ledger.receiver)(places[place], residues);
        let kept = self.weights(ledger.shares).into_iter().zip(is_kept).filter(|it| it.1);
        let left = share * (1.0 - kept.map(|it| it.0).sum::<f64>());
        work(plan, &Ledger::new(&shares, receive), &Meter::new(control, left * plan.work()))
    }

    /// Marks the shares that it has handed on.
    fn on_gpu<T: Send + 'static>(
        &self,
        work: Work<T>,
        ledger: &Ledger,
        meter: &Meter,
        spare: Option<&Spare>,
        is_kept: &mut [bool],
    ) -> Result<T> {
        let (job, gpu) = (Arc::clone(&self.job), Arc::clone(&self.gpu));
        let (shares, threads, falls_back) =
            (ledger.shares.to_vec(), meter.control.threads, spare.is_some());
        let progress = Arc::new(Mutex::new(0.0));
        let reported = Arc::clone(&progress);
        let errand = move |line: &Line<(usize, Vec<u16>)>| {
            let (stop, report) = (|| line.must_stop(), |share| *lock(&reported) = share);
            let control = Control::new().threads(threads).stop_when(&stop).on_progress(&report);
            let send = |place, residues: &[u16]| line.send((place, residues.to_vec()));
            let outcome =
                work(&job, &Ledger::new(&shares, &send), &Meter::new(&control, job.work()));
            // A spare prime that disagrees is a failure of the GPU too.
            if falls_back && outcome.as_ref().is_err_and(|it| it.kind() == ErrorKind::Machine) {
                gpu.lose();
            }
            outcome
        };

        let mut told = 0.0;
        let mut tell = || {
            let done = *lock(&progress);
            meter.advance((done - std::mem::replace(&mut told, done)) * self.job.work())?;
            Ok::<_, Error>(done)
        };
        let (mut race, mut kept) = (spare.map(|spare| (spare.race, spare.share)), 0.0);
        let weights = self.weights(ledger.shares);
        let attend = |arrival: Option<(usize, Vec<u16>)>, seconds| {
            if let Some((place, residues)) = arrival {
                (ledger.receiver)(place, &residues)?;
                (is_kept[place], kept) = (true, kept + weights[place]);
            }
            let done = tell()?;
            let Some((race, share)) = &mut race else { return Ok(()) };
            if race.is_lost(seconds, done / *share, kept) { Err(race.concede()) } else { Ok(()) }
        };
        let result = Watchdog::new(&meter.control, Some(&self.gpu)).watch(errand, attend)?;
        // The work is whole, so a stop that comes now is too late to matter.
        _ = tell();
        Ok(result)
    }

    /// The work of each share, out of 1 for them all.
    fn weights(&self, shares: &[Share]) -> Vec<f64> {
        let parts = self.job.parts();
        let weight = |share: &Share| parts[share.part] * share.primes.len() as f64;
        let total = shares.iter().map(weight).sum::<f64>().max(f64::MIN_POSITIVE);
        shares.iter().map(|share| weight(share) / total).collect()
    }
}

impl Plan for Offload {
    fn work(&self) -> f64 {
        self.job.work()
    }

    fn cycles(&self) -> f64 {
        0.0
    }

    fn gpu_seconds(&self, control: &Control) -> Result<f64> {
        let gpu = Arc::clone(&self.gpu);
        let pace = Watchdog::new(control, Some(&self.gpu)).call(move || Ok(gpu.pace()?))?;
        let (cost, prices) = (self.job.cost(), Prices::of(&self.gpu));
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
            Some(spare) if self.is_abandoned.get() => spare.plan.describe(),
            _ => self.job.describe(),
        }
    }

    fn run(&self, meter: &Meter) -> Result<BigUint> {
        self.attempt(|job, _, meter| job.run(meter), &Ledger::new(&[], &|_, _| Ok(())), meter)
    }

    fn parts(&self) -> Vec<f64> {
        self.job.parts()
    }

    fn run_shares(&self, ledger: &Ledger, meter: &Meter) -> Result<()> {
        self.attempt(FastPlan::run_shares, ledger, meter)
    }
}
