//! A recurrence, in forms that the OEIS, SymPy and PARI accept.

use num_bigint::{BigInt, Sign};
use serde::Serialize;

use crate::count::{Family, Recurrence};
use crate::error::{Error, Result};
use crate::grid::Convention;
use crate::report::audience::Audience;
use crate::report::json::{Decimal, Report, Status};
use crate::search::{Control, Stopped};

/// The recurrence of the strips of one width.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Recurring {
    /// The kind of dissection.
    pub family: Family,
    /// That of the strips.
    pub width: usize,
    /// That of the terms.
    pub convention: Convention,
    /// As [`Recurrence::coefficients`], in decimal.
    pub coefficients: Vec<String>,
    /// From a(1).
    pub initial: Vec<Decimal>,
    /// In x.
    pub generating_function: Option<String>,
    /// False only if it was stopped, and then there is no recurrence.
    pub proved: bool,
}

/// Finds and proves the recurrence of a family on strips.
///
/// # Errors
/// If the family is not halves, and as [`Recurrence::of_halves`].
pub fn recurrence(
    (family, width): (Family, usize),
    convention: Convention,
    control: &Control,
    audience: &mut dyn Audience,
) -> Result<Report<Recurring>> {
    if family != Family::Halves {
        return Err(Error::invalid(format!(
            "a strip has no {family}; only halves have a recurrence"
        )));
    }
    let convention = if convention == Convention::Oeis { Convention::Distinct } else { convention };
    let (coefficients, initial, generating_function) = Default::default();
    let mut data = Recurring {
        family,
        width,
        convention,
        coefficients,
        initial,
        generating_function,
        proved: false,
    };
    control.begin("counting the strips");
    let found = Recurrence::of_halves(width, convention, control);
    if found.is_stopped() {
        return audience.incomplete("").map(|()| Status::Stopped.with(data));
    }
    let found = found?;
    let power = |n: usize| ["", "x"].get(n).map_or_else(|| format!("x^{n}"), |&it| it.into());
    let [above, below] = found.generating_function().map(|all| sum(&all, power));
    let (function, known) = (format!("({above})/({below})"), found.initial.len());
    data.coefficients = found.coefficients.iter().map(BigInt::to_string).collect();
    data.initial = found.initial.iter().map(Decimal::from).collect();
    let initial = Vec::from_iter(data.initial.iter().map(Decimal::to_string)).join(", ");
    let rule = sum(&found.coefficients, |place| format!("a(n-{})", place + 1));
    audience.line(&format!("a(n) = {rule} for n > {known}.\na(1..{known}) = {initial}."))?;
    audience.line(&format!("Signature: ({}).\nG.f.: {function}", data.coefficients.join(", ")))?;
    audience.notice(&format!(
        "Proved, of order {}: the sweep's states bound the order by {}, and twice that many terms agree. {}",
        found.coefficients.len(),
        found.bound,
        convention.meaning()
    ))?;
    Ok(Status::Answered.with(Recurring {
        generating_function: Some(function),
        proved: true,
        ..data
    }))
}

/// As `2*x - x^3`.
fn sum(coefficients: &[BigInt], name: impl Fn(usize) -> String) -> String {
    let mut text = String::new();
    for (place, coefficient) in
        coefficients.iter().enumerate().filter(|it| it.1.sign() != Sign::NoSign)
    {
        let signs = if text.is_empty() { ["", "-"] } else { [" + ", " - "] };
        text += signs[usize::from(coefficient.sign() == Sign::Minus)];
        text += &match (coefficient.magnitude().to_string(), name(place)) {
            (number, name) if name.is_empty() => number,
            (number, name) if number == "1" => name,
            (number, name) => format!("{number}*{name}"),
        };
    }
    text
}
