//! The ways to go on from a state.

use rustc_hash::FxHashMap;

use super::shapes::{Facing, Motion, Spot};
use super::state::{Choice, State, spots_of};
use super::witnesses::{Witnesses, add_corners, add_outposts, can_cover, each_covering};
use crate::solve::base::rows::{Row, flood};
use crate::solve::base::{Bits, Chance, ones};

/// Some choices, each after the needy spots that it may pair, in rising order.
pub type Ranked<'a> = Vec<(usize, Choice<'a>)>;

/// One thread's tables.
pub struct Chooser<const N: usize> {
    needy: Vec<Row<N>>,
    free: Vec<Row<N>>,
    reached: Vec<Row<N>>,
    /// For each set of corners that has been asked about, whether one motion can cover it.
    can_finish: FxHashMap<u32, bool>,
    /// With it, motions that are about as promising come in a random order.
    pub chance: Option<Chance>,
    /// The budget's steps that it has taken beyond the usual.
    pub steps: u64,
}

impl<const N: usize> Chooser<N> {
    pub fn new(state: &State<N>) -> Self {
        let rows = || vec![Row::EMPTY; state.shapes.rows];
        Chooser {
            needy: rows(),
            free: rows(),
            reached: rows(),
            can_finish: FxHashMap::default(),
            chance: None,
            steps: 0,
        }
    }

    /// The most promising last. `None` if the state is an answer.
    #[inline(always)]
    pub fn choices<'a>(&mut self, state: &State<'a, N>) -> Option<Vec<Choice<'a>>> {
        Some(match state.wanted - state.pieces.len() {
            0 => contested(state)?,
            1 => match self.first_needy(state) {
                Some(pivot) => self.last_pieces(state, pivot),
                None => undecided(state),
            },
            _ => self.ranked(state).into_iter().map(|(_, choice)| choice).collect(),
        })
    }

    /// The same, for a state that lacks several pieces.
    pub fn ranked<'a>(&mut self, state: &State<'a, N>) -> Ranked<'a> {
        if self.first_needy(state).is_none() {
            return undecided(state).into_iter().map(|choice| (0, choice)).collect();
        } else if self.needs_more_than(state.wanted - state.pieces.len(), state) {
            return Vec::new();
        }
        let pivot = spots_of(&self.needy, 0).min_by_key(|&it| state.shapes.place(it).crowding);
        pivot.map_or_else(Vec::new, |pivot| self.next_pieces(state, pivot, &|_| true))
    }

    /// Finds the needy spots.
    #[inline(always)]
    fn first_needy(&mut self, state: &State<N>) -> Option<Spot> {
        for (row, needy) in self.needy.iter_mut().enumerate() {
            *needy = state.spots[row] - state.covered(row)[0];
        }
        spots_of(&self.needy, 0).next()
    }

    /// The first pieces, for the loneliest spot of one side, by some facings.
    pub fn first_pieces<'a>(
        &mut self,
        state: &State<'a, N>,
        side: usize,
        is_kept: &dyn Fn(&Facing) -> bool,
    ) -> Ranked<'a> {
        let shapes = state.shapes;
        self.needy.copy_from_slice(&state.spots);
        let spots = (0..shapes.sites[side].area()).map(|cell| shapes.spot(side, cell));
        let pivot = spots.min_by_key(|&it| shapes.place(it).crowding);
        pivot.map_or_else(Vec::new, |pivot| self.next_pieces(state, pivot, is_kept))
    }

    /// Whether the needy spots of one side lie in more parts of what is free than there are pieces to come.
    #[inline(always)]
    fn needs_more_than(&mut self, missing: usize, state: &State<N>) -> bool {
        let shapes = state.shapes;
        self.free
            .iter_mut()
            .zip(&state.spots)
            .zip(state.taken())
            .for_each(|((free, &all), &taken)| *free = all - taken);
        [0..shapes.board_rows, shapes.board_rows..shapes.rows].into_iter().any(|rows| {
            let (needy, free) = (&self.needy[rows.clone()], &self.free[rows.clone()]);
            let reached = &mut self.reached[rows];
            reached.fill(Row::EMPTY);
            for parts in 0.. {
                let left = |row: usize| Some((row, (needy[row] - reached[row]).first()?));
                let Some((row, column)) = (0..needy.len()).find_map(left) else { break };
                if parts == missing {
                    return true;
                }
                reached[row].insert(column);
                flood(reached, free, state.slants);
            }
            false
        })
    }

    /// Every motion that covers a needy spot. Those that pair the most needy spots are the most promising.
    fn next_pieces<'a>(
        &mut self,
        state: &State<'a, N>,
        pivot: Spot,
        is_kept: &dyn Fn(&Facing) -> bool,
    ) -> Ranked<'a> {
        let (shapes, mut ranked) = (state.shapes, Vec::new());
        let other_side = usize::from(shapes.is_on_board(pivot));
        let mut corners = Witnesses::new();
        if state.pieces.len() + 2 == state.wanted {
            add_corners(&self.needy[..shapes.board_rows], 0, &mut corners);
            add_corners(&self.needy[shapes.board_rows..], shapes.board_rows, &mut corners);
        }
        self.can_finish.clear();
        for facing in shapes.facings.iter().filter(|facing| is_kept(facing)) {
            let mut needy = None;
            for cell in 0..shapes.sites[other_side].area() {
                let other = shapes.spot(other_side, cell);
                let (from, to) = (pivot.min(other), pivot.max(other));
                let Some(point) = shapes.point(facing, to) else { continue };
                let motion = Motion { facing, slide: (point.0 - from.0, point.1 - from.1) };
                if can_cover(state, motion, pivot)
                    && self.leaves_a_last_piece(state, motion, &corners)
                {
                    let needy = needy.get_or_insert_with(|| self.needy_in(facing, state));
                    let rank = self.rank(state, motion, needy);
                    let noise = self.chance.as_mut().map_or(0, |chance| chance.below(3 + rank / 4));
                    ranked.push((rank + noise, Choice::Add(motion, pivot)));
                }
            }
        }
        self.steps += (5 * shapes.facings.len() * shapes.sites[0].area()
            + ranked.len() * N * shapes.rows / 4) as u64;
        ranked.sort_by_key(|it| it.0);
        ranked
    }

    /// Whether one more motion could cover those of some corners that this one misses. Many miss the same.
    #[inline(always)]
    fn leaves_a_last_piece(&mut self, state: &State<N>, motion: Motion, corners: &[Spot]) -> bool {
        let missed =
            corners.iter().rfold(0, |all, &it| all << 1 | u32::from(!can_cover(state, motion, it)));
        missed == 0
            || *self.can_finish.entry(missed).or_insert_with(|| {
                let (rest, mut is_found) =
                    (Witnesses::from_iter(ones(missed.into()).map(|it| corners[it])), false);
                self.steps += each_covering(state, &rest, |_| {
                    is_found = true;
                    false
                });
                is_found
            })
    }

    /// The needy spots of the target, as a plane of a facing.
    fn needy_in(&self, facing: &Facing, State { shapes, .. }: &State<N>) -> Bits {
        let spots = spots_of(&self.needy[shapes.board_rows..], shapes.board_rows);
        let bits = spots.filter_map(|it| shapes.point(facing, it)).map(|it| facing.bit(it));
        Bits::of(bits, 64 * facing.planes[0].0.len())
    }

    /// The needy cells of the board that a motion carries onto needy cells of the target.
    fn rank(&self, state: &State<N>, motion: Motion, needy: &Bits) -> usize {
        let met = |row: usize| (state.landing(motion, needy, row) & self.needy[row]).len();
        motion.rows(state.shapes.board_rows).map(met).sum()
    }

    /// The motions that cover every needy spot.
    #[inline(always)]
    fn last_pieces<'a>(&mut self, state: &State<'a, N>, pivot: Spot) -> Vec<Choice<'a>> {
        let (board_rows, mut outposts, mut choices) =
            (state.shapes.board_rows, Witnesses::new(), Vec::new());
        add_outposts(&self.needy[..board_rows], 0, &mut outposts);
        add_outposts(&self.needy[board_rows..], board_rows, &mut outposts);
        self.steps += each_covering(state, &outposts, |motion| {
            let covers_all = spots_of(&self.needy, 0).all(|spot| can_cover(state, motion, spot));
            choices.extend(covers_all.then_some(Choice::Add(motion, pivot)));
            true
        });
        if !choices.is_empty() && self.needs_more_than(1, state) {
            choices.clear();
        }
        choices
    }
}

