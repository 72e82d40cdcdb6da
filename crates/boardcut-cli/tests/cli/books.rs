//! `book`, and `split --find-all`.

use std::fs;

use serde_json::json;

use crate::child::Start;
use crate::support::{Run, answer, feed, tool};

const LIONS: &str = "// Lions\n######\n#LLL##\n##CC##\n##CC##\nL#####\n######\n";
const ELL: &str = "// Ell\n// boardcut: congruent, 4 pieces\n##..\n##..\n####\n####\n";

/// The run, and the words of each page, with single spaces between.
fn print(command: &str, input: &str) -> (Run, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    let run = feed(&format!("{command} --json -o {}", path.display()), input);
    assert_eq!(path.exists(), run.status == 0, "{}", run.err);
    let text = tool("pdftotext").arg("-raw").arg(path).arg("-").finish().stdout;
    let text = String::from_utf8(text).unwrap();
    let pages = text.split_terminator('\u{c}');
    (run, pages.map(|page| Vec::from_iter(page.split_whitespace()).join(" ")).collect())
}

fn assert_plain(pages: &[String]) {
    for word in ["distinct", "fixed", "marked", "congruent"] {
        assert!(!pages.concat().to_lowercase().contains(word), "{word} in {pages:?}");
    }
}

#[test]
fn twelve_designs_keep_their_answers() {
    let design = "design 6x6 --pieces 4 --marks ★● --puzzles 12 --seed 1";
    let details = feed(&format!("{design} --json"), "").json();
    for (style, paper) in [("letters", "a4"), ("walls", "letter"), ("letters", "a5")] {
        let batch = answer(&format!("{design} --style {style}"));
        let (run, pages) = print(&format!("book - --paper {paper}"), &batch);
        assert!(pages[1].starts_with("The rules") && pages[2].starts_with("An example"));
        assert!(pages[pages.len() - 1].starts_with("Answers"), "{paper}");
        assert_plain(&pages);
        let puzzles = run.json()["puzzles"].as_array().unwrap().clone();
        assert!(puzzles.len() == 12 && puzzles.iter().all(|it| it["title"].is_null()));
        for solution in details["solutions"].as_array().unwrap() {
            assert!(puzzles.iter().any(|it| it["solution"] == *solution));
        }
    }
}

#[test]
fn each_puzzle_keeps_its_own_grid_title_and_rules() {
    let design = answer("design hexagon:2 --pieces 3 --no-flip --seed 1");
    let (run, pages) = print("book - --pieces 4 --title <&>", &format!("{design}{LIONS}{ELL}"));
    let puzzles = run.json()["puzzles"].as_array().unwrap().clone();
    let mut own =
        Vec::from_iter(puzzles.iter().map(|it| format!("{} {}", it["title"], it["pieces"])));
    own.sort();
    assert_eq!(own, ["\"Ell\" 4", "\"Lions\" 4", "null 3"]);
    assert!(pages[0].contains("<&> Three puzzles"));
    assert!(pages.concat().contains("Four pieces, each with one C and one L."));
    assert_eq!(pages.concat().matches("but not turned over").count(), 1);
}

#[test]
fn a_puzzle_without_just_one_answer_is_not_set_silently() {
    for (board, fault) in [
        ("##\n##", "it has two answers, which are turns or reflections of one another"),
        ("###\n###", "it has more than one answer"),
    ] {
        let text = format!("{ELL}\n{board}");
        let refused = print("book - --pieces 2", &text).0;
        assert_eq!(refused.status, 1);
        assert!(refused.err.contains(&format!("line 8: {fault}")), "{}", refused.err);
        let pages = print("book - --pieces 2 --allow-several", &text).1;
        assert!(pages[3].contains(&format!("{}; find one.", &fault[1..])), "{}", pages[3]);
    }
    let refused = print("book - --pieces 2 --allow-several", "###\n.#.").0;
    assert!(refused.status == 1 && refused.err.contains("it has no answer"));
}

#[test]
fn a_fault_names_its_puzzle() {
    for (command, text, status, cause) in [
        ("book -", format!("{ELL}\n{LIONS}"), 2, "line 9: the number of pieces is not known"),
        ("book -", format!("{ELL}\n// boardcut: congruent, 0 pieces\n##"), 2, "line 8, column"),
        ("book - -k 2", "board 2x2\n\npiece A x2\n##".into(), 2, "a packing puzzle"),
        ("book - -k 2", "##\n##\n\n".repeat(1001), 2, "may have 1000 puzzles"),
        ("book 2x42 -k 2", String::new(), 2, "40 squares long"),
        ("book - --time-limit 0s", ELL.into(), 3, "--time-limit"),
    ] {
        let ended = print(command, &text).0;
        assert_eq!((ended.status, ended.err.contains(cause)), (status, true), "{}", ended.err);
    }
}

