//! No text makes `check` or `draw` panic.
#![no_main]

use boardcut::draw::{Figure, Style};
use boardcut::read::{Answers, read_drawings, read_lights};
use boardcut::report::{self, CheckRequest};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let _ = read_lights(text);
    let Ok(answers) = Answers::new("", text) else { return };
    let _ = report::check(&answers, None, &CheckRequest::default(), &mut ());
    for drawing in read_drawings(text).map(|it| it.all).unwrap_or_default() {
        Figure::from(drawing.dissection).text(Style::Walls, false);
    }
});
