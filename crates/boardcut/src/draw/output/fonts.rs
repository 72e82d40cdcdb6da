//! Sets lines of text as glyphs. The built-in font comes first, so that a picture is the same on
//! every machine; the system's are read only for a character that it lacks. One that they
//! all lack is set as a number in brackets, the same throughout a file, so that no two look alike.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use rustybuzz::{Direction, Face, UnicodeBuffer, ttf_parser};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use crate::draw::page::{LETTER_WIDTH, Text, printable};
use crate::search::Control;
use crate::words::{counted, listed};

const KEPT_LINES: usize = 1000;
/// The most missing characters that a warning names.
const NAMED: usize = 6;

#[derive(Clone)]
pub struct Font {
    pub data: Cow<'static, [u8]>,
    /// Its place in a file of several.
    pub index: u32,
}

pub struct Glyph {
    pub font: usize,
    pub id: u16,
    /// In ems from the start of the line, with y upwards.
    pub offset: (f32, f32),
    /// Its size, as a share of that of the line.
    pub scale: f32,
    /// The characters that it stands for, which only the first glyph of a cluster does.
    #[cfg_attr(not(feature = "pdf"), expect(dead_code))]
    pub letters: String,
}

/// Glyphs from left to right.
#[derive(Default)]
pub struct Line {
    pub glyphs: Vec<Glyph>,
    width: f32,
}

/// How a character is drawn.
#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Font(usize),
    /// As this number. No mark can hold brackets, so it looks like no other.
    StandIn(usize),
}

#[derive(Clone)]
pub struct Fonts {
    pub all: Vec<Font>,
    system: Option<fontdb::Database>,
    choices: FxHashMap<String, Choice>,
    /// The characters that no font has, in the order of their numbers.
    missing: Vec<String>,
    /// Marks and the names of pieces come again and again.
    lines: FxHashMap<String, Arc<Line>>,
}

impl Font {
    pub fn face(&self) -> ttf_parser::Face<'_> {
        ttf_parser::Face::parse(&self.data, self.index).expect("it was parsed when it was chosen")
    }
}

