//! The Rust side of `bench/python.py`: each job's answer, and its least time in microseconds.

use std::time::{Duration, Instant};

use boardcut::count::{Family, Method, count};
use boardcut::error::Result;
use boardcut::grid::{Board, Puzzle};
use boardcut::read::{ReadOptions, read_board};
use boardcut::search::Control;
use boardcut::solve::{Pack, Split};

const CALLS: usize = 5000;

fn time(name: &str, job: impl Fn() -> Result<String>) -> Result<()> {
    let mut least = Duration::MAX;
    for _ in 0..CALLS {
        let started = Instant::now();
        job()?;
        least = least.min(started.elapsed());
    }
    println!("{name}\t{}\t{}", job()?, least.as_secs_f64() * 1e6);
    Ok(())
}

fn main() -> Result<()> {
    let control = &Control::new().threads(1);
    let split = |board: &Board, pieces| {
        Ok(Split::new(board, pieces)?.count(control)?.distinct().expect("it ends").to_string())
    };
    let cells = |rows, columns| (0..rows).flat_map(move |r| (0..columns).map(move |c| (r, c)));
    time("count", || {
        Ok(count(Family::Halves, "4".parse()?, Method::Fast, control)?.distinct().to_string())
    })?;
    time("size", || split(&Board::rectangle("4x4".parse()?), 2))?;
    time("text", || split(&read_board(b"##\n##\n####\n####", &ReadOptions::new())?.board, 4))?;
    time("set", || split(&Board::from_cells(cells(4, 6))?, 3))?;
    time("array", || split(&Board::from_cells(cells(4, 6))?, 3))?;
    time("pack", || {
        let puzzle = Puzzle::new(Board::rectangle("2x3".parse()?));
        let puzzle = puzzle.with_piece("L", Board::from_cells([(0, 0), (1, 0), (1, 1)])?, ..)?;
        Ok(Pack::new(&puzzle)?.count(control)?.distinct().expect("it ends").to_string())
    })
}