#[test]
fn pages_come_as_svg_too() {
    let folder = tempfile::tempdir().unwrap();
    let run = feed(&format!("book - --subtitle <b> -o {}/mine.svg", folder.path().display()), ELL);
    assert_eq!((run.status, fs::read_dir(&folder).unwrap().count()), (0, 5));
    assert!(fs::read_to_string(folder.path().join("mine-1.svg")).unwrap().contains(">&lt;b&gt;<"));
}

#[test]
fn a_shorter_book_removes_the_old_pages_and_spares_all_else() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str| folder.path().join(name);
    let set = |puzzles: usize| {
        feed(
            &format!("book - -o {}", file("b.svg").display()),
            [ELL, "\n"].concat().repeat(puzzles),
        )
    };
    let names = || {
        let entries = fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name());
        let mut names = Vec::from_iter(entries.map(|it| it.into_string().unwrap()));
        names.sort();
        names
    };
    fs::write(file("b-2024.svg"), "mine").unwrap();
    // The names of the longest have two digits.
    for (puzzles, last) in [(50, "b-10.svg"), (12, "b-7.svg")] {
        assert_eq!((set(puzzles).status, file(last).exists()), (0, true));
    }
    let long = names();
    for name in ["b-2.svg", "b-7.svg"] {
        let (own, first) =
            (fs::read_to_string(file(name)).unwrap(), fs::read(file("b-1.svg")).unwrap());
        fs::write(file(name), own.replace("#fff", "#ffe")).unwrap();
        let refused = set(1);
        assert_eq!((refused.status, refused.err.contains(name)), (2, true), "{}", refused.err);
        assert_eq!((names(), fs::read(file("b-1.svg")).unwrap()), (long.clone(), first));
        fs::write(file(name), own).unwrap();
    }
    assert_eq!(set(1).status, 0);
    assert_eq!(names(), ["b-1.svg", "b-2.svg", "b-2024.svg", "b-3.svg", "b-4.svg", "b-5.svg"]);
}

#[test]
fn no_read_only_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    for (command, named, written) in [
        ("list halves 2 -o", "a.png", "a.png"),
        ("book - -o", "a.pdf", "a.pdf"),
        ("book - -o", "a.svg", "a-3.svg"),
        ("dudeney 289 --save", "a.txt", "a.txt"),
    ] {
        let command = format!("{command} {}", folder.path().join(named).display());
        let file = folder.path().join(written);
        assert_eq!(feed(&command, ELL).status, 0);
        let mut permissions = fs::metadata(&file).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&file, permissions).unwrap();
        let modified = || fs::metadata(&file).unwrap().modified().unwrap();
        let (before, refused) = (modified(), feed(&command, ELL));
        assert!(refused.err.contains(&format!("{written}: it is read-only")), "{}", refused.err);
        assert_eq!((refused.status, modified()), (4, before));
    }
}

#[test]
fn marks_that_no_font_has_differ_in_print() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.png");
    // No font has these, since Unicode has given them no meaning.
    let [a, b] = ['\u{1fbfd}', '\u{1fbfe}'];
    let pictures = [[a, b, a, b], [a, b, b, a]].map(|[a, b, c, d]| {
        let drawn =
            feed(&format!("split - -k 1 -o {}", path.display()), format!("{a}#{b}\n{c}#{d}\n"));
        assert_eq!(drawn.status, 0, "{}", drawn.err);
        assert!(
            drawn.err.contains(&format!("shows [1] for {a} and [2] for {b};")),
            "{}",
            drawn.err
        );
        fs::read(&path).unwrap()
    });
    assert_ne!(pictures[0], pictures[1]);
}

#[test]
fn a_lesson_groups_the_cuts_into_ways() {
    let lesson = "split 4x4 --pieces 2 --worksheet --find-all";
    let (run, pages) = print(lesson, "");
    let sizes = |run: &Run| {
        let groups = run.json()["groups"].as_array().unwrap().clone();
        Vec::from_iter(groups.iter().map(|group| group.as_array().unwrap().len()))
    };
    assert_eq!((sizes(&run), &run.json()["fixed"]), (vec![2, 4, 4, 4, 4, 4], &json!("22")));
    assert!(pages.len() == 2 && pages[0].contains("How many ways are there?"));
    assert!(pages[1].contains("There are six ways. Here are the 22 cuts"));
    assert_plain(&pages);
    assert_eq!(sizes(&print(&format!("{lesson} --convention rotation"), "").0), [2; 11]);
    assert_eq!(sizes(&print(&format!("{lesson} --fixed"), "").0), [1; 22]);
    assert_eq!(print("split 3x3 --pieces 2 --worksheet --find-all", "").0.status, 1);
    assert!(print("split 8x8 --pieces 2 --worksheet --find-all", "").0.err.contains("200 ways"));
    assert_plain(&print("split 4x4 --pieces 2 --worksheet", "").1);
}

