//! No text makes `check` or `draw` panic.
#![no_main]

use boardcut::draw::{Figure, Style};
use boardcut::read::{Answers, read_lights};
use boardcut::report;

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let _ = read_lights(text);
    let Ok(answers) = Answers::new("", text) else { return };
    let _ = report::check(&answers, None, answers.header().unwrap_or_default(), &mut ());
    for drawing in answers.drawings().unwrap_or_default() {
        Figure::from(drawing.dissection).text(Style::Walls, false);
    }
});
