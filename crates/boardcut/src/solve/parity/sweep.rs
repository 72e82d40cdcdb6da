//! The second method, which counts without listing.
//!
//! The two colours of a chequered window share no diagonal. So each is swept alone, one falling
//! diagonal after another, keeping the lightest ways to each pattern of parities. Then the two are
//! joined where their rows and columns complete each other.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Parity;
use crate::error::Result;
use crate::search::Control;

const ENTRY_BYTES: usize = 200;
/// A check is not worth more memory than this.
const MOST_BYTES: u64 = 1 << 30;

/// The fewest lights, and the ways to close so few.
type Lightest = (usize, u128);

/// The lines with an odd number of open lights, if all those not yet swept stay open.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Pattern {
    /// The rows, and above them the columns.
    straight: u64,
    rising: u64,
    is_falling_odd: bool,
}

/// The lights of one colour, by falling diagonal: their rows and columns, and rising diagonal.
struct Colour {
    diagonals: Vec<Vec<(u64, u64)>>,
    shortest: usize,
}

fn merge(own: &mut Lightest, other: Lightest) {
    *own = if own.0 == other.0 { (own.0, own.1.saturating_add(other.1)) } else { other.min(*own) };
}

/// The lightest solutions, if they close at most `most` lights.
pub fn lightest(parity: &Parity, most: usize, control: &Control) -> Result<Lightest> {
    let control = &control.memory(control.memory.min(MOST_BYTES));
    let colours = [0, 1].map(|colour| Colour::new(parity, colour));
    let [first, second] = [0, 1]
        .map(|own| colours[own].sweep(most.saturating_sub(colours[1 - own].least()), control));
    let (first, second, mut best) = (first?, second?, (usize::MAX, 0));
    for (pattern, (closed, ways)) in first {
        if let Some((more, others)) = second.get(&pattern) {
            merge(&mut best, (closed + more, ways.saturating_mul(*others)));
        }
    }
    Ok(best)
}

impl Colour {
    fn new(parity: &Parity, colour: usize) -> Self {
        let (board, shortest) = (parity.board, if parity.has_corner_diagonals { 1 } else { 2 });
        let cells =
            || board.cells.iter().map(|(cell, _)| cell).filter(|(r, c)| (r + c) % 2 == colour);
        let mut diagonals: BTreeMap<isize, Vec<(u64, u64)>> = BTreeMap::new();
        for (r, c) in cells() {
            let is_line = cells().filter(|other| other.0 + other.1 == r + c).count() >= shortest;
            let bits = (1 << r | 1 << (board.rows() + c), u64::from(is_line) << (r + c));
            diagonals.entry(r as isize - c as isize).or_default().push(bits);
        }
        Colour { diagonals: diagonals.into_values().collect(), shortest }
    }

    /// The diagonals from this one on that need a light closed.
    fn odd_from(&self, first: usize) -> usize {
        self.diagonals[first..]
            .iter()
            .filter(|lights| lights.len() >= self.shortest && lights.len() % 2 == 1)
            .count()
    }

    /// Its odd diagonals of either way each need a light of their own.
    fn least(&self) -> usize {
        let rising = self.diagonals.iter().flatten().fold(0, |odd, light| odd ^ light.1);
        self.odd_from(0).max(rising.count_ones() as usize)
    }

    fn sweep(&self, most: usize, control: &Control) -> Result<FxHashMap<Pattern, Lightest>> {
        let all = self.diagonals.iter().flatten();
        let (straight, rising) = all.fold((0, 0), |odd, light| (odd.0 ^ light.0, odd.1 ^ light.1));
        let mut table =
            FxHashMap::from_iter([(Pattern { straight, rising, is_falling_odd: false }, (0, 1))]);
        for (number, lights) in self.diagonals.iter().enumerate() {
            let (is_line, later) = (lights.len() >= self.shortest, self.odd_from(number + 1));
            let is_odd = is_line && lights.len() % 2 == 1;
            table = table
                .into_iter()
                .map(|(own, ways)| (Pattern { is_falling_odd: is_odd, ..own }, ways))
                .collect();
            for &(straight, rising) in lights {
                control.require_memory((table.len() * ENTRY_BYTES) as f64)?;
                let before = Vec::from_iter(table.iter().map(|(&pattern, &ways)| (pattern, ways)));
                for (step, (own, (closed, ways))) in before.into_iter().enumerate() {
                    if step % (1 << 14) == 0 {
                        control.check()?;
                    }
                    let is_falling_odd = own.is_falling_odd ^ is_line;
                    let next = Pattern {
                        straight: own.straight ^ straight,
                        rising: own.rising ^ rising,
                        is_falling_odd,
                    };
                    let ahead = (later + usize::from(is_falling_odd))
                        .max(next.rising.count_ones() as usize);
                    if closed + 1 + ahead <= most {
                        merge(table.entry(next).or_insert((usize::MAX, 0)), (closed + 1, ways));
                    }
                }
            }
            let reachable =
                self.diagonals[number + 1..].iter().flatten().fold(0, |all, light| all | light.1);
            table.retain(|pattern, _| !pattern.is_falling_odd && pattern.rising & !reachable == 0);
        }
        Ok(table)
    }
}
