//! What a batch would cost on this machine, or on a cluster of its like.

use bytesize::ByteSize;
use serde::Serialize;

use super::batch::Batch;
use super::devices::noting;
use super::long::LongRun;
use crate::count::{Clock, Estimate, Family, Needs, Shard, estimate};
use crate::error::{Error, Result};
use crate::grid::Outline;
use crate::report::audience::Audience;
use crate::report::json::{Report, Status};
use crate::search::{Control, Stopped};
use crate::words::{counted, duration};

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
    pub estimates: Vec<ForecastTerm>,
    /// The cost of what is left as a long run, unless it was stopped.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sharding: Option<Sharding>,
}

/// The cost of one board.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ForecastTerm {
    /// Its shape, unless it is a rectangle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    /// Its height.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
    /// Its index in a sequence of the OEIS.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub index: Option<u32>,
    /// From start to end.
    pub seconds: f64,
    /// The peak.
    pub memory_bytes: u64,
    /// Those that it can keep busy.
    pub threads: usize,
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
    is_on_gpu: bool,
}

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
        audience: &mut dyn Audience,
    ) -> Result<Report<Forecast>> {
        let mut forecast = Forecast {
            family: batch.family,
            complete: false,
            device: "cpu",
            estimates: Vec::new(),
            sharding: None,
        };
        match self.fill(&mut forecast, batch, shard, control, audience) {
            Err(error) if error.is_stopped() => audience.incomplete("")?,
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
        audience: &mut dyn Audience,
    ) -> Result<()> {
        let (family, run) = (batch.family, self.open(batch, shard, control, audience)?);
        let (costs, device) = noting(control, |control| {
            let costs = batch.terms().filter_map(|term| Some((term.index, term.size?))).map(
                |(index, size)| {
                    control.check()?;
                    let cost = match self.is_long() {
                        true => run.workload.count(size).estimate(control),
                        false => estimate(family, size, batch.method, control),
                    };
                    Ok((index, size, cost.map_err(|error| error.about(family.on(size)))?))
                },
            );
            costs.collect::<Result<Vec<_>>>()
        })?;
        let is_on_gpu = costs.iter().any(|(_, _, cost)| cost.gpu_seconds > 0.0);
        forecast.device = if is_on_gpu { "gpu" } else { device };
        let mut clock = Clock::new(family, batch.method, control);
        for (index, size, cost) in costs {
            let seconds = clock.seconds(size, &cost)?;
            let Estimate { memory, gpu_seconds, threads, sweeps, .. } = cost;
            let processor = processor(gpu_seconds > 0.0, threads);
            let (name, time, bytes) =
                (family.on(size), duration(seconds), ByteSize(memory).display().si());
            audience
                .line(&format!("{name}: about {time} and {bytes} of memory, on {processor}"))?;
            for sweep in sweeps {
                audience.line(&format!(
                    "  {}: {}",
                    sweep.family.on(sweep.size),
                    sweep.description
                ))?;
            }
            let (rows, columns) = (size.rows(), size.columns());
            forecast.estimates.push(ForecastTerm {
                outline: size.other_outline(),
                rows,
                columns,
                index,
                seconds,
                memory_bytes: memory,
                threads,
            });
        }
        let mut needs = |control| Needs::of(&run, &control, |size, cost| clock.seconds(size, cost));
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
        audience: &mut dyn Audience,
    ) -> Result<Sharding> {
        let run = self.open(batch, None, control, audience)?;
        let mut clock = Clock::new(batch.family, batch.method, control);
        let needs = Needs::of(&run, control, |size, cost| clock.seconds(size, cost))?;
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
