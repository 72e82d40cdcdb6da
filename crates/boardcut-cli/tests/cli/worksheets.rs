use std::fs;

use crate::support::{answer, run};

/// The pages, and whether they are of Letter paper.
fn pages(command: &str) -> (usize, bool) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sheet.pdf");
    assert_eq!(answer(&format!("{command} -o {}", path.display())), "");
    let pdf = String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
    (pdf.matches("/MediaBox").count(), pdf.contains("[0 0 612 792]"))
}

#[test]
fn the_answer_is_overleaf() {
    for command in [
        "split 4x4 --pieces 2",
        "pack 3x20 --piece-set pentominoes",
        "unlike 4x4",
        "parity 4x4",
        "dudeney 289",
    ] {
        assert_eq!(pages(&format!("{command} --worksheet")), (2, false), "{command}");
    }
    assert_eq!(pages("dudeney 289 --paper letter"), (1, true));
    assert_eq!(pages("list halves 4 --paper letter"), (1, true));
}

#[test]
fn a_worksheet_needs_a_pdf() {
    assert_eq!(run("split 4x4 --worksheet").status, 2);
    assert!(run("split 4x4 --worksheet -o sheet.svg").err.contains(".pdf"));
}
