//! Random boards and answers, typed in every form and in near misses of each. The writers here
//! share nothing with the reader.

use std::collections::BTreeSet;

use boardcut::error::{Error, Remedy};
use boardcut::grid::Board;
use boardcut::read::{ReadOptions, Source, read_drawings, write_board};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Rows of `#`, `.` and letters.
type Rows = Vec<Vec<char>>;

/// A connected board that reaches every side of its rows. Each mark comes twice.
fn random_board(random: &mut ChaCha8Rng, marks: &str) -> Rows {
    let (height, width) = (random.random_range(2..7), random.random_range(3..8));
    let mut rows = vec![vec!['.'; width]; height];
    let (mut r, mut c) = (0, 0);
    let is_done = |rows: &Rows| {
        let cells = rows.iter().flatten().filter(|&&it| it == '#').count();
        2 * cells > height * width
            && [0, height - 1].iter().all(|&r| rows[r].contains(&'#'))
            && [0, width - 1].iter().all(|&c| rows.iter().any(|row| row[c] == '#'))
    };
    while !is_done(&rows) {
        rows[r][c] = '#';
        r = (r + random.random_range(0..2)).min(height - 1);
        rows[r][c] = '#';
        c = (c + random.random_range(0..3)).saturating_sub(1).min(width - 1);
        rows[r][c] = '#';
        r = r.saturating_sub(random.random_range(0..2));
    }
    rows.iter_mut().for_each(|row| row.reverse());
    let mut cells = Vec::from_iter(rows.iter_mut().flatten().filter(|it| **it == '#'));
    cells.shuffle(random);
    cells.into_iter().skip(1).zip(marks.chars().flat_map(|it| [it; 2])).for_each(|it| *it.0 = it.1);
    rows
}

fn plain(rows: &Rows) -> String {
    lines(rows, "#", ".", "").join("\n") + "\n"
}

fn entries(rows: &Rows, cell: &str, blank: &str) -> Vec<Vec<String>> {
    let entry = |&letter: &char| match letter {
        '#' => cell.to_owned(),
        '.' => blank.to_owned(),
        mark => mark.to_string(),
    };
    rows.iter().map(|row| row.iter().map(entry).collect()).collect()
}

fn lines(rows: &Rows, cell: &str, blank: &str, between: &str) -> Vec<String> {
    entries(rows, cell, blank).iter().map(|row| row.join(between)).collect()
}

/// Lines between any two squares that `are_parted`, with squares so many characters wide.
fn drawn(
    rows: &Rows,
    width: usize,
    are_parted: fn(char, char) -> bool,
    shows: fn(char) -> char,
) -> Vec<String> {
    let at = |r: usize, c: usize| {
        rows.get(r.wrapping_sub(1))
            .and_then(|row| row.get(c.wrapping_sub(1)))
            .copied()
            .unwrap_or('.')
    };
    let mut lines = Vec::new();
    for r in 0..=rows.len() {
        let (mut squares, mut floors) = (String::new(), String::new());
        for c in 0..=rows[0].len() {
            let is_corner = [at(r, c), at(r + 1, c), at(r, c + 1), at(r + 1, c + 1)] != ['.'; 4];
            if c > 0 {
                squares += &format!("{:^width$}", shows(at(r, c)));
                floors += &if are_parted(at(r, c), at(r + 1, c)) { "-" } else { " " }.repeat(width);
            }
            squares.push(if are_parted(at(r, c), at(r, c + 1)) { '|' } else { ' ' });
            floors.push(if is_corner { '+' } else { ' ' });
        }
        lines.extend((r > 0).then_some(squares).into_iter().chain([floors]));
    }
    lines
}

fn bracketed(rows: Vec<String>, open: &str, close: &str) -> Vec<String> {
    rows.iter().map(|row| format!("{open}{row}{close}")).collect()
}

