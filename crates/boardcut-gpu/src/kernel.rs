//! A shader for one window.

use boardcut_kernel::sites::Site;

pub(crate) const THREADS: usize = 128;
/// The most charges that a window may have.
pub(crate) const CLASSES: usize = 16;

/// The sites that a kernel takes and leaves, in the order by which its routines number their states.
#[derive(Clone, Default)]
pub struct Window {
    /// Those that it takes.
    pub inputs: Vec<Site>,
    /// Those that it leaves.
    pub outputs: Vec<Site>,
    /// What it adds to the total charge.
    pub shift: i32,
}

/// A linear map on a window, compiled.
pub struct Kernel {
    pub(crate) pipeline: wgpu::ComputePipeline,
    /// The charge of the inputs of class 0.
    pub(crate) lowest: i32,
    /// For each class, the elements that a thread reads and writes; 0 if it writes none.
    pub(crate) elements: Vec<usize>,
}

impl Window {
    /// The charges of the inputs that a kernel needs a routine for.
    pub fn charges(&self) -> std::ops::RangeInclusive<i32> {
        let reach = self.outputs.len() as i32;
        -reach - self.shift..=reach - self.shift
    }
}
