//! Sets lines of text as glyphs. The built-in font comes first, so that a picture is the same on
//! every machine; the system's are read only for a character that it lacks.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use rustybuzz::{Direction, Face, UnicodeBuffer, ttf_parser};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_segmentation::UnicodeSegmentation;

use crate::draw::page::{Anchor, Text, printable};

const KEPT_LINES: usize = 1000;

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

#[derive(Clone)]
pub struct Fonts {
    pub all: Vec<Font>,
    system: Option<fontdb::Database>,
    choices: FxHashMap<char, usize>,
    /// Marks and the names of pieces come again and again.
    lines: FxHashMap<String, Arc<Line>>,
}

impl Font {
    pub fn face(&self) -> ttf_parser::Face<'_> {
        ttf_parser::Face::parse(&self.data, self.index).expect("it was parsed when it was chosen")
    }
}

/// Whether a font has an outline for a character. One that is all bitmaps has none.
fn draws(data: &[u8], index: u32, letter: char) -> bool {
    let Ok(face) = ttf_parser::Face::parse(data, index) else { return false };
    let has_outlines = face.tables().glyf.is_some() || face.tables().cff.is_some();
    let is_drawn = |glyph| letter.is_whitespace() || face.glyph_bounding_box(glyph).is_some();
    has_outlines && face.glyph_index(letter).is_some_and(is_drawn)
}

impl Fonts {
    pub fn new() -> Self {
        let all = vec![Font { data: dejavu::sans::regular().into(), index: 0 }];
        Fonts { all, system: None, choices: FxHashMap::default(), lines: FxHashMap::default() }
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
        let share = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let (size, y) = (text.size as f32, text.at.1 as f32);
        let x = text.at.0 as f32 - share * line.width * size;
        (line, move |glyph: &Glyph| (x + glyph.offset.0 * size, y - glyph.offset.1 * size))
    }

    /// Cuts it into runs of one direction and one font.
    fn line(&mut self, words: &str) -> Line {
        let mut line = Line::default();
        if words.is_empty() {
            return line;
        }
        let (levels, runs) =
            ParagraphBidiInfo::new(words, Some(Level::ltr())).visual_runs(0..words.len());
        for run in runs {
            let (is_rtl, words) = (levels[run.start].is_rtl(), &words[run]);
            let mut parts: Vec<(usize, Range<usize>)> = Vec::new();
            for (start, grapheme) in words.grapheme_indices(true) {
                let font = grapheme.chars().next().map_or(0, |letter| self.choose(letter));
                match parts.last_mut() {
                    Some((last, range)) if *last == font => range.end += grapheme.len(),
                    _ => parts.push((font, start..start + grapheme.len())),
                }
            }
            if is_rtl {
                parts.reverse();
            }
            parts
                .into_iter()
                .for_each(|(font, range)| self.shape(&words[range], font, is_rtl, &mut line));
        }
        line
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
                letters: letters.into(),
            });
            line.width += ems(position.x_advance);
        }
    }

    /// The first font that draws a character; or else the built-in one, which draws a box.
    fn choose(&mut self, letter: char) -> usize {
        *self.choices.entry(letter).or_insert_with(|| {
            let known = self.all.iter().position(|font| draws(&font.data, font.index, letter));
            known.unwrap_or_else(|| {
                let system = self.system.get_or_insert_with(|| {
                    let mut system = fontdb::Database::new();
                    system.load_system_fonts();
                    system
                });
                let is_plain = |face: &&fontdb::FaceInfo| {
                    face.style == fontdb::Style::Normal && face.weight == fontdb::Weight::NORMAL
                };
                let load = |data: &[u8], index| {
                    draws(data, index, letter).then(|| Font { data: data.to_vec().into(), index })
                };
                let mut faces = system.faces().filter(is_plain).chain(system.faces());
                faces.find_map(|face| system.with_face_data(face.id, load)?).map_or(0, |font| {
                    self.all.push(font);
                    self.all.len() - 1
                })
            })
        })
    }
}
