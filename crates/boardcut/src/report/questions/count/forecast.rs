//! What a batch would cost on this machine, or on a cluster of its like.

use serde::Serialize;

use super::batch::Batch;
use super::boards::BoardEntry;
use super::devices::noting;
use super::long::LongRun;
use crate::count::{Clock, Estimate, Family, Needs, Shard};
use crate::error::{Error, Result};
use crate::report::event::Listener;
use crate::report::finding::{Fact, Stage};
use crate::report::reply::{Report, Status};
use crate::search::{Control, Stopped};
use crate::words::counted;

/// The cost of a batch.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Forecast {
    /// The kind of dissection.
    pub family: Family,
    /// Whether every board was estimated.
    pub complete: bool,
    /// "gpu" if one would be used; else "cpu".
    pub device: &'static str,
    /// One for each board.
    estimates: Vec<ForecastTerm>,
    /// The cost of what is left as a long run, unless it was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sharding: Option<Sharding>,
}

/// The cost of one board.
#[derive(Clone, Debug, Serialize)]
struct ForecastTerm {
    #[serde(flatten)]
    board: BoardEntry,
    #[serde(skip_serializing_if = "Option::is_none")]
    index: Option<u32>,
    seconds: f64,
    memory_bytes: u64,
    threads: usize,
}

/// The units that are left, and the cost of each shard of them. It displays as that cost.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Sharding {
    /// How many are left.
    pub units: usize,
    /// As many as were asked for, or else as are useful.
    pub shards: u32,
    /// From start to end.
    pub seconds: f64,
    /// The peak.
    pub memory_bytes: u64,
    /// Those that it can keep busy.
    pub threads: usize,
    #[serde(skip)]
    pub(crate) is_on_gpu: bool,
}

#[doc(hidden)]
impl LongRun {
    /// Estimates each board, and the units that are left of one shard or of all. It times a small
    /// count to do so, and changes no file.
    ///
    /// # Errors
    /// If [`LongRun::count`] would refuse the job.
    pub fn forecast(
        &self,
        batch: &Batch,
        shard: Option<Shard>,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<Report<Forecast>> {
        let mut forecast = Forecast {
            family: batch.family,
            complete: false,
            device: "cpu",
            estimates: Vec::new(),
            sharding: None,
        };
        match self.fill(&mut forecast, batch, shard, control, listener) {
            Err(error) if error.is_stopped() => listener.tell(Fact::Stopped(Stage::Anywhere))?,
            ending => forecast.complete = ending.map(|()| true)?,
        }
        Ok(Status::of(!forecast.complete, true).with(forecast))
    }

    fn fill(
        &self,
        forecast: &mut Forecast,
        batch: &Batch,
        shard: Option<Shard>,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<()> {
        let (family, run) = (batch.family, self.open(batch, shard, control, listener)?);
        let (costs, device) = noting(control, |control| {
            let costs = batch
                .terms()
                .filter_map(|term| Some((term.index, term.shape.as_ref()?)))
                .map(|(index, shape)| {
                    control.check()?;
                    let cost = match self.is_long() {
                        true => run.workload.count(shape).estimate(control),
                        false => shape.estimate(family, batch.method, control),
                    };
                    Ok((index, shape, cost.map_err(|error| error.about(family.on(shape)))?))
                });
            costs.collect::<Result<Vec<_>>>()
        })?;
        let is_on_gpu = costs.iter().any(|(_, _, cost)| cost.gpu_seconds > 0.0);
        forecast.device = if is_on_gpu { "gpu" } else { device };
        let mut clock = Clock::new(family, batch.method, control);
        for (index, shape, cost) in costs {
            let seconds = clock.seconds(shape, &cost)?;
            listener.tell(Fact::Estimated { family, shape, seconds, cost: &cost })?;
            let Estimate { memory, threads, .. } = cost;
            forecast.estimates.push(ForecastTerm {
                board: shape.into(),
                index,
                seconds,
                memory_bytes: memory,
                threads,
            });
        }
        let mut needs =
            |control| Needs::of(&run, &control, |shape, cost| clock.seconds(shape, cost));
        let needs = match needs(*control) {
            // Units may need more memory than the plain count, which has been found to fit.
            Err(_) if !self.is_long() => needs(control.memory(u64::MAX))?,
            needs => needs?,
        };
        forecast.sharding = Some(match shard {
            Some(shard) => Sharding { shards: shard.of, is_on_gpu, ..Sharding::new(&needs, 1) },
            None => Sharding { is_on_gpu, ..Sharding::new(&needs, needs.useful_shards()) },
        });
        Ok(())
    }

    /// What each of so many shards would need, to do the units that are left.
    ///
    /// # Errors
    /// If there are more shards than units, and as [`LongRun::forecast`].
    pub fn sharding(
        &self,
        batch: &Batch,
        shards: u32,
        control: &Control,
        listener: &mut dyn Listener,
    ) -> Result<Sharding> {
        let run = self.open(batch, None, control, listener)?;
        let mut clock = Clock::new(batch.family, batch.method, control);
        let needs = Needs::of(&run, control, |shape, cost| clock.seconds(shape, cost))?;
        if needs.units > 0 && shards as usize > run.units() {
            let units = counted(run.units(), "unit");
            return Err(Error::invalid(format!(
                "the job has only {units}; ask for no more shards than that"
            )));
        }
        Ok(Sharding::new(&needs, shards))
    }
}

impl Sharding {
    fn new(needs: &Needs, shards: u32) -> Self {
        let (&Needs { units, threads, memory, .. }, seconds) = (needs, needs.seconds_each(shards));
        Sharding { units, shards, seconds, memory_bytes: memory, threads, is_on_gpu: false }
    }
}
