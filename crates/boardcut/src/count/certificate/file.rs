//! The format of a certificate.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::proof::{Certificate, Proof};
use crate::count::family::Family;
use crate::count::{Method, Shape};
use crate::error::{Error, Remedy, Result};
use crate::grid::{Convention, Grid, Outline, Size, Squares};

/// Format 1 knows a board by its size alone. A file keeps to that if it can, so that older releases read it.
const FORMAT: u32 = 2;

const ARGUMENT: &str = "Each sweep counts the cuts of one board. A cut is determined by its place on \
    the rim and a colouring of one sector that has no chequered 2x2 block, and counting those gives \
    2^bound_bits. All primes but the last multiply to more than that, so by the Chinese remainder \
    theorem their residues determine paths. The last prime is a check. Burnside's lemma gives the counts.";

const OTHER_BOARDS: &str = " On any board but a rectangle of squares, 2^bound_bits counts instead the sets of edges that \
    have one edge to the rim, and none or two at most points and an even number at the rest.";

/// Some counts of one family, with their residues. It displays as the JSON of its file, and
/// [`verify`](crate::report::verify) checks it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct CertificateFile {
    #[serde(rename = "boardcut_certificate")]
    format: u32,
    /// The release that wrote it.
    version: String,
    pub(super) family: String,
    pub(super) method: String,
    why_the_primes_suffice: String,
    pub(crate) results: Vec<Claim>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    pub rows: usize,
    pub columns: usize,
    /// With `board`, unless the size says all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    /// The lines of its picture, with `#` for a cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
    pub convention: String,
    pub count: String,
    pub distinct: String,
    pub fixed: String,
    /// Of even quarters, the distinct pinwheels, which are a sequence of their own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pinwheels: Option<String>,
    pub sweeps: Vec<Evidence>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Evidence {
    pub family: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub outline: Option<Outline>,
    pub rows: usize,
    pub columns: usize,
    route: String,
    pub paths: String,
    pub bound_bits: f64,
    pub primes: Vec<u32>,
    pub residues: Vec<u32>,
}

/// A board's size if it has one, or else the rows and columns of its picture.
#[derive(Clone, Copy, PartialEq)]
pub struct Extent {
    pub outline: Option<Outline>,
    pub rows: usize,
    pub columns: usize,
}

impl Extent {
    pub fn of(shape: &Shape) -> Self {
        let size = shape.size();
        let picture = shape.cells().map(|cells| (cells.rows, cells.columns));
        let (rows, columns) =
            size.map(|it| (it.rows(), it.columns())).or(picture).unwrap_or_default();
        Extent { outline: size.and_then(Size::other_outline), rows, columns }
    }

    fn size(self) -> Result<Size> {
        Size::of(self.outline.unwrap_or(Outline::Rectangle), self.rows, self.columns)
    }
}

/// As it is claimed, whether or not there is such a size.
impl fmt::Display for Extent {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match (self.size(), self.outline) {
            (Ok(size), _) => size.fmt(formatter),
            (_, Some(outline)) => write!(formatter, "{outline}:{}x{}", self.rows, self.columns),
            (_, None) => write!(formatter, "{}x{}", self.rows, self.columns),
        }
    }
}

impl Claim {
    pub fn extent(&self) -> Extent {
        Extent { outline: self.outline, rows: self.rows, columns: self.columns }
    }

    pub fn shape(&self) -> Result<Shape> {
        let (lines, grid) = match (&self.board, self.grid) {
            (None, None) => return Ok(self.extent().size()?.into()),
            (Some(lines), Some(grid)) => (lines, grid),
            _ => {
                return Err(Error::invalid(
                    "it has one of board and grid; it needs both or neither",
                ));
            }
        };
        let named = self.extent().size().and_then(|size| Shape::on_grid(size, Some(grid)));
        if let Some(shape) = named.ok().filter(|it| lines_of(it).as_ref() == Some(lines)) {
            return Ok(shape);
        }
        let places = (0..)
            .zip(lines)
            .flat_map(|(r, line)| (0..).zip(line.chars()).map(move |(c, it)| ((r, c), it)));
        if let Some(((row, _), symbol)) = places.clone().find(|it| !"#. ".contains(it.1)) {
            return Err(Error::invalid(format!(
                "row {} of its board has {symbol:?}; only '#' and '.' belong there",
                row + 1
            )));
        }
        let cells = places.filter(|&(_, symbol)| symbol == '#').map(|(cell, _)| (cell, ()));
        let shape = Shape::of_cells(Squares::from_cells(grid, cells)?);
        if Extent::of(&shape) != self.extent() {
            return Err(Error::invalid(format!("its board is not of the size {}", self.extent())));
        }
        Ok(shape)
    }

