//! What a printer asks of a book, measured in its PDF.

use std::fs;

use miniz_oxide::inflate::decompress_to_vec_zlib;

use crate::support::feed;

/// Letters, a hole, other grids, and a board so wide that its cells are tiny.
const PUZZLES: &str = "\
// boardcut: congruent, 4 pieces\n######\n#LLL##\n##CC##\n##CC##\nL#####\n######\n
// boardcut: congruent, 2 pieces\n###\n#.#\n###\n
// boardcut: congruent, 2 pieces\n// grid: triangle\n####\n
// boardcut: congruent, 2 pieces\nP############################P\n";

/// What a page draws, in points.
#[derive(Default)]
struct Page {
    lines: Vec<f64>,
    texts: Vec<f64>,
    /// The left edge of each figure, and the side of its squares.
    figures: Vec<(f64, f64)>,
}

fn set(options: &str, puzzles: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    let run = feed(&format!("book - --allow-several {options} -o {}", path.display()), puzzles);
    assert_eq!(run.status, 0, "{}", run.err);
    fs::read(path).unwrap()
}

fn has(pdf: &[u8], word: &str) -> bool {
    pdf.windows(word.len()).any(|it| it == word.as_bytes())
}

/// The body of each page, and then its foot.
fn streams(pdf: &[u8]) -> Vec<Page> {
    let starts = (0..pdf.len()).filter_map(|at| pdf[at..].strip_prefix(b"\nstream\n"));
    let contents = starts.filter_map(|rest| decompress_to_vec_zlib(rest).ok());
    contents
        .filter(|it| it.starts_with(b"q"))
        .map(|it| measure(&String::from_utf8_lossy(&it)))
        .collect()
}

fn measure(content: &str) -> Page {
    let (mut page, mut scales) = (Page::default(), vec![1.0]);
    for line in content.lines() {
        let (operands, operator) = line.rsplit_once(' ').unwrap_or(("", line));
        let number = |place: usize| operands.split(' ').nth(place).unwrap().parse::<f64>().unwrap();
        let (depth, scale) = (scales.len(), scales[scales.len() - 1]);
        match operator {
            "q" => scales.push(scale),
            "Q" => scales.truncate(depth - 1),
            "cm" => {
                scales[depth - 1] *= number(0);
                page.figures.extend((depth > 2).then(|| (number(4), number(0))));
            }
            "w" => page.lines.push(scale * number(0)),
            "Tm" => page.texts.push(scale * number(0)),
            _ => {}
        }
    }
    page
}

#[test]
fn nothing_is_too_fine_to_print_or_transparent() {
    for options in ["--paper 6x9 --gutter 25 --per-page 9", "--paper a5", "--paper a4"] {
        let pdf = set(options, PUZZLES);
        let pages = streams(&pdf);
        let least = |own: fn(&Page) -> &Vec<f64>| {
            pages.iter().flat_map(own).copied().reduce(f64::min).unwrap()
        };
        assert!(least(|it| &it.lines) >= 0.75 && least(|it| &it.texts) >= 7.0, "{options}");
        assert!(!["/ExtGState", "/CA", "/SMask"].iter().any(|word| has(&pdf, word)));
        assert_eq!(has(&pdf, "[0 0 432 648]"), options.contains("6x9"));
    }
}

#[test]
fn a_page_has_the_boards_that_were_asked_for_with_cells_of_one_size() {
    let puzzles = ["####\n####\n", "##\n##\n", "########\n"]
        .map(|board| format!("// boardcut: congruent, 2 pieces\n{board}\n"));
    for per_page in [1, 2, 4, 6, 9] {
        let pdf = set(&format!("--per-page {per_page}"), &puzzles.concat().repeat(3));
        let streams = streams(&pdf);
        // After the title page, the rules and the example.
        let boards = &streams[6].figures;
        assert_eq!(boards.len(), per_page);
        assert!(boards.iter().all(|it| it.1 == boards[0].1), "{boards:?}");
    }
}

#[test]
fn the_gutter_lies_on_the_side_of_the_binding() {
    let centres = |gutter: u32| {
        let puzzles = "// boardcut: congruent, 2 pieces\n##\n##\n\n".repeat(2);
        let streams = streams(&set(&format!("--per-page 1 --gutter {gutter}"), &puzzles));
        [8, 6].map(|place| streams[place].figures[0]).map(|(left, square)| left + square)
    };
    let ([right_page, left_page], [middle, _]) = (centres(10), centres(0));
    let shifts = [right_page - middle, middle - left_page];
    assert!(shifts.iter().all(|points| (points * 25.4 / 72.0 - 5.0).abs() < 0.01), "{shifts:?}");
}
