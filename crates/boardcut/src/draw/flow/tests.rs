use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;
use crate::draw::Figure;
use crate::draw::band::paragraph;
use crate::draw::row::{Slot, rows};
use crate::grid::Board;

/// Makes text and figures in which no word comes twice.
struct Author {
    random: ChaCha8Rng,
    words: usize,
    figures: usize,
}

impl Author {
    /// Now and then it is longer than a page.
    fn text(&mut self) -> String {
        let most = if self.random.random_bool(0.05) { 200 } else { 6 };
        let first = self.words;
        self.words += self.random.random_range(0..most);
        (first..self.words).map(|word| format!("{word} ")).collect()
    }

    fn bands(&mut self, width: f64) -> Vec<Band> {
        if self.random.random() {
            return paragraph(&self.text(), self.random.random_range(7.0..20.0), width);
        }
        let slots = (0..self.random.random_range(0..12)).map(|_| {
            let [down, across] = [(); 2].map(|()| self.random.random_range(1..9));
            let board = Board::rectangle(format!("{down}x{across}").parse().unwrap());
            let figure = Measured::from(Figure::from(board).caption(self.text()));
            let square = self.random.random_range(5.0..25.0);
            self.figures += 1;
            Slot::captioned(&figure, square, f64::max(figure.across * square, 40.0), 9.0)
        });
        rows(slots, width, 12.0, Anchor::Middle)
    }
}

#[test]
fn nothing_is_lost_overflows_or_overlaps() {
    for seed in 0..60 {
        let mut author = Author { random: ChaCha8Rng::seed_from_u64(seed), words: 0, figures: 0 };
        let paper = [Paper::A4, Paper::Letter, Paper::A5][seed as usize % 3];
        let frame = Frame::new(paper.points(), author.random.random_range(20.0..80.0));
        let mut flow = Flow::new("", Style::Walls, frame);
        flow.head = Band::gap(author.random.random_range(0.0..100.0));
        for _ in 0..20 {
            let bands = author.bands(frame.width);
            match author.random.random_range(0..8) {
                0 | 1 => flow.keep_together(bands),
                2 | 3 => flow.spread(bands, 60.0),
                4 => flow.add([Band::gap(300.0)].into_iter().chain(bands)),
                _ => flow.add(bands),
            }
            if author.random.random_bool(0.1) {
                flow.turn();
            }
        }
        let (mut words, mut figures) = (Vec::<usize>::new(), 0);
        for page in flow.finish() {
            assert!(!page.items.is_empty(), "seed {seed}");
            let mut boxes = Vec::<[f64; 4]>::new();
            for item in &page.items {
                let (left, width) = match item {
                    Item::Text(line) => {
                        words.extend(line.words.split(' ').map(|it| it.parse::<usize>().unwrap()));
                        (line.at.0, 1.0)
                    }
                    Item::Figure(at, square, figure) => {
                        figures += 1;
                        (at.0, figure.across * square)
                    }
                };
                // A little smaller, so that rounding does not matter.
                let (top, bottom) = item.span();
                let own = [left + 0.01, left + width - 0.01, top + 0.01, bottom - 0.01];
                assert!(own[0] > 0.0 && own[1] < frame.width, "seed {seed}");
                assert!(own[2] > 0.0 && own[3] < flow.room(), "seed {seed}");
                let meets = |it: &[f64; 4]| {
                    it[0] < own[1] && own[0] < it[1] && it[2] < own[3] && own[2] < it[3]
                };
                assert!(!boxes.iter().any(meets), "seed {seed}");
                boxes.push(own);
            }
        }
        words.sort_unstable();
        assert_eq!((words, figures), ((0..author.words).collect(), author.figures), "seed {seed}");
    }
}

#[test]
fn a_group_moves_whole_and_each_page_has_its_head_and_foot() {
    let line = |words: &str| Band::text(vec![words.into()], 10.0, 0.0, Anchor::Start);
    // There is room for four lines of 13 points.
    let mut flow = Flow::new("", Style::Walls, Frame::new((100.0, 75.0), 10.0));
    flow.head = line("head");
    flow.add(["a", "b"].map(line));
    flow.keep_together(["c", "d"].map(line).into());
    flow.add(["e", "f"].map(line));
    let words = |item: &Item| if let Item::Text(it) = item { it.words.clone() } else { "?".into() };
    let pages = flow.pages().map(|page| Vec::from_iter(page.items.iter().map(words)).join(" "));
    let expected = ["head a b page 1 of 3", "head c d e page 2 of 3", "head f page 3 of 3"];
    assert_eq!(Vec::from_iter(pages), expected);
}