    /// What it is called, whether or not there is such a board.
    pub fn name(&self) -> String {
        self.shape().map_or_else(|_| self.extent().to_string(), |shape| shape.to_string())
    }

    /// As [`Shape::key`].
    #[cfg(feature = "files")]
    pub fn key(&self) -> String {
        self.shape().map_or_else(|_| self.extent().to_string(), |shape| shape.key())
    }
}

fn lines_of(shape: &Shape) -> Option<Vec<String>> {
    Some(shape.picture()?.lines().map(String::from).collect())
}

impl Evidence {
    pub fn extent(&self) -> Extent {
        Extent { outline: self.outline, rows: self.rows, columns: self.columns }
    }
}

impl CertificateFile {
    /// The longest file that [`CertificateFile::parse`] takes.
    pub const MAX_BYTES: usize = 1 << 30;

    /// One with no counts yet.
    pub fn new(family: Family, method: Method) -> Self {
        CertificateFile {
            format: 1,
            version: env!("CARGO_PKG_VERSION").into(),
            family: family.to_string(),
            method: method.to_string(),
            why_the_primes_suffice: ARGUMENT.into(),
            results: Vec::new(),
        }
    }

    /// Adds the count of one board.
    pub fn add(
        &mut self,
        board: impl Into<Shape>,
        convention: Convention,
        certificate: &Certificate,
    ) {
        let (shape, counts) = (board.into(), certificate.counts());
        let evidence = |(place, proof): (usize, &Proof)| {
            let Extent { outline, rows, columns } = Extent::of(&proof.shape);
            Evidence {
                family: proof.family.to_string(),
                outline,
                rows,
                columns,
                route: counts
                    .sweeps()
                    .get(place)
                    .map(|it| it.description.clone())
                    .unwrap_or_default(),
                paths: proof.paths.to_string(),
                bound_bits: (proof.bound_bits * 1000.0).ceil() / 1000.0,
                primes: proof.residues.iter().map(|&(prime, _)| prime).collect(),
                residues: proof.residues.iter().map(|&(_, residue)| residue).collect(),
            }
        };
        let Extent { outline, rows, columns } = Extent::of(&shape);
        self.append([Claim {
            outline,
            rows,
            columns,
            grid: shape.cells().map(|cells| cells.grid),
            board: lines_of(&shape),
            convention: convention.to_string(),
            count: counts.by(convention).to_string(),
            distinct: counts.distinct().to_string(),
            fixed: counts.fixed().to_string(),
            pinwheels: counts.kinds().map(|(pinwheels, _)| pinwheels.distinct().to_string()),
            sweeps: certificate.proofs().iter().enumerate().map(evidence).collect(),
        }]);
    }

    pub(super) fn append(&mut self, claims: impl IntoIterator<Item = Claim>) {
        for claim in claims {
            let is_rectangle = claim.outline.is_none() && claim.board.is_none();
            if !is_rectangle && !self.why_the_primes_suffice.ends_with(OTHER_BOARDS) {
                self.why_the_primes_suffice += OTHER_BOARDS;
            }
            if claim.board.is_some() {
                self.format = FORMAT;
            }
            self.results.push(claim);
        }
    }

    /// # Errors
    /// If it is no certificate, holds no count, or is in a later format.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let file = CertificateFile::decode(bytes)?;
        file.family()?;
        if file.results.is_empty() {
            return Err(Error::invalid(Remedy::Recertify.after("it holds no result; ")));
        }
        Ok(file)
    }

    /// Whatever it claims.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self> {
        /// Later formats may differ in all else.
        #[derive(Deserialize)]
        struct Heading {
            boardcut_certificate: u32,
        }
        if bytes.len() > CertificateFile::MAX_BYTES {
            return Err(Error::invalid("it is over 1 GiB; certify fewer boards at once"));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let refuse = |error| {
            let fault = format!("this is not a whole certificate: {error}; ");
            Error::invalid(Remedy::GiveCertificate.after(fault))
        };
        let format = serde_json::from_str::<Heading>(&text).map_err(refuse)?.boardcut_certificate;
        if !(1..=FORMAT).contains(&format) {
            return Err(Error::invalid(format!(
                "it is in format {format}, and this release knows none past {FORMAT}; use a newer boardcut"
            )));
        }
        serde_json::from_str(&text).map_err(refuse)
    }

    pub(crate) fn family(&self) -> Result<Family> {
        let unknown =
            || Error::invalid("the family should be halves, quarters, pinwheels, thirds or sixths");
        Family::ALL.iter().copied().find(|known| known.name() == self.family).ok_or_else(unknown)
    }
}

impl fmt::Display for CertificateFile {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        writeln!(formatter, "{}", serde_json::to_string_pretty(self).map_err(|_| fmt::Error)?)
    }
}
