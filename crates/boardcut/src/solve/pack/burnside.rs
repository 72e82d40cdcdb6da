//! Counts the classes without meeting the packings.
//!
//! A packing's share of its class is the symmetries that leave it unchanged, over those that carry
//! it onto a packing. The second number depends only on how many of each kind it uses. So the
//! packings are counted within each of a few stocks, which inclusion and exclusion then weigh.

use std::sync::Mutex;

use num_bigint::{BigInt, BigUint};

use super::group::{Action, Group, common};
use super::model::Model;
use super::stock::Stock;
use super::{search, symmetric};
use crate::error::{Error, ErrorKind, Result};
use crate::grid::Copies;
use crate::search::Control;
use crate::search::explore::Explorer;
use crate::search::parallel::{self, lock};

/// The size of any class divides this.
pub const WHOLE: usize = 27_720;

pub fn whole(shares: BigInt) -> Result<BigUint> {
    let classes = (&shares % WHOLE == BigInt::ZERO).then(|| (shares / WHOLE).to_biguint());
    classes.flatten().ok_or_else(|| {
        Error::new(ErrorKind::Machine, "a self-check failed: the classes are not whole")
    })
}

/// The distinct packings, and those up to rotation. `count` gives the fixed ones of a lesser stock.
pub fn classes(
    (model, group): (&Model, &Group),
    fixed: &BigUint,
    count: &dyn Fn(&Stock) -> Result<BigUint>,
    control: &Control,
) -> Result<[BigUint; 2]> {
    let mut stocks = vec![model.copies.clone()];
    for copies in group.actions.iter().filter_map(|action| action.copies.as_ref()) {
        for place in 0..stocks.len() {
            let both = common(&stocks[place], copies).filter(|both| !stocks.contains(both));
            stocks.extend(both);
        }
    }
    let is_within =
        |own: &[Copies], other: &[Copies]| common(own, other).is_some_and(|it| it == own);
    // A stock that lies within another suits more symmetries, so it comes after it.
    let acting = |copies: &[Copies], has_mirrors: bool| {
        let acts =
            |action: &&Action| action.copies.as_ref().is_some_and(|it| is_within(copies, it));
        group.actions.iter().filter(|it| has_mirrors || !it.is_mirror).filter(acts).count()
    };
    stocks.sort_by_cached_key(|copies| acting(copies, true));

    let (mut weights, mut shares) = (Vec::<[i64; 2]>::new(), [BigInt::ZERO, BigInt::ZERO]);
    for copies in &stocks {
        control.check()?;
        let mut weight = [true, false].map(|mirrors| (WHOLE / acting(copies, mirrors)) as i64);
        for (_, theirs) in stocks.iter().zip(&weights).filter(|it| is_within(copies, it.0)) {
            weight = [weight[0] - theirs[0], weight[1] - theirs[1]];
        }
        weights.push(weight);
        let Some(stock) = Stock::new(model, copies).filter(|_| weight != [0, 0]) else { continue };
        let fixed = if *copies == model.copies { fixed.clone() } else { count(&stock)? };
        let [rotations, mirrors] = unchanged(model, group, &stock, fixed, control)?;
        shares[0] += BigInt::from(&rotations + mirrors) * weight[0];
        shares[1] += BigInt::from(rotations) * weight[1];
    }
    let [distinct, turned] = shares.map(whole);
    Ok([distinct?, turned?])
}

/// The packings that each symmetry leaves unchanged, summed over the rotations and over the
/// reflections.
fn unchanged(
    model: &Model,
    group: &Group,
    stock: &Stock,
    fixed: BigUint,
    control: &Control,
) -> Result<[BigUint; 2]> {
    let sums = Mutex::new([fixed, BigUint::ZERO]);
    let mut workers = vec![(); control.threads.min(group.actions.len())];
    let explorer = Explorer { control, table_bytes: search::memo_bytes(control) / workers.len() };
    parallel::for_each(&mut workers, group.actions[1..].iter(), |(), action| {
        let count = symmetric::count(model, action, stock, explorer)?;
        lock(&sums)[usize::from(action.is_mirror)] += count;
        Ok(())
    })?;
    Ok(std::mem::take(&mut lock(&sums)))
}