#[test]
fn puzzles_come_in_order_of_grade_and_easy_ones_keep_their_clue() {
    let design = |grade| answer(&format!("design 6x6 --pieces 4 --difficulty {grade} --seed 1"));
    let (run, pages) = print("book -", &["hard", "easy", "medium"].map(design).concat());
    let puzzles = run.json()["puzzles"].as_array().unwrap().clone();
    let grades = Vec::from_iter(puzzles.iter().map(|it| it["difficulty"].as_str().unwrap()));
    assert_eq!(grades, ["easy", "medium", "hard"]);
    assert!(pages[0].contains("from easy to hard") && pages[3].starts_with("1 Easy"));
    let clue = puzzles[0]["clue"].as_str().unwrap();
    assert!(design("easy").contains(clue) && pages[3].matches(clue).count() == 1, "{}", pages[3]);
    assert!(pages[2].contains("Step 4"));
}

#[test]
fn the_sample_book_is_set_whole() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/../../puzzles/sample-book.txt");
    for paper in ["a4", "letter", "a5"] {
        let (run, pages) =
            print(&format!("book - --paper {paper}"), &fs::read_to_string(sample).unwrap());
        assert_eq!((run.json()["puzzles"].as_array().unwrap().len(), pages.len()), (12, 7));
        assert!(
            pages[1].contains("is a hole") && pages.concat().contains("one club and one diamond.")
        );
    }
}

#[test]
fn a_book_designs_its_own_puzzles_in_sections() {
    let command = "book --puzzles 6 --per-page 2 --paper 6x9 --author <Ann> --seed 1";
    let (run, pages) = print(command, "");
    let reply = run.json();
    let own = |key: &str| {
        Vec::from_iter(reply["puzzles"].as_array().unwrap().iter().map(|it| it[key].clone()))
    };
    assert_eq!(own("difficulty"), ["easy", "easy", "medium", "medium", "hard", "hard"]);
    let efforts = Vec::from_iter(own("effort").iter().map(|it| it.as_u64().unwrap()));
    assert!(efforts.chunks(2).all(<[u64]>::is_sorted), "{efforts:?}");
    assert!(reply["seed"] == "1" && pages[0].contains("<Ann>"));
    for heading in ["Easy puzzles 1", "Medium puzzles 3", "Hard puzzles 5"] {
        assert!(pages.iter().any(|page| page.starts_with(heading)), "{pages:?}");
    }
    let boards = String::from_iter(own("board").iter().map(|it| it.as_str().unwrap()));
    assert!(boards.contains('★') && boards.contains("grid: hexagon") && !boards.contains('P'));
}

#[test]
fn the_rules_show_only_the_layouts_that_the_puzzles_need() {
    let rules = print("book - --pieces 4", LIONS).1.swap_remove(1);
    assert!(rules.contains("Pinwheel") && !rules.contains("Two rectangles"), "{rules}");
}

#[test]
fn a_bad_option_is_refused_with_its_cure() {
    for (options, cure) in [
        ("--puzzles 9 --per-page 5", "--per-page: choose 1, 2, 4, 6 or 9"),
        ("--puzzles 9 --gutter -1", "--gutter: give from 0 to 25 millimetres"),
        ("--puzzles 9 --gutter NaN", "--gutter: give from 0 to 25 millimetres"),
        ("--puzzles 1001", "--puzzles: ask for at most 1000"),
        ("--puzzles 9 --pieces 3", "leave those out"),
        ("- --seed 1", "--seed: it is for a book that designs its own puzzles"),
    ] {
        let ended = print(&format!("book {options}"), ELL).0;
        assert_eq!((ended.status, ended.err.contains(cure)), (2, true), "{}", ended.err);
    }
}

#[test]
fn a_class_sheet_has_a_line_for_a_name() {
    for command in ["split 4x4 -k 2 --worksheet", "split 4x4 -k 2 --worksheet --find-all"] {
        let pages = print(command, "").1;
        assert!(pages[0].starts_with("Name: ___") && !pages[1].contains("Name:"), "{pages:?}");
    }
}

#[test]
fn the_cells_to_leave_empty_are_named_in_plain_words() {
    let pack =
        |options: &str, puzzle: &str| print(&format!("pack - {options} --worksheet"), puzzle).1;
    let date = pack("--leave Oct,6", "board\nOct x y 6\n\npiece domino\n##");
    assert!(date[0].contains("Squares to leave empty: Oct and 6."), "{date:?}");
    let triangles = pack("--allow-empty --grid triangle", "board\n###\n\npiece two\n##");
    assert!(triangles[0].contains("Triangles to leave empty"), "{triangles:?}");
}
