//! A recurrence in the notation that the OEIS, SymPy and PARI accept.

use num_bigint::{BigInt, Sign};

use super::Recurrence;

impl Recurrence {
    /// As `2*a(n-1) - a(n-3)`.
    pub(crate) fn rule_text(&self) -> String {
        sum(&self.coefficients, |place| format!("a(n-{})", place + 1))
    }

    /// The generating function, in x.
    pub(crate) fn function_text(&self) -> String {
        let power = |n: usize| ["", "x"].get(n).map_or_else(|| format!("x^{n}"), |&it| it.into());
        let [above, below] = self.generating_function().map(|all| sum(&all, power));
        format!("({above})/({below})")
    }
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
