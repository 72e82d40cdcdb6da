//! The shortest linear recurrence of some whole numbers: Berlekamp and Massey's method modulo
//! primes, until their Chinese remainders give one that holds exactly.

use num_bigint::{BigInt, BigUint};

use crate::error::Result;
use crate::search::Control;

/// Coefficients `c` such that each term past the first `c.len()` is `c[0]` times the last, and so on.
/// The last few may be zero. The terms must have a recurrence with whole coefficients that is at most
/// half as long as they are.
pub fn shortest(terms: &[BigUint], control: &Control) -> Result<Vec<BigInt>> {
    let is_prime = |n: &u64| (3..46_341).step_by(2).all(|factor| !n.is_multiple_of(factor));
    let signed = Vec::from_iter(terms.iter().cloned().map(BigInt::from));
    let (mut known, mut product) = (Vec::<BigInt>::new(), BigInt::from(1));
    for prime in (1 << 30..1 << 31).rev().step_by(2).filter(is_prime) {
        control.check()?;
        let residue = |term: &BigUint| u64::try_from(term % prime).unwrap_or(0);
        let own = modulo(&Vec::from_iter(terms.iter().map(residue)), prime);
        // Modulo an unlucky prime, the recurrence is shorter.
        if own.len() < known.len() {
            continue;
        } else if own.len() > known.len() {
            (known, product) = (vec![BigInt::ZERO; own.len()], 1.into());
        }
        let (step, mut is_settled) =
            (inverse(u64::try_from(&product % prime).unwrap_or(0), prime), true);
        for (coefficient, own) in known.iter_mut().zip(own) {
            let missing = i64::try_from((own - &*coefficient) * step % prime).unwrap_or(0);
            let nearest = (missing + prime as i64 / 2).rem_euclid(prime as i64) - prime as i64 / 2;
            *coefficient += &product * nearest;
            is_settled &= nearest == 0;
        }
        product *= prime;
        let holds = |run: &[BigInt]| {
            let sum: BigInt =
                known.iter().zip(run.iter().rev().skip(1)).map(|(c, term)| c * term).sum();
            control.check().is_ok() && Some(&sum) == run.last()
        };
        if is_settled && signed.windows(known.len() + 1).all(holds) {
            break;
        }
    }
    Ok(known)
}

fn inverse(number: u64, prime: u64) -> u64 {
    let inverse = BigUint::from(number).modinv(&prime.into());
    inverse.and_then(|it| it.try_into().ok()).expect("it is no multiple of the prime")
}

fn modulo(terms: &[u64], prime: u64) -> Vec<u64> {
    // The present polynomial, and that before its length last grew, with its error and its age.
    let (mut present, mut former, mut length) = (vec![1], (vec![1], 1, 1), 0);
    for end in 1..=terms.len() {
        let error = present
            .iter()
            .zip(terms[..end].iter().rev())
            .fold(0, |sum, (c, term)| (sum + c * term) % prime);
        let (old, (earlier, earlier_error, age)) = (present.clone(), &mut former);
        if error != 0 {
            let scale = (prime - error) * inverse(*earlier_error, prime) % prime;
            present.resize(present.len().max(earlier.len() + *age), 0);
            present[*age..]
                .iter_mut()
                .zip(&*earlier)
                .for_each(|(c, own)| *c = (*c + scale * own) % prime);
        }
        *age += 1;
        if error != 0 && 2 * length < end {
            (former, length) = ((old, error, 1), end - length);
        }
    }
    present.resize(length + 1, 0);
    present[1..].iter().map(|c| (prime - c) % prime).collect()
}
