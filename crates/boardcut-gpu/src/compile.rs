//! Writes a shader from routines. Each becomes straight-line code, whose rows are registers.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::sync::Arc;

use boardcut_kernel::Routine;
use boardcut_kernel::sites::Census;

use crate::device::{Gpu, Result};
use crate::kernel::{CLASSES, Kernel, THREADS, Window};
use crate::layout::Step;
use crate::moduli::words;
use crate::proof::prove;
use crate::tables::first_of_charge;

impl Kernel {
    /// Compiles it for groups of so many primes, and checks it against the routines.
    ///
    /// # Panics
    /// If a routine is missing, or the window has more than seven outputs.
    pub fn new(
        gpu: &Gpu,
        group: usize,
        window: &Window,
        routines: &BTreeMap<i32, Routine>,
    ) -> Result<Arc<Self>> {
        assert!(window.charges().count() <= CLASSES);
        let (element, part) = if words(group) == 1 { ("u32", "x") } else { ("vec2<u32>", "xy") };
        let mut source = format!(
            "{}{}const THREADS = {THREADS}u;\nalias Element = {element};\n\
             fn narrow(both: vec2<u32>) -> Element {{ return both.{part}; }}\n\
             fn apply(column_class: u32, read: vec2<u32>, write: vec2<u32>) {{\n\
             let zero = Element();\nswitch column_class {{\n",
            include_str!("shaders/bindings.wgsl"),
            include_str!("shaders/pass.wgsl"),
        );
        let (census, mut elements) = (Census::of(&window.inputs), Vec::new());
        for (class, charge) in window.charges().enumerate() {
            let (routine, inputs) = (&routines[&charge], census.count(charge));
            let first_input = first_of_charge(&window.inputs, charge);
            let first_output = first_of_charge(&window.outputs, charge + window.shift);
            let body = straight_line(routine, inputs, [first_input, first_output]);
            source += &format!("case {class}u: {{\n{body}}}\n");
            elements.push(if routine.outputs.is_empty() {
                0
            } else {
                inputs + routine.outputs.len()
            });
        }
        source += "default: {}\n}\n}\n";
        let (pipeline, lowest) = (gpu.pipeline(source)?, *window.charges().start());
        let kernel = Arc::new(Kernel { pipeline, lowest, elements });
        let step = Step { window: window.clone(), pinned: Vec::new(), kernel: Arc::clone(&kernel) };
        prove(gpu, group, step, routines).map(|()| kernel)
    }
}

/// All loads come first, so that they are in flight together. The compiler drops those not used.
fn straight_line(
    routine: &Routine,
    inputs: usize,
    [first_input, first_output]: [u32; 2],
) -> String {
    let mut code = String::new();
    let mut names = vec![String::from("zero"); routine.rows];
    for (row, state) in (1..=inputs).zip(first_input..) {
        names[row] = format!("input{row}");
        _ = writeln!(code, "let input{row} = source[read.x + table[read.y + {state}u]];");
    }
    for (number, op) in routine.program.ops().iter().enumerate() {
        let (target, rows, turns) = op.parts();
        let [left, right, extra] = rows.map(|row| &names[row as usize]);
        let left = if rows[2] == 0 { left } else { &format!("add({left}, {extra})") };
        let right = if turns % 2 == 0 { right } else { &format!("times_i({right})") };
        let function = if turns < 2 { "add" } else { "subtract" };
        _ = writeln!(code, "let sum{number} = {function}({left}, {right});");
        names[target as usize] = format!("sum{number}");
    }
    for (&row, state) in routine.outputs.iter().zip(first_output..) {
        _ = writeln!(
            code,
            "result[write.x + table[write.y + {state}u]] = {};",
            names[row as usize]
        );
    }
    code
}
