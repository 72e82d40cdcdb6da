//! The library's errors as exceptions, and its remedies as keywords.

use boardcut::error::{Error, ErrorKind, Remedy, Rival};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};

pyo3::import_exception!(boardcut._asking, Incomplete);

/// Either kind of error, so that `?` takes both.
pub struct Fault(PyErr);

pub type Raised<T> = Result<T, Fault>;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        let text = error.worded(as_keywords) + &error.excerpt();
        Fault(match error.kind() {
            ErrorKind::MemoryLimit => PyMemoryError::new_err(text),
            ErrorKind::Stopped => Incomplete::new_err(text),
            ErrorKind::Machine => PyRuntimeError::new_err(text),
            _ => PyValueError::new_err(text),
        })
    }
}

impl From<PyErr> for Fault {
    fn from(error: PyErr) -> Self {
        Fault(error)
    }
}

impl From<Fault> for PyErr {
    fn from(fault: Fault) -> Self {
        fault.0
    }
}

pub fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message.into())
}

/// For an input that the Python half always gives.
pub fn required<T>(input: Option<T>) -> boardcut::error::Result<T> {
    input.ok_or_else(|| invalid("an input is missing; give a value, not None"))
}

/// The keyword for a field of a request.
pub fn keyword(field: &str) -> &str {
    match field {
        "from" => "first",
        "to" => "last",
        "hints" => "number",
        "sample" => "k",
        "sizes" => "size",
        same => same,
    }
}

pub fn as_keywords(remedy: &Remedy) -> String {
    let words = match remedy {
        Remedy::Choose(rivals) => &Rival::list(rivals, |settings| {
            let keywords = settings.iter().map(|(name, value)| match *name {
                "cell-width" => format!("cell_width={value}"),
                _ if value.is_empty() => format!("{name}=True"),
                _ => format!("{name}='{value}'"),
            });
            Some(format!("use Board(..., {})", Vec::from_iter(keywords).join(", ")))
        }),
        Remedy::DotIsCell => "use Board(..., cell='.')",
        Remedy::OtherCell => "which cell= names",
        Remedy::CellWidth => "use Board(..., cell_width=1) or cell_width=2",
        Remedy::RemoveCentre => "Board.without_centre() takes out the central cell",
        Remedy::Subdivide(n) => &format!("use Board.subdivided({n})"),
        Remedy::Diagonals => "use Board.with_diagonals()",
        Remedy::AllowFlip => "use turning='flip'",
        Remedy::LeaveOut(rule) => &format!("leave out turning='{rule}'"),
        Remedy::EditHeader(..) => &format!("{remedy}, or use turning='flip'"),
        // Alone, the word would suggest a set of cells.
        Remedy::Option("cells") => "cells=",
        Remedy::Option(field) => keyword(field),
        Remedy::Stop => "stopped by time_limit",
        Remedy::AllowEmpty => "use allow_empty=True",
        Remedy::Leave => "use leave= or allow_empty=True",
        Remedy::NameSet => "give pieces= or piece_set=",
        Remedy::NameBoard => "give it as board=",
        Remedy::NameShapes => "give them as board= and target=",
        Remedy::Sums => "use sums=True",
        Remedy::Split => "use split()",
        Remedy::Pack => "it is for pack(), or check(..., kind='packing')",
        Remedy::AsPacking => "check it with kind='packing'",
        Remedy::AsLights => "check with kind='parity'",
        Remedy::RuleOf(rule, kind) => {
            &format!("{} goes with kind='{kind}'", rule.replace('-', "_"))
        }
        Remedy::Effort(effort) => &format!("effort={effort}"),
        Remedy::Marks(marks) => &format!("try another mark: marks='{marks}'"),
        Remedy::Designer => "design()",
        Remedy::MoreMemory => "choose a smaller board, or set memory= if the machine has more",
        Remedy::NameFolder => "give work_dir a folder, or a new name",
        Remedy::NewFolder => "give work_dir a new one",
        Remedy::GiveCertificate => "give a file that certificate= wrote",
        Remedy::Recertify => "write it again with certificate=",
        Remedy::NamePieces => "give it as pieces=",
        Remedy::AllowSeveral => "use allow_several=True",
        Remedy::Steps => "use next_step() or explain()",
        other => &other.to_string(),
    };
    words.to_owned()
}