/// The forms that must be read. With marks, `#` is the cell.
fn forms(rows: &Rows, has_marks: bool) -> Vec<Vec<String>> {
    let symbols =
        [("#", "."), ("#", "-"), ("X", "."), ("1", "0"), ("*", "_"), ("■", "□"), ("⬛", "⬜")];
    let mut all = Vec::new();
    for (cell, blank) in &symbols[..if has_marks { 2 } else { symbols.len() }] {
        let with = |between| lines(rows, cell, blank, between);
        all.extend([" ", ",", ", ", ";", "\t", " | "].map(with));
        let quoted = bracketed(lines(rows, cell, blank, "\", \""), "[\"", "\"]");
        all.extend([
            with(""),
            lines(rows, cell, "", ","),
            vec![format!("[{}]", quoted.join(", "))],
            vec![format!("rows = [{}]", bracketed(with(""), "'", "'").join(", "))],
            vec![format!("[{}]", with(" ").join("; "))],
            vec![with("").join("/")],
            bracketed(with("]["), "[", "]").into_iter().filter(|_| cell.is_ascii()).collect(),
        ]);
    }
    let cells = (0..rows.len()).flat_map(|r| (0..rows[r].len()).map(move |c| (r, c)));
    let pairs =
        cells.filter(|&(r, c)| rows[r][c] != '.').map(|(r, c)| format!("({}, {c})", r as i32 - 2));
    all.extend((!has_marks).then(|| vec![Vec::from_iter(pairs).join(", ")]));
    all.extend((!has_marks).then(|| lines(rows, "[]", "  ", "")));
    // Holes are shaded, since walls alone do not tell them from cells.
    all.push(drawn(
        rows,
        3,
        |a, b| (a == '.') != (b == '.'),
        |it| {
            if it == '.' {
                '░'
            } else if it == '#' {
                ' '
            } else {
                it
            }
        },
    ));
    all.push(
        drawn(rows, 2, |_, _| true, |it| it).into_iter().map(|it| it.replace('.', " ")).collect(),
    );
    all.retain(|lines| !lines.is_empty());
    all
}

/// Ways to pass a picture on that the reader need not know.
fn near_misses(lines: &[String], random: &mut ChaCha8Rng) -> Vec<Vec<String>> {
    let each = |change: &dyn Fn(usize, &String) -> String| {
        Vec::from_iter(lines.iter().enumerate().map(|(n, it)| change(n + 1, it)))
    };
    let (top, bottom) = (
        |it: &str| [&[it.to_owned()], lines].concat(),
        |it: &str| [lines, &[it.to_owned()]].concat(),
    );
    let place = random.random_range(1..=lines.len());
    let at_one = |change: &dyn Fn(&String) -> String| {
        each(&|n, it| if n == place { change(it) } else { it.clone() })
    };
    let titles = [
        "fish",
        "Q1",
        "Level 3",
        "ABCDE",
        "a b c d",
        "1 2 3 4 5",
        "k = 4",
        "12 cells",
        "(a)",
        "Fig. 2",
        "SHAPE",
        "9 9",
        "board:",
        "col1,col2,col3",
    ];
    let mut all = Vec::from_iter(titles.iter().flat_map(|title| [top(title), bottom(title)]));
    all.extend([
        each(&|n, it| format!("{n} {it}")),
        each(&|n, it| format!("{n}: {it}")),
        each(&|n, it| format!("row {n}: {it}")),
        each(&|n, it| format!("{it}  {n}")),
        each(&|_, it| format!("\"{it}\"")),
        each(&|_, it| format!("{it},")),
        each(&|_, it| format!("{it};")),
        each(&|_, it| format!("|{it}|")),
        each(&|_, it| format!("{it} \\\\")),
        each(&|_, it| format!("{it}<br>")),
        each(&|_, it| format!("print(\"{it}\")")),
        at_one(&|it| format!("{it}   <- this row")),
        at_one(&|it| format!("{it} the long row")),
        at_one(&|it| format!("Here it is: {it}")),
        [lines, &[String::new()], lines].concat().into_iter().filter(|_| lines.len() > 1).collect(),
    ]);
    all
}

fn read(text: &str, options: &ReadOptions) -> Result<Board, Error> {
    Source::read(text.as_bytes(), options)?.board().cloned()
}

#[test]
fn every_form_gives_the_board() {
    let mut random = ChaCha8Rng::seed_from_u64(23);
    for marks in ["", "", "L", "LC"].into_iter().cycle().take(60) {
        let rows = random_board(&mut random, marks);
        for lines in forms(&rows, !marks.is_empty()) {
            let text = lines.join("\n");
            let board =
                read(&text, &ReadOptions::new()).unwrap_or_else(|it| panic!("\n{text}\n{it}"));
            assert_eq!(board.to_string(), plain(&rows), "\n{text}");
        }
    }
}

#[test]
fn a_near_miss_gives_the_board_or_a_refusal() {
    let (mut random, mut right, mut wrong) = (ChaCha8Rng::seed_from_u64(24), 0, Vec::new());
    for marks in ["", "", "L"].into_iter().cycle().take(60) {
        let rows = random_board(&mut random, marks);
        let forms = forms(&rows, !marks.is_empty());
        for lines in forms.choose_multiple(&mut random, 6) {
            for text in near_misses(lines, &mut random).iter().map(|lines| lines.join("\n")) {
                match read(&text, &ReadOptions::new()).map(|board| board.to_string()) {
                    Ok(board) if board == plain(&rows) => right += 1,
                    Ok(board) => wrong.push(format!("{text}\nwas read as\n{board}")),
                    Err(_) => {}
                }
            }
        }
    }
    assert!(
        wrong.is_empty(),
        "{} misread:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(9)].join("\n")
    );
    assert!(right > 2000, "{right}");
}

