//! Boards and answers that are read from pictures. `python/tests/test_pictures.py` has photographs
//! and workbooks.

use tiny_skia::{Color, Paint, Pixmap, Rect, Transform};

use crate::support::{answer, feed, run};

/// The PNG that a command draws.
fn drawn(arguments: &str, input: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("drawn.png");
    let drawing = feed(&format!("{arguments} -o {}", path.display()), input);
    assert_eq!(drawing.status, 0, "{}", drawing.err);
    std::fs::read(path).unwrap()
}

/// Tiles on white, one for each `#`. A `/` is the left half of one.
fn tiles(rows: &str) -> Vec<u8> {
    let mut pixels = Pixmap::new(280, 240).unwrap();
    pixels.fill(Color::WHITE);
    for (row, line) in rows.lines().enumerate() {
        for (column, symbol) in line.chars().enumerate().filter(|it| it.1 != '.') {
            let [x, y] = [column, row].map(|it| 40.0 + 40.0 * it as f32);
            let shades = [
                (0, 0.0, 42.0),
                (255, 2.0, 38.0),
                (150, 2.0, if symbol == '/' { 19.0 } else { 38.0 }),
            ];
            for (grey, inset, width) in shades {
                let mut paint = Paint::default();
                paint.set_color_rgba8(grey, grey, grey, 255);
                let tile =
                    Rect::from_xywh(x + inset, y + inset, width, 42.0 - 2.0 * inset).unwrap();
                pixels.fill_rect(tile, &paint, Transform::identity(), None);
            }
        }
    }
    pixels.encode_png().unwrap()
}

#[test]
fn every_kind_of_board_that_is_drawn_reads_back() {
    let boards = [
        "##\n".into(),
        "##..#\n#####\n#.###\n####.\n".into(),
        "// boardcut: board\nA#B#\n#C#A\nB#C#\n".into(),
        "// cuts: r1c1-r1c2, r2c2-r3c2\n####\n####\n###.\n".into(),
        answer("read hexagon:2 --remove-centre --grid hexagon"),
        answer("read triangle:4"),
        answer("read 2x3 --diagonals"),
    ];
    for board in boards {
        let read = feed("read -", drawn("draw --board - --title Mine", &board));
        assert_eq!(read.out, feed("read -", &board).out, "{}", read.err);
    }
}

#[test]
fn an_answer_is_checked_in_every_style_and_shown() {
    for style in ["walls", "letters", "cut", "walls --chequered"] {
        for (drawing, status) in [("AABB\nACDB\nCCDD", 0), ("AAAB\nACDB\nCCDD", 1)] {
            let checked = feed("check -", drawn(&format!("draw - --style {style}"), drawing));
            assert_eq!(checked.status, status, "{style}: {}", checked.err);
            assert!(checked.err.contains(&drawing.replace('\n', "\n    ")), "{}", checked.err);
        }
    }
}

#[test]
fn a_solver_shows_the_board_that_it_read() {
    let split = feed("split - -k 4 --count --json", tiles("##\n##\n####\n####"));
    assert_eq!(split.json()["distinct"], "1");
    assert!(split.err.contains("12 cells in 4x4, read from a picture"), "{}", split.err);
    assert!(split.err.contains("    ##..\n    ##..\n    ####\n    ####"), "{}", split.err);
}

#[test]
fn a_doubt_stops_with_its_place_and_a_reading_that_can_be_corrected() {
    let folder = tempfile::tempdir().unwrap();
    let seen = folder.path().join("seen.png");
    let refused = feed(&format!("read - -o {}", seen.display()), tiles("####\n####\n#/##\n####"));
    assert_eq!((refused.status, &*refused.out), (2, ""));
    assert!(refused.err.contains("row 3, column 2"), "{}", refused.err);
    let best = refused.err.rsplit("\n\n").next().unwrap();
    assert_eq!(feed("read - --json", best).json()["board"].as_str().unwrap().lines().count(), 4);
    let overlay = Pixmap::load_png(seen).unwrap();
    assert!(overlay.pixels().iter().any(|it| it.red() > 200 && it.green() < 50), "no red ring");
}

#[test]
fn files_that_hold_no_board_are_refused_by_name() {
    let whole = tiles("##\n##");
    let mut vast = Pixmap::new(1, 1).unwrap().encode_png().unwrap();
    // The header of 8000x8000 pixels, with its checksum.
    vast[16..33].copy_from_slice(&[0, 0, 31, 64, 0, 0, 31, 64, 8, 6, 0, 0, 0, 6, 241, 173, 244]);
    let cases: [(&[u8], &str); 6] = [
        (&whole[..whole.len() / 2], "damaged or cut short"),
        (&tiles(""), "no grid"),
        (&vast, "the limit is 50 million pixels"),
        (b"%PDF-1.7\n", "this is a PDF"),
        (b"GIF89a\x01\0\x01\0\0\0\0", "save it as a PNG or a JPEG"),
        (b"PK\x03\x04\x14\0\0\0\0\0", "no .xlsx workbook"),
    ];
    for (file, words) in cases {
        for command in ["split - -k 2", "check -"] {
            let refused = feed(command, file);
            assert!(refused.status == 2 && refused.err.contains(words), "{}", refused.err);
        }
    }
    assert!(feed("split - -k 2 --sums", &whole).err.contains("numbers in a picture are not read"));
    assert_eq!(feed("read - --form plain", "BM##\n####").out.lines().last(), Some("####"));
}

#[test]
fn no_command_draws_over_the_picture_that_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    let (path, picture) = (folder.path().join("mine.png"), tiles("###\n###"));
    std::fs::write(&path, &picture).unwrap();
    for command in ["read", "split -k 2", "draw --board"] {
        assert_eq!(run(&format!("{command} {0} -o {0}", path.display())).status, 2);
        assert_eq!(std::fs::read(&path).unwrap(), picture);
    }
}
