//! Counts in words and tables.

use num_bigint::BigUint;

use crate::count::{Audit, Claim, Counts, Family, Recurrence};
use crate::grid::Convention;
use crate::list::{Classification, Table};
use crate::report::finding::CountParts;
use crate::words::align;

pub fn count(label: Option<&str>, count: &BigUint, parts: &CountParts) -> String {
    let mut lines = vec![label.map_or(count.to_string(), |label| format!("{label} {count}"))];
    lines.extend(parts.explained.map(|counts| explanation(parts.name, counts)));
    lines.extend(parts.classes.map(|(by, table)| classes(by, table)));
    lines.join("\n")
}

/// Under their columns, and beside their rows.
pub fn table(columns: &[usize], counts: &[(usize, &BigUint)]) -> String {
    let row = |name: String, cells: Vec<String>| {
        let padding = std::iter::repeat(String::new());
        [name].into_iter().chain(cells).chain(padding).take(columns.len() + 1).collect()
    };
    let mut rows = vec![row(String::new(), columns.iter().map(usize::to_string).collect())];
    for own in counts.chunks(columns.len()) {
        rows.push(row(own[0].0.to_string(), own.iter().map(|it| it.1.to_string()).collect()));
    }
    align(&rows).trim_end().into()
}

/// Burnside's sum, the two kinds of quarters, and the sweeps.
fn explanation(name: &str, counts: &Counts) -> String {
    let mut rows = vec![vec!["Symmetry".to_owned(), "Unchanged".to_owned()]];
    rows.extend(
        counts.terms().iter().map(|(symmetry, term)| vec![symmetry.to_string(), term.to_string()]),
    );
    let sum: BigUint = counts.terms().iter().map(|(_, term)| term).sum();
    rows.push(vec!["sum".to_owned(), sum.to_string()]);
    let mut text = format!(
        "\nThe {name}, by Burnside's lemma:\n\n{}\nFixed: {}. Distinct: {sum} / {} = {}.\n",
        align(&rows),
        counts.fixed(),
        counts.terms().len(),
        counts.distinct(),
    );

    if let Some((pinwheels, bisected)) = counts.kinds() {
        let row =
            |name: &str, cells: [String; 3]| [name.to_owned()].into_iter().chain(cells).collect();
        let conventions = [Convention::Fixed, Convention::Distinct, Convention::Oeis];
        let numbers = |counts: &Counts| conventions.map(|by| counts.by(by).to_string());
        let rows = [
            row("Kind", ["Fixed", "Distinct", "OEIS"].map(String::from)),
            row("pinwheels", numbers(pinwheels)),
            row("bisected", numbers(bisected)),
            row("four squares, of both kinds", ["-1"; 3].map(String::from)),
            row("quarters", numbers(counts)),
        ];
        text += &format!(
            "\n{}\nThe bisected kind is two rectangles halved alike. The OEIS counts it once, whether the second\n\
             is a copy or a mirror image. That no third kind exists is unproved in general.\n",
            align(&rows)
        );
    }
    for sweep in counts.sweeps() {
        text += &format!("\nThe {} of {}: {}.", sweep.family, sweep.shape, sweep.description);
    }
    text.trim_end().to_owned() + "\n"
}

/// The headings, the rows and their totals.
pub fn class_cells(by: Classification, table: &Table) -> Vec<Vec<String>> {
    let is_key_line = by == Classification::KeyLine;
    let row = |name: &str, counts: &[BigUint]| -> Vec<String> {
        let total = is_key_line.then(|| counts.iter().sum::<BigUint>());
        [name.to_owned()]
            .into_iter()
            .chain(counts.iter().chain(&total).map(BigUint::to_string))
            .collect()
    };
    let mut headings = vec![
        match by {
            Classification::KeyLine => "Key line",
            Classification::Length => "Length",
            _ => "Class",
        }
        .to_owned(),
    ];
    headings.extend(table.columns.iter().cloned().chain(is_key_line.then(|| "Ways".into())));
    let totals: Vec<BigUint> =
        (0..table.columns.len()).map(|c| table.rows.iter().map(|row| &row.1[c]).sum()).collect();
    let rows = table.rows.iter().map(|(name, counts)| row(name, counts));
    [headings].into_iter().chain(rows).chain([row("All", &totals)]).collect()
}

fn classes(by: Classification, table: &Table) -> String {
    let legend = match by {
        Classification::KeyLine => {
            "\nThe key line is the straight run through the centre; it lies parallel or perpendicular to the\n\
             side where the cut enters. It enters at the middle (a), one square from it (b), and so on.\n"
        }
        _ => "",
    };
    format!("\n{}{legend}", align(&class_cells(by, table)))
}

pub fn recurrence(found: &Recurrence) -> String {
    let coefficients =
        Vec::from_iter(found.coefficients.iter().map(ToString::to_string)).join(", ");
    let initial = Vec::from_iter(found.initial.iter().map(ToString::to_string)).join(", ");
    let (rule, function, known) = (found.rule_text(), found.function_text(), found.initial.len());
    format!(
        "a(n) = {rule} for n > {known}.\na(1..{known}) = {initial}.\nSignature: ({coefficients}).\nG.f.: {function}"
    )
}

pub fn proof(found: &Recurrence, convention: Convention) -> String {
    format!(
        "This recurrence has order {}, and is proved: the method shows that the order is at most {}, and twice that many terms satisfy it. {}",
        found.coefficients.len(),
        found.bound,
        convention.meaning()
    )
}

pub fn audit(
    family: Family,
    claim: &Claim,
    audit: &Audit,
    is_quick: bool,
    is_stopped: bool,
) -> String {
    let (name, Claim { count, convention, .. }) = (format!("{family} of {}", claim.name()), claim);
    let sound = |verdict| (format!("{verdict}: {name}, {count} ({convention})"), &audit.checks);
    let (heading, lines) = match audit.faults.is_empty() {
        false => (format!("Faulty: {name}"), &audit.faults),
        true if is_stopped => sound("Incomplete"),
        true if is_quick => sound("Consistent, but not computed again"),
        true => sound("Valid"),
    };
    lines.iter().fold(heading, |text, line| text + "\n  " + line)
}