#[test]
fn junk_in_a_table_is_refused() {
    let mut random = ChaCha8Rng::seed_from_u64(25);
    let junk = [
        "NA", "n/a", "inf", "#N/A", "#DIV/0!", "#REF!", "0.5", "-1", "about 1", "?", "yes", "1?",
        "=A1",
    ];
    for junk in junk.into_iter().cycle().take(130) {
        let rows = random_board(&mut random, "L");
        let between = [",", ";", "\t", " "].choose(&mut random).unwrap();
        let text = lines(&rows, "1", "0", between).join("\n").replace('L', junk);
        assert!(read(&text, &ReadOptions::new()).is_err(), "\n{text}");
    }
}

#[test]
fn the_settings_of_each_rival_give_just_what_it_shows() {
    let (mut random, mut followed) = (ChaCha8Rng::seed_from_u64(26), 0);
    let symbols = [".", "0", "1", "2", "X", "O", "#", "A", "██", "□", "■", "-", "", " "];
    for _ in 0..3000 {
        let used = Vec::from_iter(symbols.choose_multiple(&mut random, 3).copied());
        let (used, width) = (&used[..random.random_range(2..4)], random.random_range(2..5));
        let between = ["", "", " ", ","].choose(&mut random).unwrap();
        let mut row =
            || Vec::from_iter((0..width).map(|_| *used.choose(&mut random).unwrap())).join(between);
        let text = [row(), row(), row()].join("\n");
        let Err(error) = read(&text, &ReadOptions::new()) else { continue };
        let Some(Remedy::Choose(rivals)) = error.remedy() else { continue };
        // The rival that asks for sums is a rule, and has no picture.
        for rival in rivals.iter().filter(|it| !it.picture.is_empty()) {
            assert_eq!(
                write_board(&read(&rival.picture, &ReadOptions::new()).expect(&text)),
                rival.picture
            );
            let options = rival.settings.iter().fold(
                ReadOptions::new(),
                |options, (name, value)| match *name {
                    "blank" => options.blank(value.parse().unwrap()),
                    "cell" => options.cell(value),
                    "cell-width" => options.cell_width(value.parse().unwrap()),
                    _ => options.form(value.parse().unwrap()),
                },
            );
            if !rival.settings.is_empty() {
                assert_eq!(
                    write_board(&read(&text, &options).expect(&text)),
                    rival.picture,
                    "\n{text}"
                );
                followed += 1;
            }
        }
    }
    assert!(followed > 1000, "{followed}");
}

/// A board of an even width, in two halves that a half turn swaps.
fn random_answer(random: &mut ChaCha8Rng) -> Rows {
    let (height, width) = (2 * random.random_range(1..4), random.random_range(4..8));
    let mut lengths = Vec::from_iter((0..height / 2).map(|_| random.random_range(1..width)));
    lengths.extend(Vec::from_iter(lengths.iter().rev().map(|length| width - length)));
    let row =
        |&length: &usize| Vec::from_iter((0..width).map(|c| if c < length { 'A' } else { 'B' }));
    lengths.iter().map(row).collect()
}

#[test]
fn an_answer_is_read_rightly_or_refused() {
    let (mut random, mut wrong) = (ChaCha8Rng::seed_from_u64(27), Vec::new());
    for _ in 0..12 {
        let rows = random_answer(&mut random);
        let is_right = |text: &str| {
            let all = read_drawings(text.as_bytes())?.all;
            let pieces = |it: &boardcut::read::Drawing| BTreeSet::from_iter(it.dissection.cells());
            let expected = pieces(&read_drawings(plain(&rows).as_bytes())?.all[0]);
            Ok::<_, Error>(all.iter().all(|drawing| pieces(drawing) == expected))
        };
        let mut forms =
            Vec::from_iter(["", " ", ",", "\t", " | ", "."].map(|it| lines(&rows, "", "", it)));
        forms.extend([2, 3, 5].map(|width| drawn(&rows, width, |a, b| a != b, |_| ' ')));
        forms.push(drawn(&rows, 3, |a, b| (a, b) != ('.', '.'), |it| it));
        let numbered = |lines: &Vec<String>| {
            Vec::from_iter(lines.iter().map(|it| it.replace('A', "1").replace('B', "2")))
        };
        for lines in Vec::from_iter(forms.iter().map(numbered)).into_iter().chain(forms) {
            assert_eq!(is_right(&lines.join("\n")), Ok(true), "\n{}", lines.join("\n"));
            let misses = near_misses(&lines, &mut random).into_iter().map(|lines| lines.join("\n"));
            wrong.extend(misses.filter(|text| is_right(text) == Ok(false)));
        }
    }
    assert!(
        wrong.is_empty(),
        "{} misread:\n{}",
        wrong.len(),
        wrong[..wrong.len().min(9)].join("\n\n")
    );
}
