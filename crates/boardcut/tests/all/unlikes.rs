use std::collections::BTreeSet;

use boardcut::grid::{Board, Turning};
use boardcut::read::read_drawings;
use boardcut::search::Control;
use boardcut::solve::{Unlike, check_unlike};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::oracle::{self, Cell, MOTIONS};

type Pattern = Vec<(Cell, i32)>;

struct Rules {
    colours: i32,
    motions: usize,
    largest: usize,
}

/// The pieces and the largest piece of every dissection, by trying every subset as the next piece.
fn dissect(
    open: &[Cell],
    rules: &Rules,
    used: &mut Vec<Pattern>,
    found: &mut BTreeSet<(usize, usize)>,
) {
    if open.is_empty() {
        found.insert((used.len(), used.iter().map(Vec::len).max().unwrap()));
    }
    for bits in (1..1u32 << open.len())
        .step_by(2)
        .filter(|bits| bits.count_ones() as usize <= rules.largest)
    {
        let [rest, piece]: [Vec<Cell>; 2] = [0, 1].map(|side| {
            (0..open.len()).filter(|i| bits >> i & 1 == side).map(|i| open[i]).collect()
        });
        if oracle::regions(&piece, |_, _| false).len() > 1 {
            continue;
        }
        let patterns = MOTIONS[..rules.motions].iter().map(|&motion| {
            let colours = piece.iter().map(|(r, c)| (r + c) % rules.colours);
            BTreeSet::from_iter(oracle::moved(&piece, motion).into_iter().zip(colours))
                .into_iter()
                .collect()
        });
        let pattern: Pattern = patterns.min().unwrap();
        if !used.contains(&pattern) {
            used.push(pattern);
            dissect(&rest, rules, used, found);
            used.pop();
        }
    }
}

#[test]
fn random_boards_agree_with_trying_everything() {
    let mut random = ChaCha8Rng::seed_from_u64(293);
    let mut below_the_bound = 0;
    for round in 0..120 {
        let (rows, columns) = [(3, 4), (4, 3), (2, 6), (3, 5), (1, 9)][round % 5];
        let all = (0..rows).flat_map(|r| (0..columns).map(move |c| (r, c)));
        let cells: Vec<Cell> =
            all.filter(|&cell| cell == (0, 0) || random.random_ratio(3, 4)).take(10).collect();
        let largest = if round % 3 == 0 { random.random_range(2..5) } else { 99 };
        let rules = Rules {
            colours: random.random_range(1..3),
            motions: 4 * random.random_range(1..3),
            largest,
        };
        let mut found = BTreeSet::new();
        dissect(&cells, &rules, &mut Vec::new(), &mut found);
        let pieces = found.last().map(|best| best.0);
        found.retain(|&(own, _)| Some(own) == pieces);

        let board = oracle::board_of(&cells);
        let board = if rules.colours == 2 { board.chequered() } else { board };
        let turning = if rules.motions == 8 { Turning::Flip } else { Turning::NoFlip };
        let unlike = Unlike::new(&board).unwrap().turning(turning).max_piece_size(largest);
        let most = unlike.solve(&Control::new()).unwrap();
        assert_eq!((most.pieces(), most.is_proved), (pieces, true), "{board}");
        below_the_bound += usize::from(pieces < Some(most.bound));
        for (extreme, expected) in most.extremes.iter().flatten().zip([found.first(), found.last()])
        {
            assert_eq!(
                (Some(&(extreme.dissection.pieces(), extreme.size)), extreme.is_proved),
                (expected, true),
                "{board}"
            );
            assert_eq!(check_unlike(&extreme.dissection, Some(&board), turning).faults, []);
        }
    }
    assert!(below_the_bound > 10);
}

#[test]
fn squares_match_oeis_a144876() {
    for (side, pieces) in (1..).zip([1, 2, 4, 5, 8, 10, 13, 16, 19, 22, 26, 30, 34, 38]) {
        let board = Board::rectangle(boardcut::grid::Size::square(side).unwrap());
        let most = Unlike::new(&board).unwrap().solve(&Control::new()).unwrap();
        assert_eq!((most.pieces(), most.is_proved), (Some(pieces), true));
        for extreme in most.extremes.unwrap() {
            assert_eq!(check_unlike(&extreme.dissection, Some(&board), Turning::Flip).faults, []);
        }
    }
}

#[test]
fn a_stopped_search_proves_nothing() {
    let board = Board::rectangle("9x9".parse().unwrap());
    let most = Unlike::new(&board).unwrap().solve(&Control::new().stop_when(&|| true)).unwrap();
    assert!(most.is_stopped && !most.is_proved && most.bound >= 19);
}

#[test]
fn the_checker_heeds_colours_and_turning() {
    let is_sound = |text: &str, is_chequered: bool, turning| {
        let dissection = read_drawings(text.as_bytes()).unwrap().all.remove(0).dissection;
        let board = is_chequered.then(|| dissection.board().chequered());
        check_unlike(&dissection, board.as_ref(), turning).faults.is_empty()
    };
    assert!(!is_sound("AB", false, Turning::Flip) && is_sound("AB", true, Turning::Flip));
    assert!(
        !is_sound("AAABBB\nA....B", false, Turning::Flip)
            && is_sound("AAABBB\nA....B", false, Turning::NoFlip)
    );
    assert!(!is_sound("ABA", false, Turning::Flip));
}
