//! A set of small numbers, as bits.

use std::array::from_fn;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, Not, Shl, Shr, Sub};

/// Where the bits are kept: in an array, whose loops the compiler unrolls, or in a vector.
pub trait Words: AsRef<[u64]> + AsMut<[u64]> + Clone + Eq + Hash + Send + Sync {
    /// With room for so many bits, if it can grow.
    fn zeros(bits: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    #[inline]
    fn zeros(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Vec<u64> {
    fn zeros(bits: usize) -> Self {
        vec![0; bits.div_ceil(64).max(1)]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bits<W = Vec<u64>>(pub W);

/// A set of numbers below `64 * N`.
pub type Set<const N: usize> = Bits<[u64; N]>;

/// The places of the ones in a word, rising.
#[inline]
pub fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}

impl<W: Words> Bits<W> {
    /// For numbers below `limit`.
    #[inline]
    pub fn empty(limit: usize) -> Self {
        Bits(W::zeros(limit))
    }

    #[inline]
    pub fn of(members: impl IntoIterator<Item = usize>, limit: usize) -> Self {
        let mut set = Self::empty(limit);
        members.into_iter().for_each(|member| set.insert(member));
        set
    }

    /// False past its end too.
    #[inline]
    pub fn contains(&self, member: usize) -> bool {
        self.0.as_ref().get(member / 64).is_some_and(|word| word >> (member % 64) & 1 == 1)
    }

    #[inline]
    pub fn insert(&mut self, member: usize) {
        self.0.as_mut()[member / 64] |= 1 << (member % 64);
    }

    #[inline]
    pub fn toggle(&mut self, member: usize) {
        self.0.as_mut()[member / 64] ^= 1 << (member % 64);
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn first(&self) -> Option<usize> {
        let words = self.0.as_ref();
        let place = words.iter().position(|&word| word != 0)?;
        Some(64 * place + words[place].trailing_zeros() as usize)
    }

    #[inline]
    pub fn last(&self) -> Option<usize> {
        let words = self.0.as_ref();
        let place = words.iter().rposition(|&word| word != 0)?;
        Some(64 * place + words[place].ilog2() as usize)
    }

    /// The least number that it lacks, given that it has all those below `from`.
    #[inline]
    pub fn first_gap(&self, from: usize) -> Option<usize> {
        let words = self.0.as_ref();
        let place = (from / 64..words.len()).find(|&place| words[place] != u64::MAX)?;
        Some(64 * place + words[place].trailing_ones() as usize)
    }

    /// In rising order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = usize> {
        let words = self.0.as_ref().iter().enumerate();
        words.flat_map(|(place, &word)| ones(word).map(move |bit| 64 * place + bit))
    }

    /// The 64 bits from here on, with zeros past its end. One or two words have nothing past it.
    #[inline]
    pub fn word_at(&self, from: usize) -> u64 {
        let pair = |low: u64, high: u64| u128::from(high) << 64 | u128::from(low);
        match *self.0.as_ref() {
            [only] => only >> (from % 64),
            [low, high] => (pair(low, high) >> (from % 128)) as u64,
            ref words => {
                let word = |place: usize| words.get(place).copied().unwrap_or(0);
                (pair(word(from / 64), word(from / 64 + 1)) >> (from % 64)) as u64
            }
        }
    }

    /// Its bits from here on, as far as `limit` of them or the end of the word. It must have a
    /// word to spare beyond those.
    #[inline]
    pub fn window<V: Words>(&self, from: usize, limit: usize) -> Bits<V> {
        let mut window = V::zeros(limit);
        let own = &self.0.as_ref()[from / 64..][..=window.as_ref().len()];
        for (place, word) in window.as_mut().iter_mut().enumerate() {
            *word =
                ((u128::from(own[place + 1]) << 64 | u128::from(own[place])) >> (from % 64)) as u64;
        }
        Bits(window)
    }

    /// Its first `N` words.
    #[inline]
    pub fn head<const N: usize>(&self) -> Set<N> {
        Bits(from_fn(|place| self.0.as_ref().get(place).copied().unwrap_or(0)))
    }

    /// Toggles the bits of a word, laid from here on. It must have a word to spare beyond those.
    #[inline]
    pub fn toggle_word(&mut self, from: usize, word: u64) {
        let (own, both) = (&mut self.0.as_mut()[from / 64..][..2], u128::from(word) << (from % 64));
        own[0] ^= both as u64;
        own[1] ^= (both >> 64) as u64;
    }

    /// Each member less `by`, which is below 64.
    #[inline]
    pub fn slid(mut self, by: usize) -> Self {
        let words = self.0.as_mut();
        for place in 0..words.len() {
            let next = words.get(place + 1).copied().unwrap_or(0);
            words[place] =
                ((u128::from(next) << 64 | u128::from(words[place])) >> (by % 64)) as u64;
        }
        self
    }

    #[inline]
    pub fn with(mut self, other: &Self) -> Self {
        self.0.as_mut().iter_mut().zip(other.0.as_ref()).for_each(|(own, other)| *own |= other);
        self
    }

    /// The number of members that both have.
    #[inline]
    pub fn shared(&self, other: &Self) -> u32 {
        self.0.as_ref().iter().zip(other.0.as_ref()).map(|(a, b)| (a & b).count_ones()).sum()
    }
}

impl<const N: usize> Set<N> {
    pub const EMPTY: Self = Bits([0; N]);

    /// As `iter`, for a set that is not kept.
    #[inline]
    pub fn into_members(self) -> impl Iterator<Item = usize> {
        (0..N).flat_map(move |place| ones(self.0[place]).map(move |bit| 64 * place + bit))
    }

    #[inline]
    pub fn below(limit: usize) -> Self {
        Bits(from_fn(|place| {
            !u64::MAX.unbounded_shl(limit.saturating_sub(64 * place).min(64) as u32)
        }))
    }

    /// It is empty if the number is too large.
    #[inline]
    pub fn single(member: usize) -> Self {
        Bits(from_fn(|place| u64::from(place == member / 64) << (member % 64)))
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const N: usize> $name for Set<N> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Bits(from_fn(|place| {
                    let ($a, $b) = (self.0[place], other.0[place]);
                    $word
                }))
            }
        }
    };
}

operator!(BitAnd, bitand, |a, b| a & b);
operator!(BitOr, bitor, |a, b| a | b);
operator!(Sub, sub, |a, b| a & !b);

impl<const N: usize> Not for Set<N> {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Bits(self.0.map(|word| !word))
    }
}

/// By less than 64.
impl<const N: usize> Shr<usize> for Set<N> {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        self.slid(by)
    }
}

/// By less than 64.
impl<const N: usize> Shl<usize> for Set<N> {
    type Output = Self;

    #[inline]
    fn shl(self, by: usize) -> Self {
        Bits(from_fn(|place| {
            let before = if place > 0 { self.0[place - 1] } else { 0 };
            ((u128::from(self.0[place]) << 64 | u128::from(before)) << (by % 64) >> 64) as u64
        }))
    }
}