/// Whether a font has an outline for each part of a character. One that is all bitmaps has none.
fn draws(data: &[u8], index: u32, character: &str) -> bool {
    let Ok(face) = ttf_parser::Face::parse(data, index) else { return false };
    let has_outlines = face.tables().glyf.is_some() || face.tables().cff.is_some();
    let is_drawn = |part: char| {
        let has_ink = |glyph| part.is_whitespace() || face.glyph_bounding_box(glyph).is_some();
        let is_unseen = matches!(part, '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
        is_unseen || face.glyph_index(part).is_some_and(has_ink)
    };
    has_outlines && character.chars().all(is_drawn)
}

impl Fonts {
    pub fn new() -> Self {
        let all = vec![Font { data: dejavu::sans::regular().into(), index: 0 }];
        let (choices, lines) = Default::default();
        Fonts { all, system: None, choices, missing: Vec::new(), lines }
    }

    /// The glyphs of a text, and where each lies.
    pub fn set(&mut self, text: &Text) -> (Arc<Line>, impl Fn(&Glyph) -> (f32, f32) + use<>) {
        let line = self.lines.get(&text.words).cloned().unwrap_or_else(|| {
            let line = Arc::new(self.line(&printable(&text.words)));
            // Captions are mostly all different.
            if self.lines.len() == KEPT_LINES {
                self.lines.clear();
            }
            self.lines.insert(text.words.clone(), Arc::clone(&line));
            line
        });
        let (size, y) = (text.size as f32, text.at.1 as f32);
        let x = text.at.0 as f32 - text.anchor.share() as f32 * line.width * size;
        (line, move |glyph: &Glyph| (x + glyph.offset.0 * size, y - glyph.offset.1 * size))
    }

    /// Tells the caller which characters have been set as numbers, if any have.
    pub fn warn_of_missing(&self, control: &Control) {
        let named = self.missing.iter().zip(1..=NAMED);
        let mut all = Vec::from_iter(named.map(|(it, number)| format!("[{number}] for {it}")));
        let others = self.missing.len() - all.len();
        all.extend(
            (others > 0).then(|| format!("numbers for {}", counted(others, "other character"))),
        );
        if !all.is_empty() {
            (control.warn)(&format!(
                "No font on this computer has some of the characters, so the file shows {}; use other characters, or install a font that has them. Fonts of coloured emoji cannot be used.",
                listed(&all)
            ));
        }
    }

    /// Cuts it into runs of one direction and one font.
    fn line(&mut self, words: &str) -> Line {
        let mut line = Line::default();
        if words.is_empty() {
            return line;
        }
        let (levels, runs) =
            ParagraphBidiInfo::new(words, Some(Level::ltr())).visual_runs(0..words.len());
        let whole = words;
        for run in runs {
            let (is_rtl, words) = (levels[run.start].is_rtl(), &words[run]);
            let mut parts: Vec<(Choice, Range<usize>)> = Vec::new();
            for (start, grapheme) in words.grapheme_indices(true) {
                let choice = self.choose(grapheme);
                match parts.last_mut() {
                    Some((last @ Choice::Font(_), range)) if *last == choice => {
                        range.end += grapheme.len()
                    }
                    _ => parts.push((choice, start..start + grapheme.len())),
                }
            }
            if is_rtl {
                parts.reverse();
            }
            for (choice, range) in parts {
                let part = &words[range];
                match choice {
                    Choice::Font(font) => self.shape(part, font, is_rtl, &mut line),
                    Choice::StandIn(number) => {
                        self.stand_in(part, number, part == whole, &mut line)
                    }
                }
            }
        }
        line
    }

    /// In the room that the character would have had. One on its own has that of a wide one.
    fn stand_in(&self, character: &str, number: usize, is_alone: bool, line: &mut Line) {
        let mut own = Line::default();
        self.shape(&format!("[{number}]"), 0, false, &mut own);
        let room = LETTER_WIDTH as f32 * if is_alone { 2.0 } else { character.width() as f32 };
        let (scale, mut letters) = ((0.9 * room / own.width).min(1.0), String::from(character));
        for glyph in own.glyphs {
            // It shrinks towards the middle of a capital.
            let offset = (line.width + scale * glyph.offset.0, 0.36 * (1.0 - scale));
            line.glyphs.push(Glyph {
                offset,
                scale,
                letters: std::mem::take(&mut letters),
                ..glyph
            });
        }
        line.width += scale * own.width;
    }

    fn shape(&self, words: &str, font: usize, is_rtl: bool, line: &mut Line) {
        let (face, mut buffer) = (Face::from_face(self.all[font].face()), UnicodeBuffer::new());
        buffer.push_str(words);
        buffer.set_direction(if is_rtl { Direction::RightToLeft } else { Direction::LeftToRight });
        let shaped = rustybuzz::shape(&face, &[], buffer);
        let ems = |units: i32| units as f32 / face.units_per_em() as f32;
        let mut starts = Vec::from_iter(shaped.glyph_infos().iter().map(|it| it.cluster as usize));
        starts.sort_unstable();
        let mut last = None;
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let start = info.cluster as usize;
            let end =
                starts.get(starts.partition_point(|&it| it <= start)).map_or(words.len(), |&it| it);
            let letters = if last.replace(start) == Some(start) { "" } else { &words[start..end] };
            let offset = (line.width + ems(position.x_offset), ems(position.y_offset));
            line.glyphs.push(Glyph {
                font,
                id: info.glyph_id as u16,
                offset,
                scale: 1.0,
                letters: letters.into(),
            });
            line.width += ems(position.x_advance);
        }
    }

    fn choose(&mut self, character: &str) -> Choice {
        if let Some(&choice) = self.choices.get(character) {
            return choice;
        }
        let font = if character.width() == 0 { Some(0) } else { self.find(character) };
        self.missing.extend(font.is_none().then(|| character.into()));
        let choice = font.map_or(Choice::StandIn(self.missing.len()), Choice::Font);
        self.choices.insert(character.into(), choice);
        choice
    }

    /// The first font that draws a character.
    fn find(&mut self, character: &str) -> Option<usize> {
        let known = self.all.iter().position(|font| draws(&font.data, font.index, character));
        known.or_else(|| {
            let system = self.system.get_or_insert_with(|| {
                let mut system = fontdb::Database::new();
                system.load_system_fonts();
                system
            });
            let is_plain = |face: &&fontdb::FaceInfo| {
                face.style == fontdb::Style::Normal && face.weight == fontdb::Weight::NORMAL
            };
            let load = |data: &[u8], index| {
                draws(data, index, character).then(|| Font { data: data.to_vec().into(), index })
            };
            let mut faces = system.faces().filter(is_plain).chain(system.faces());
            self.all.push(faces.find_map(|face| system.with_face_data(face.id, load)?)?);
            Some(self.all.len() - 1)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_that_no_font_has_are_numbered_alike_in_marks_and_in_sentences() {
        let mut fonts = Fonts { system: Some(fontdb::Database::new()), ..Fonts::new() };
        let mut glyphs = |words| Vec::from_iter(fonts.line(words).glyphs.iter().map(|it| it.id));
        // The built-in font has the hand, but not the tones of skin.
        for (words, shown) in [
            ("🦁", "[1]"),
            ("👑", "[2]"),
            ("one 👑 and one 🦁", "one [2] and one [1]"),
            ("✌🏻✌🏿", "[3][4]"),
            ("獅獅子", "[5][5][6]"),
        ] {
            assert_eq!(glyphs(words), glyphs(shown), "{words}");
        }
        assert_eq!([glyphs("✌").len(), glyphs("q\u{301}").len()], [1, 2]);
    }
}
