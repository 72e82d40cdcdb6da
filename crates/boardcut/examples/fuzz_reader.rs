//! Feeds the readers mutated boards, puzzles and drawings, and prints each input that makes one panic or
//! that does not read back from what the library prints.
//!
//! `cargo run --example fuzz_reader -- SECONDS SEED`

use std::process::ExitCode;
use std::time::Instant;

use boardcut::{
    Blank, Figure, ReadOptions, Style, Turning, check_congruent, check_parity, read_board,
    read_drawings, read_lights, read_puzzle,
};
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

const SEEDS: [&str; 18] = [
    "// title\n###.\n#A##\n.#.#\n",
    "Cut this:\n```\nX X X\nX   X\n```\n",
    "lion,,\n,\"crown\",\n,,lion\n",
    ",A,B\n1,x,x\n2,x,\n",
    "x\t\tx\nx\tx\tx\n",
    "b = [[1, 1, 0],\n [0, 1, 1]]",
    "[\"##.\", \".##\"]",
    "(0,0), (0,1), (1,1)",
    "[x][ ]\n[x][x]",
    "| | |\n|---|---|\n| x | |\n| x | x |",
    "+--+--+\n|     |\n+--+--+\n|##|  |\n+--+--+",
    " ___\n|_| |\n|_|_|",
    "┌───┬───┐\n│ ⬛│░░░│\n└───┴───┘\n\n⬛⬜\n██[]",
    "{\"solutions\":[[[0,1],[null,1]]]}",
    "board\n■□■\n□■□\npiece D x1..3\n■□\nplaced\nDD.\n...\nempty x2",
    "board\nred,blue\npiece A\nred\nblue\npieces tetrominoes x*",
    "// boardcut: packing\n..\n\nAB",
    "// boardcut: parity\nX#\n#.",
];
const BITS: [&str; 16] = [
    "\n",
    "\r",
    " ",
    "\t",
    ",",
    "\"",
    "|",
    "+",
    "[",
    "]",
    "//",
    "-2147483648",
    "é",
    "\u{301}",
    "\u{200b}",
    "🦁",
];

fn mutate(random: &mut ChaCha8Rng) -> String {
    let mut letters: Vec<char> = SEEDS.choose(random).unwrap_or(&"").chars().collect();
    for _ in 0..random.random_range(1..6) {
        let start = random.random_range(0..=letters.len());
        let end = (start + random.random_range(0..4)).min(letters.len());
        let patch: Vec<char> = match random.random_range(0..3) {
            0 => BITS.choose(random).unwrap_or(&"").chars().collect(),
            1 => SEEDS
                .choose(random)
                .unwrap_or(&"")
                .chars()
                .skip(random.random_range(0..20))
                .take(random.random_range(1..9))
                .collect(),
            _ => Vec::new(),
        };
        letters.splice(start..end, patch);
    }
    letters.into_iter().collect()
}

fn exercise(text: &str) {
    for options in [
        ReadOptions::new(),
        ReadOptions::new().blank(Blank::Cell),
        ReadOptions::new().cell_width(2),
    ] {
        if let Ok(reading) = read_puzzle(text.as_bytes(), &options) {
            reading.puzzle.start();
        }
        let Ok(reading) = read_board(text.as_bytes(), &options) else { continue };
        Figure::from(reading.board.clone()).text(Style::Walls, true);
        let printed = reading.board.to_string();
        if printed.contains('#')
            && printed.chars().all(|letter| "#.\n".contains(letter) || letter.is_ascii_uppercase())
        {
            let again = read_board(printed.as_bytes(), &ReadOptions::new());
            assert_eq!(again.map(|again| again.board.to_string()).as_ref(), Ok(&printed));
        }
    }
    for (_, lights) in read_lights(text.as_bytes()).map_or(Vec::new(), |windows| windows.all) {
        check_parity(&lights, None, true);
    }
    for drawing in read_drawings(text.as_bytes()).map_or(Vec::new(), |drawings| drawings.all) {
        check_congruent(&drawing.dissection, None, Turning::Flip);
        Figure::from(drawing.dissection).text(Style::Walls, false);
    }
}

fn main() -> ExitCode {
    let argument =
        |place| std::env::args().nth(place).and_then(|text| text.parse().ok()).unwrap_or(10);
    let (seconds, mut random) = (argument(1), ChaCha8Rng::seed_from_u64(argument(2)));
    let (started, mut inputs, mut faults) = (Instant::now(), 0, 0);
    while started.elapsed().as_secs() < seconds && faults < 10 {
        let text = mutate(&mut random);
        inputs += 1;
        if std::panic::catch_unwind(|| exercise(&text)).is_err() {
            println!("{text:?}");
            faults += 1;
        }
    }
    println!("{inputs} inputs, {faults} faults");
    ExitCode::from(faults)
}
