//! Boards, puzzles and drawings from files, standard input, or a size.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use boardcut::error::{Error, ErrorKind, Result};
use boardcut::grid::{Grid, Puzzle, Sizes};
use boardcut::read::{Answers, Blank, Drawings, Form, ReadOptions, Source};
use boardcut::report::Boards;
use boardcut::sight::{Picture, Sight};
use clap::Args;

use super::overwriting::{Role, claim};
use super::values::{one_of, value};
use crate::console::Console;
use crate::exit::bad_request;
use crate::{remedies, watch};

#[derive(Args, Clone)]
#[command(next_help_heading = "Reading a board")]
pub struct BoardArgs {
    /// What a dot, zero or empty field is [default: as the picture suggests]
    #[arg(long, value_name = "MEANING",
          value_parser = one_of::<Blank>([value("hole", "No cell"), value("cell", "An unmarked cell")]))]
    blank: Option<Blank>,
    /// The symbol for an unmarked cell [default: as the picture suggests]
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true)]
    cell: Option<String>,
    /// The characters in one cell [default: as the picture suggests]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=8))]
    cell_width: Option<u8>,
    /// How the board is typed [default: the one form that fits]
    #[arg(long, value_name = "FORM", value_parser = one_of::<Form>(Form::ALL.iter().map(|form| form.name())))]
    form: Option<Form>,
    /// The shape of the cells [default: as the picture or the size suggests]
    #[arg(long, value_name = "CELL", value_parser = one_of::<Grid>(Grid::ALL.iter().map(|grid| grid.name())))]
    pub grid: Option<Grid>,
    /// First cut each square or triangle into N x N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=200))]
    subdivide: Option<u16>,
    /// Let cuts follow the squares' diagonals too
    #[arg(long)]
    diagonals: bool,
    /// Remove the central cell
    #[arg(long, alias = "remove-center")]
    remove_centre: bool,
}

pub fn name(path: &Path) -> String {
    if path == "-" { "standard input".into() } else { path.display().to_string() }
}

/// Reads one byte past `limit`, so that the library can refuse an endless file.
pub fn bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    load(path, move |reader| {
        let mut bytes = Vec::new();
        reader.take(limit as u64 + 1).read_to_end(&mut bytes).map(|_| bytes)
    })
}

fn board_bytes(path: &Path) -> Result<Vec<u8>> {
    load(path, |reader| Source::load(reader))
}

fn load(
    path: &Path,
    read: impl FnOnce(&mut dyn Read) -> io::Result<Vec<u8>> + Send + 'static,
) -> Result<Vec<u8>> {
    claim(path, Role::Input)?;
    let own = path.to_owned();
    let read = watch::wait_for(move || match own == Path::new("-") {
        true => read(&mut io::stdin()),
        false => read(&mut File::open(own)?),
    });
    let stopped = || format!("{} while reading {}", watch::why_stopped(), name(path));
    let read = read.ok_or_else(|| Error::new(ErrorKind::Stopped, stopped()))?;
    read.map_err(|error| bad_request(format!("cannot read {}: {error}", name(path))))
}

fn size(path: &Path, options: &ReadOptions) -> Result<Option<Source>> {
    let size = path.to_str().filter(|_| !path.exists()).map(|it| Source::size(it, options));
    size.unwrap_or(Ok(None)).map_err(|error| error.about(name(path)))
}

fn read(path: &Path, options: &ReadOptions) -> Result<Source> {
    let Some(source) = size(path, options)? else {
        let source = Source::read(&board_bytes(path)?, options);
        return source.map_err(|error| error.about(name(path)));
    };
    Ok(source)
}

impl BoardArgs {
    pub fn options(&self) -> ReadOptions {
        let options = self.blank.into_iter().fold(ReadOptions::new(), ReadOptions::blank);
        let options = self.cell.iter().fold(options, ReadOptions::cell);
        let options =
            self.cell_width.map(usize::from).into_iter().fold(options, ReadOptions::cell_width);
        let options = self.form.into_iter().fold(options, ReadOptions::form);
        self.grid.into_iter().fold(options, ReadOptions::grid)
    }

    pub fn board(&self, path: &Path, console: &mut Console) -> Result<Source> {
        self.source(path, &self.options(), console)
    }

    /// A board to be shown, whose notes need not show it. `on_sight` gets any picture and what was
    /// seen in it, even if that is in doubt.
    pub fn shown(
        &self,
        path: &Path,
        console: &mut Console,
        on_sight: impl FnOnce(&Picture, &Sight, &mut Console) -> Result<()>,
    ) -> Result<Source> {
        let options = self.options();
        if let Some(source) = size(path, &options)? {
            return self.finish(source, path, console);
        }
        let (bytes, about) = (board_bytes(path)?, |it: Error| it.about(name(path)));
        let source = if Picture::is_in(&bytes) {
            let picture = Picture::decode(&bytes).map_err(about)?;
            let sight = options.viewing().and_then(|it| Sight::of(&picture, &it)).map_err(about)?;
            on_sight(&picture, &sight, console)?;
            Source::seen(&sight)
        } else {
            Source::read(&bytes, &options)
        };
        self.finish(source.map_err(about)?.without_echo(), path, console)
    }

