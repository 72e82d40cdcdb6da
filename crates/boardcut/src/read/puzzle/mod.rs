//! What the sections of a packing puzzle mean.

mod legend;
mod sections;
mod stock;

use super::board::{self, Candidate, Parsed, Role};
use super::choice;
use super::forms::check_area;
use super::options::ReadOptions;
use super::symbols::quoted;
use super::text::{self, Directives, SEPARATORS};
use crate::error::Result;
use crate::grid::{Board, Gap, Grid, Piece, Problem, Puzzle};
use crate::words::counted;
use legend::Legend;
use sections::{Heading, Outline, Section};

/// Unless it is for packing, a text with no pieces is a board, even if its title starts with the
/// word of a heading.
pub fn read(text: &str, options: &ReadOptions) -> Result<Parsed> {
    let is_bare = |outline: &Outline| {
        matches!(outline.sections[..], [Section { heading: Heading::Board(_), .. }])
    };
    let says_packing = || {
        Directives::of(text, false)
            .is_ok_and(|it| it.header.is_some_and(|it| it.problem == Problem::Packing))
    };
    let as_puzzle = match Outline::new(text) {
        Ok(None) => return board::read(text, options),
        Ok(Some(outline)) if is_bare(&outline) && !options.is_packing && !says_packing() => {
            return board::read(text, options);
        }
        Ok(Some(outline)) => read_sections(text, outline, options),
        Err(error) => Err(error),
    };
    as_puzzle.or_else(|error| match options.is_packing || sections::has_several(text) {
        true => Err(error),
        false => board::read(text, options).map_err(|_| error),
    })
}

fn read_sections(text: &str, outline: Outline, options: &ReadOptions) -> Result<Parsed> {
    let Outline { title, mut notes, sections } = outline;
    let mut boards = sections.iter().filter(|section| matches!(section.heading, Heading::Board(_)));
    let Some(first) = boards.next() else {
        return Err(sections[0].start.error(
            "the puzzle has no board; add a line 'board' with its picture below, or 'board 6x10'",
        ));
    };
    if let Some(second) = boards.next() {
        return Err(second.start.error("a second board starts here; a puzzle has only one"));
    }
    if let Some(line) = board::cuts::lines(text).next() {
        return Err(line.error("a packing cannot keep given cuts; take this line out"));
    }
    let directives = Directives::of(text, false)?;
    let mut options = board::told(options, directives).packing(true);
    options.grid = options.grid.or(sections.iter().find_map(|section| match section.heading {
        Heading::Set(set, _) => Some(set.grid()).filter(|&grid| grid != Grid::Square),
        _ => None,
    }));
    let on_picture =
        |it: &Candidate| assemble(&sections, first, it.board.clone(), &Legend::of(it, &options));
    let puzzle = if let Heading::Board(Some(size)) = first.heading {
        let board = Board::of(size, options.grid).map_err(|error| first.start.locate(error))?;
        let legend = Legend::plain(board.grid(), &options);
        assemble(&sections, first, board, &legend)?
    } else {
        let read = |options: &ReadOptions| {
            let all = board::candidates(first.picture()?, options, directives.header.is_some())?;
            // The pieces settle what the picture leaves open, if they have the area of just one reading.
            Ok(choice::choose(all).or_else(|mut rivals| {
                let fits =
                    |it: &Candidate| on_picture(it).is_ok_and(|it| stock::has_room(&it, &[]));
                match Vec::from_iter((0..rivals.len()).filter(|&place| fits(&rivals[place])))[..] {
                    [place] => Ok(rivals.swap_remove(place)),
                    _ => Err(rivals),
                }
            }))
        };
        let chosen = choice::settle(first.start.line, &options, Candidate::settings, read)?;
        check_area(chosen.board.area(), first.lines[0])?;
        // A row of empty fields ends a section, so it cannot be a row of cells too.
        let below = text::lines(text).nth(first.lines[first.lines.len() - 1].line);
        if let Some(line) = below.filter(|it| {
            it.text.contains(SEPARATORS) && it.text.trim().trim_matches(SEPARATORS).is_empty()
        }) && chosen.key.symbols(&chosen.table, Role::Cell).any(str::is_empty)
        {
            return Err(line.error("this line may be a row of cells, or the end of the board; type '#' in each open cell"));
        }
        notes.extend(chosen.caution());
        on_picture(&chosen)?
    };
    let is_placed_by_hand =
        sections.iter().any(|section| matches!(section.heading, Heading::Placed));
    notes.extend(
        (!puzzle.placed.is_empty() && !is_placed_by_hand).then(|| Puzzle::LAID_ALREADY.into()),
    );
    let is_coloured = |shape: &Board| !shape.labels.is_empty();
    if !is_coloured(&puzzle.board) && puzzle.pieces.iter().any(|piece| is_coloured(&piece.shape)) {
        notes.push("The board has no colours, so those of the pieces match anywhere; to make them count, type the board in the same letters.".into());
    }
    let (summary, title) = (summary(&puzzle), title.map(String::from));
    let header = directives.header.map(|header| (header, directives.header_line));
    Ok(Parsed { puzzle, title, summary, notes, header, guess: None })
}

