//! What the parts of a pass cost on each kind of processor. Prices decide speed only: every plan
//! gives the same count.

/// Prices are in cycles of the model. On the machine of the benchmarks, one takes about so long.
#[cfg(feature = "gpu")]
pub const SECONDS_PER_CYCLE: f64 = 1.2e-10;

#[derive(Clone, Copy)]
pub struct Prices {
    /// To take one residue through one gate.
    pub gate: f64,
    /// To read or write one element, and one residue of it.
    pub element: f64,
    pub residue: f64,
    pub column: f64,
    pub pass: f64,
    /// To multiply two residues in the matrix product.
    pub product: f64,
    /// The product's sides are rounded up to a multiple of this.
    pub tile: f64,
    /// To compile one state of a window through one gate.
    pub compile: f64,
    /// The states, of all charges, in a window whose gates take twice as long; and the most.
    pub slow_window: f64,
    pub max_window: f64,
    /// The residues that go through a gate together, even if there are fewer to do.
    pub lanes: f64,
}

impl Prices {
    /// A window lives in the caches. A larger one takes seconds to compile, and gigabytes.
    pub const CPU: Prices = Prices {
        gate: 0.25,
        element: 3.0,
        residue: 0.8,
        column: 60.0,
        pass: 5_000.0,
        product: 0.16,
        tile: 1.0,
        compile: 50.0,
        slow_window: 2e6,
        max_window: 2.5e6,
        lanes: boardcut_kernel::LANES as f64,
    };
}

#[cfg(feature = "gpu")]
impl Prices {
    /// From the data sheet of a large card. A window lives in the registers of one thread.
    const CARD: Prices = Prices {
        gate: 0.001,
        element: 0.0,
        residue: 0.0065,
        column: 0.07,
        pass: 5e4,
        product: 0.0008,
        tile: 64.0,
        compile: 2.5e4,
        slow_window: 1000.0,
        max_window: 600.0,
        lanes: 1.0,
    };

    /// Mesa's lavapipe, on two cores. It compiles slowly, and loads one word at a time.
    const SOFTWARE: Prices = Prices {
        gate: 0.25,
        element: 5.0,
        residue: 3.5,
        column: 160.0,
        pass: 2.5e5,
        product: 3.5,
        tile: 64.0,
        compile: 2.5e6,
        slow_window: 1000.0,
        max_window: 200.0,
        lanes: 1.0,
    };

    pub fn of(gpu: &boardcut_gpu::Gpu) -> &'static Prices {
        match gpu.class {
            boardcut_gpu::Class::Software => &Prices::SOFTWARE,
            _ => &Prices::CARD,
        }
    }
}
