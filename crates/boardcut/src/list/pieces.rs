//! The pieces that a cut and its copies make.

use crate::count::cone::Graph;
use crate::grid::Squares;

/// The ways from cell to cell, packed closely, since a listing spends most of its time on them.
pub struct Crossings {
    /// The cell beyond each side, and the side's edge on the cone. The side through the centre is always cut, so it is left out.
    all: Vec<[u32; 2]>,
    /// Where those of each place of the picture start.
    starts: Vec<u32>,
}

impl Crossings {
    pub fn new(graph: &Graph) -> Self {
        let (mut all, mut starts) = (Vec::new(), Vec::new());
        for dart in &graph.darts {
            starts.resize(dart.cell + 1, all.len() as u32);
            all.extend(dart.arc.map(|arc| [graph.darts[dart.reverse].cell as u32, arc as u32 / 2]));
        }
        starts.resize(graph.body.cells.values.len() + 1, all.len() as u32);
        Crossings { all, starts }
    }

    /// Numbered in reading order.
    pub fn pieces(&self, graph: &Graph, path: &[usize]) -> Squares<u32> {
        if let Some(parts) = &graph.fallen_apart {
            return parts.clone();
        }
        let mut is_cut = vec![false; graph.arcs.len() / 2];
        path.iter()
            .filter_map(|&dart| graph.darts[dart].arc)
            .for_each(|arc| is_cut[arc / 2] = true);
        let cells = &graph.body.cells;
        let (mut values, mut pieces, mut pending) =
            (vec![None; cells.values.len()], 0.., Vec::with_capacity(64));
        for first in 0..values.len() {
            if cells.values[first].is_none() || values[first].is_some() {
                continue;
            }
            let piece = pieces.next();
            values[first] = piece;
            pending.push(first);
            while let Some(cell) = pending.pop() {
                for &[near, edge] in
                    &self.all[self.starts[cell] as usize..self.starts[cell + 1] as usize]
                {
                    if values[near as usize].is_none() & !is_cut[edge as usize] {
                        values[near as usize] = piece;
                        pending.push(near as usize);
                    }
                }
            }
        }
        Squares { grid: cells.grid, rows: cells.rows, columns: cells.columns, values }
    }
}