/// `own` is the board's section.
fn assemble(sections: &[Section], own: &Section, board: Board, legend: &Legend) -> Result<Puzzle> {
    let mut puzzle = Puzzle::new(board);
    for section in sections {
        if let Heading::Empty(copies) = section.heading {
            let zone = (!section.lines.is_empty()).then(|| legend.zone(section, &puzzle.board));
            let gap = Gap { copies, zone: zone.transpose()? };
            puzzle.add_gap(gap).map_err(|error| section.start.locate(error))?;
        }
    }
    add_pieces(sections, legend, &mut puzzle)?;
    puzzle.place_labels().map_err(|error| own.start.locate(error))?;
    for section in sections.iter().filter(|section| matches!(section.heading, Heading::Placed)) {
        legend.place(section, &mut puzzle)?;
    }
    Ok(puzzle)
}

fn add_pieces(sections: &[Section], legend: &Legend, puzzle: &mut Puzzle) -> Result<()> {
    let (mut named, mut unnamed) = (Vec::new(), Vec::new());
    for section in sections {
        let locate = |error| section.start.locate(error);
        match section.heading {
            Heading::Set(set, copies) => puzzle.add_set(set, copies).map_err(locate)?,
            Heading::Piece(name, copies) if section.lines.is_empty() => named.push((name, copies)),
            Heading::Piece(name, copies) => {
                puzzle.add(legend.piece(section, name.text, copies)?).map_err(locate)?;
            }
            Heading::Pieces(ref names, copies) if names.is_empty() => {
                unnamed.extend(legend.pieces(section)?.into_iter().map(|it| (it, copies, section)));
            }
            Heading::Pieces(ref names, copies) => {
                for &name in names {
                    match name.text.parse() {
                        Ok(set) => puzzle.add_set(set, copies).map_err(locate)?,
                        Err(_) => named.push((name, copies)),
                    }
                }
            }
            _ => {}
        }
    }
    for ((letter, shape), copies, section) in unnamed {
        let spare = ('A'..='Z').map(String::from).chain((1..).map(|number| format!("P{number}")));
        let is_free = |name: &String| {
            puzzle.pieces.iter().all(|it| it.name != *name)
                && named.iter().all(|it| it.0.text != name)
        };
        let name = letter.into_iter().chain(spare).find(is_free).unwrap_or_default();
        let piece = Piece { name, shape, copies, is_one_sided: false };
        puzzle.add(piece).map_err(|error| section.start.locate(error))?;
    }
    named.truncate(Puzzle::MAX_PIECES + 1);
    let pieces = stock::named(&named, puzzle)?;
    pieces
        .into_iter()
        .zip(named)
        .try_for_each(|(piece, (name, _))| puzzle.add(piece).map_err(|error| name.locate(error)))
}

fn summary(Puzzle { board, pieces, placed, .. }: &Puzzle) -> String {
    let mut parts = vec![board::extent(board)];
    let colours: Vec<String> = board.labels.iter().take(8).map(|label| quoted(label)).collect();
    parts.extend((!colours.is_empty()).then(|| format!("colours: {}", colours.join(", "))));
    parts.extend((!pieces.is_empty()).then(|| counted(pieces.len(), "named piece")));
    parts.extend((!placed.is_empty()).then(|| format!("{} placed in advance", placed.len())));
    parts.join("; ")
}
