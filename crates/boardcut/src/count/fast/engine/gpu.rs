//! Runs the same stages on a GPU, from the same routines.

use std::sync::{Arc, Mutex};

use boardcut_gpu::{Array, Gpu, Kernel, Moduli, Pass, Step, Stream, Window};
use boardcut_kernel::sites::Site;
use rustc_hash::{FxHashMap, FxHashSet};

use super::compile::compile;
use super::{Shape, Stage};
use crate::count::fast::lattice::gate::Gate;
use crate::error::{Error, ErrorKind, Result};
use crate::search::Meter;
use crate::search::parallel::{self, lock};

impl From<boardcut_gpu::Error> for Error {
    fn from(error: boardcut_gpu::Error) -> Self {
        match error {
            boardcut_gpu::Error::Stopped => Error::stopped(),
            failure => Error::new(ErrorKind::Machine, format!("the GPU failed: {failure}")),
        }
    }
}

/// A stream of commands, and the kernels that it has used.
pub struct Engine<'a> {
    pub stream: Stream<'a>,
    gpu: &'a Gpu,
    group: usize,
    meter: &'a Meter<'a>,
    /// By the gates of a stage, with their sites numbered afresh.
    kernels: FxHashMap<Vec<Gate>, Arc<Kernel>>,
}

/// A window's sites are in the order in which its gates meet them, so that one kernel serves
/// however the array has them.
fn window(gates: &[Gate]) -> Window {
    let mut window = Window::default();
    for gate in gates {
        window.inputs.extend(gate.inputs.iter().filter(|site| !window.outputs.contains(site)));
        window.shift += gate.rule.charge();
        gate.apply(&mut window.outputs);
    }
    window
}

impl<'a> Engine<'a> {
    pub fn new(gpu: &'a Gpu, group: usize, meter: &'a Meter) -> Result<Self> {
        let stream = Stream::new(gpu, group, meter.control.stop)?;
        Ok(Engine { stream, gpu, group, meter, kernels: FxHashMap::default() })
    }

    /// The passes from an array of the sites `start` to one that begins with the sites `end`.
    pub fn passes(&mut self, start: &[Site], stages: &[Stage], end: &[Site]) -> Result<Vec<Pass>> {
        let key = |stage: &Stage| {
            Shape { gates: stage.gates.to_vec(), ..Shape::default() }.renumbered().gates
        };
        let keys: Vec<Vec<Gate>> = stages.iter().map(key).collect();
        let unknown: FxHashSet<&Vec<Gate>> =
            keys.iter().filter(|key| !self.kernels.contains_key(*key)).collect();
        let (gpu, group, control) = (self.gpu, self.group, &self.meter.control);
        let compiled = Mutex::new(&mut self.kernels);
        let mut threads = vec![(); control.threads.min(unknown.len()).max(1)];
        parallel::for_each(&mut threads, unknown.into_iter(), |(), gates| {
            let window = window(gates);
            let routines = compile(&window.inputs, gates, &window.outputs, window.charges());
            let kernel = Kernel::new(gpu, group, &window, &routines)?;
            lock(&compiled).insert(gates.clone(), kernel);
            control.check()
        })?;
        let step = |(stage, key): (&Stage, &Vec<Gate>)| Step {
            window: window(stage.gates),
            pinned: stage.pinned.to_vec(),
            kernel: Arc::clone(&self.kernels[key]),
        };
        let steps = Vec::from_iter(stages.iter().zip(&keys).map(step));
        Ok(Pass::chain(&mut self.stream, start, &steps, end))
    }

    /// Queues passes from `source` to `target`, by way of the scratch arrays.
    pub fn run(
        &mut self,
        passes: &[Pass],
        moduli: &Moduli,
        source: (&Array, &[usize]),
        scratch: &mut [Array; 2],
        target: &mut Array,
    ) -> Result<()> {
        let [mut latest, mut spare] = scratch.each_mut();
        for (place, pass) in passes.iter().enumerate() {
            let input = if place == 0 { source } else { (&*latest, &[][..]) };
            let output = if place + 1 == passes.len() { &mut *target } else { &mut *spare };
            pass.run(&mut self.stream, moduli, input, output)?;
            std::mem::swap(&mut latest, &mut spare);
        }
        Ok(())
    }
}