/// While pieces are missing and no spot is needy: a piece does or does not cover a spot. If no other
/// could cover it, the second choice calls for a new piece at once.
#[inline(always)]
fn undecided<'a, const N: usize>(state: &State<'a, N>) -> Vec<Choice<'a>> {
    let first_in = |set: &dyn Fn(usize) -> Row<N>| {
        (0..state.shapes.rows).find_map(|row| Some((row, (set(row) - state.taken()[row]).first()?)))
    };
    let spot = first_in(&|row| state.spots[row] - state.covered(row)[1])
        .or_else(|| first_in(&|row| state.spots[row]));
    spot.and_then(|(row, column)| {
        let piece = (0..state.pieces.len()).find(|&it| state.possible(it)[row].contains(column))?;
        let spot = (row as i32, column as i32);
        Some(vec![Choice::Include(piece, spot), Choice::Exclude(piece, spot)])
    })
    .unwrap_or_default()
}

/// With every piece known: the piece with the least room does or does not take a cell beside its own.
#[inline(always)]
fn contested<'a, const N: usize>(state: &State<'a, N>) -> Option<Vec<Choice<'a>>> {
    let rows = state.shapes.board_rows;
    let open = |piece: usize| {
        state.possible(piece)[..rows].iter().zip(state.taken()).map(|(&own, &taken)| own - taken)
    };
    let rooms =
        (0..state.pieces.len()).map(|piece| (open(piece).map(|it| it.len()).sum::<usize>(), piece));
    let (_, piece) = rooms.filter(|it| it.0 > 0).min()?;
    let certain = |row: usize| {
        state.possible(piece)[..rows].get(row).map_or(Row::EMPTY, |&own| own & state.taken()[row])
    };
    let near = |(row, open): (usize, Row<N>)| {
        let beside = state.slants.near([row.wrapping_sub(1), row, row + 1].map(certain));
        Some((row as i32, (beside & open).first()? as i32))
    };
    let spot = open(piece).enumerate().find_map(near).expect("its possible cells hang together");
    Some(vec![Choice::Exclude(piece, spot), Choice::Include(piece, spot)])
}