    /// A player's notes. Their letters are no marks, so nothing is said of how they were read.
    pub fn notes(&self, path: &Path) -> Result<Source> {
        self.reshape(read(path, &self.options())?).map_err(|error| error.about(name(path)))
    }

    /// A size such as `8x8` is a full rectangle, unless a file has that name.
    pub fn source(
        &self,
        path: &Path,
        options: &ReadOptions,
        console: &mut Console,
    ) -> Result<Source> {
        self.finish(read(path, options)?, path, console)
    }

    /// The board and the target of a rearrangement. Only the board loses its centre.
    pub fn pair(&self, [board, target]: [&Path; 2], console: &mut Console) -> Result<[Source; 2]> {
        if board == "-" && target == "-" {
            return Err(bad_request(
                "the board and the target cannot both be standard input; put one in a file",
            ));
        }
        let own = read(board, &self.options().parts(true))?;
        let own = self.finish(own, board, console)?;
        let target = self.target(target, Some(&own), console)?;
        Ok([own, target])
    }

    pub fn target(
        &self,
        path: &Path,
        board: Option<&Source>,
        console: &mut Console,
    ) -> Result<Source> {
        let options = self.options().parts(true);
        // The diagonals have changed the grid of the board, and will change that of the target.
        let board = board.filter(|_| !self.diagonals);
        let options = &board.iter().fold(options, |it, own| it.for_target_of(own.puzzle.board()));
        let whole = BoardArgs { remove_centre: false, ..self.clone() };
        whole.finish(read(path, options)?.as_target(), path, console)
    }

    /// Says how a file was read, and changes its board as the flags ask.
    fn finish(&self, source: Source, path: &Path, console: &mut Console) -> Result<Source> {
        source
            .notes
            .iter()
            .try_for_each(|note| console.notice(&note.worded(remedies::as_flags)))?;
        Ok(self.reshape(source).map_err(|error| error.about(name(path)))?.named(name(path)))
    }

    /// What `count` or `list` is asked of. A size is a size here, even if a file has that name.
    pub fn boards(&self, path: &Path, console: &mut Console) -> Result<Boards> {
        let is_reshaped = self.subdivide.is_some() || self.diagonals;
        let sizes = path.to_str().filter(|_| !is_reshaped && path != "-").map(str::parse::<Sizes>);
        let text = name(path);
        let has_extension = path
            .extension()
            .is_some_and(|it| it.to_string_lossy().starts_with(char::is_alphabetic));
        let is_like_size =
            !text.starts_with(char::is_alphabetic) && !text.contains('/') || text.contains(':');
        match sizes {
            Some(Ok(sizes)) => Ok(sizes.into()),
            Some(Err(error)) if !path.exists() && !has_extension => Err(match is_like_size {
                true => error.about(text),
                false => bad_request(format!("there is no such file, and {error}")).about(text),
            }),
            _ => self.board(path, console)?.shape().map(Boards::from),
        }
    }

    /// The arguments that ask for the same reading again.
    pub fn arguments(&self) -> Vec<String> {
        let values = [
            ("blank", self.blank.map(|it| it.to_string())),
            ("cell", self.cell.clone()),
            ("cell-width", self.cell_width.map(|it| it.to_string())),
            ("form", self.form.map(|it| it.to_string())),
            ("grid", self.grid.map(|it| it.to_string())),
            ("subdivide", self.subdivide.map(|it| it.to_string())),
        ];
        let values =
            values.into_iter().filter_map(|(name, value)| Some(format!("--{name}={}", value?)));
        let flags = [("--diagonals", self.diagonals), ("--remove-centre", self.remove_centre)];
        values.chain(flags.into_iter().filter(|it| it.1).map(|it| it.0.into())).collect()
    }

    /// Every puzzle of a file, with its name. A header shows that the board was written with care,
    /// so only doubts about it are told.
    pub fn puzzles(&self, path: &Path, console: &mut Console) -> Result<Vec<(String, Source)>> {
        let all = match size(path, &self.options())? {
            Some(source) => vec![(name(path), source)],
            None => Source::read_all(&name(path), &board_bytes(path)?, &self.options())?,
        };
        let finish = |(name, source): (String, Source)| {
            for note in source.notes.iter().skip(usize::from(source.header.is_some())) {
                console.notice(&format!("{name}: {}", note.worded(remedies::as_flags)))?;
            }
            let source = self.reshape(source).map_err(|error| error.about(&name))?;
            Ok((name, source))
        };
        all.into_iter().map(finish).collect()
    }

    pub fn answers(&self, path: &Path, board: Option<&Path>) -> Result<Answers> {
        if path == "-" && board == Some(path) {
            return Err(bad_request(
                "the board and the drawing cannot both be standard input; put one in a file",
            ));
        }
        let answers = Answers::new(name(path), bytes(path, Drawings::MAX_BYTES)?)?;
        Ok(self.grid.into_iter().fold(answers, Answers::grid))
    }

    fn reshape(&self, mut source: Source) -> Result<Source> {
        if self.remove_centre {
            source.puzzle = source.puzzle.without_centre()?;
        }
        if let Some(n) = self.subdivide {
            source.puzzle = Puzzle::new(source.board()?.subdivided(n)?);
        }
        if self.diagonals {
            source.puzzle = Puzzle::new(source.board()?.with_diagonals()?);
        }
        Ok(source)
    }
}
