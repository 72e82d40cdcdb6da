use std::fs;

use crate::support::{answer, command, feed, run};

#[test]
fn each_ending_gives_its_format() {
    let folder = tempfile::tempdir().unwrap();
    for (name, magic) in [("a.svg", &b"<svg"[..]), ("a.PNG", b"\x89PNG"), ("a.pdf", b"%PDF")] {
        let path = folder.path().join(name);
        assert_eq!(answer(&format!("list halves 5 -o {}", path.display())), "");
        assert!(fs::read(path).unwrap().starts_with(magic));
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    assert_eq!(
        fs::read_to_string(folder.path().join("a.svg"))
            .unwrap()
            .matches("<g transform=\"translate")
            .count(),
        15
    );
}

#[test]
fn a_pdf_runs_over_pages_with_real_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("all.pdf");
    answer(&format!("list halves 6 -o {}", path.display()));
    let pdf = String::from_utf8_lossy(&fs::read(path).unwrap()).replace(' ', "");
    assert!(pdf.matches("/Type/Page/").count() + pdf.matches("/Type/Page\n").count() > 2);
    assert!(pdf.contains("/ToUnicode"));
}

#[test]
fn the_users_text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let board = folder.path().join("board.csv");
    fs::write(&board, "<b>,#\n#,<b>\n").unwrap();
    for ending in ["svg", "png", "pdf"] {
        let mut draw = command("draw --blank cell --board");
        draw.arg(&board)
            .args(["--title", "</text><script>&\u{1}\"", "-o"])
            .arg(folder.path().join(format!("b.{ending}")));
        assert!(draw.output().unwrap().status.success());
    }
    let svg = fs::read_to_string(folder.path().join("b.svg")).unwrap();
    assert!(svg.contains("&lt;/text&gt;&lt;script&gt;&amp;") && svg.contains(">&lt;b&gt;</text>"));
    assert!(!svg.contains("<script") && !svg.contains('\u{1}'));
}

#[test]
fn a_failure_leaves_the_old_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("old.svg");
    fs::write(&path, "old").unwrap();
    let too_many = run(&format!("list halves 8 --json -o {}", path.display()));
    assert!(
        too_many.status == 2 && too_many.json()["error"].as_str().unwrap().contains("--limit 1000")
    );
    assert_eq!(feed(&format!("draw - -o {}", path.display()), "A?!").status, 2);
    #[cfg(unix)]
    {
        // A limit on the size of files makes the write itself fail half way.
        let script =
            format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" list halves 5 -o {}", path.display());
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_boardcut")])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(4));
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    assert_eq!(run("list halves 4 -o picture.gif").status, 2);
    assert_eq!(run(&format!("list halves 4 -o {}/no/such.svg", folder.path().display())).status, 4);
}

#[test]
fn walls_show_marks_holes_and_colour() {
    let expected = "┌───┬───────┐\n│   │       │\n│   ├───┬───┤\n│   │░░░│   │\n├───┴───┤   │\n│       │   │\n└───────┴───┘\n";
    assert!(answer("list quarters 3 --style walls").ends_with(expected));
    assert!(answer("list quarters 3 --style walls --colour always").contains("\x1b[30;48;5;229m"));
    assert_eq!(feed("draw --board - --style walls", "L#").out, "┌───────┐\n│ L     │\n└───────┘\n");
}
