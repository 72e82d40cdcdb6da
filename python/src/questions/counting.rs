//! Counts and listings of the families.

use std::path::PathBuf;

use boardcut::BigUint;
use boardcut::count::{CertificateFile, Family};
use boardcut::error::Error;
use boardcut::grid::{Convention, Size, Sizes};
use boardcut::list::Listing;
use boardcut::oeis::Sequence;
use boardcut::report::{self, Batch, Devices, LongRun, Selection, Verification};

use super::{Answer, Work, reporting};
use crate::errors::{Raised, invalid};
use crate::keywords::{Keywords, required};

fn family(keywords: Keywords) -> Raised<Family> {
    required("family", keywords.named("family")?)
}

fn convention(keywords: Keywords) -> Raised<Convention> {
    Ok(keywords.named("convention")?.unwrap_or(Convention::Oeis))
}

pub fn count(keywords: Keywords) -> Raised<Work> {
    let sizes: Vec<Sizes> = keywords.all_named("size")?;
    let batch = Batch::new(family(keywords)?, &sizes, convention(keywords)?);
    let batch = if keywords.flag("antidiagonals")? { batch.antidiagonals()? } else { batch };
    let batch = batch.explain(keywords.flag("explain")?);
    run(keywords.named("by")?.into_iter().fold(batch, Batch::by), keywords)
}

pub fn oeis(keywords: Keywords) -> Raised<Work> {
    let number = required("sequence", keywords.get::<String>("sequence")?)?;
    let sequence = Sequence::get(&number).ok_or_else(|| {
        let known = Vec::from_iter(Sequence::ALL.iter().map(|it| it.number)).join(", ");
        invalid(format!("sequence: '{number}' is unknown; choose from {known}"))
    })?;
    let first = keywords.number("first", 0..=u32::MAX)?.unwrap_or(sequence.offset);
    let last = required("last", keywords.number("last", first..=u32::MAX)?)?;
    run(sequence.batch(first..=last)?, keywords)
}

fn run(batch: Batch, keywords: Keywords) -> Raised<Work> {
    let batch = keywords.named("method")?.into_iter().fold(batch, Batch::method);
    let mut run = LongRun::default();
    (run.work_dir, run.certificate) = (keywords.get("work_dir")?, keywords.get("certificate")?);
    Ok(reporting(move |control, audience| run.count(&batch, control, audience)))
}

pub fn recurrence(keywords: Keywords) -> Raised<Work> {
    let width = required("width", keywords.number("width", 1..=Size::MAX_AREA)?)?;
    let (strips, convention) = ((family(keywords)?, width), convention(keywords)?);
    Ok(reporting(move |control, audience| {
        report::recurrence(strips, convention, control, audience)
    }))
}

pub fn verify(keywords: Keywords) -> Raised<Work> {
    let path = required("certificate", keywords.get::<PathBuf>("certificate")?)?;
    let text = boardcut::files::read(&path, CertificateFile::MAX_BYTES).map_err(|error| {
        pyo3::PyErr::from(std::io::Error::new(error.kind(), format!("{}: {error}", path.display())))
    })?;
    let mut how = Verification::default();
    how.is_quick = keywords.flag("quick")?;
    how.method = keywords.named("method")?.unwrap_or_default();
    Ok(reporting(move |control, audience| {
        let about = |error: Error| error.about(path.display());
        let file = CertificateFile::parse(&text).map_err(about)?;
        report::verify(&file, how, control, audience).map_err(about)
    }))
}

pub fn devices() -> Work {
    Box::new(|_, _| Ok(Answer { data: serde_json::json!(Devices::find()), ..Answer::default() }))
}

pub fn list(keywords: Keywords) -> Raised<Work> {
    let (family, size) = (family(keywords)?, required("size", keywords.named::<Size>("size")?)?);
    let listing = Listing::new(family, size, family.convention(size, convention(keywords)?))?;
    // As bytes, since Python will not write a very long number in decimal.
    let index = keywords.get::<Vec<u8>>("index")?.map(|bytes| BigUint::from_bytes_le(&bytes));
    let selection = match (index, keywords.number("k", 0..=Listing::MAX_SAMPLE as u64)?) {
        (Some(index), _) => Selection::Index(index),
        (_, Some(wanted)) => Selection::Sample(wanted, seed(keywords)?),
        _ => Selection::InOrder(keywords.number("limit", 1..=u64::MAX)?),
    };
    Ok(reporting(move |control, audience| report::list(&listing, &selection, control, audience)))
}

pub fn seed(keywords: Keywords) -> Raised<u64> {
    Ok(keywords.number("seed", 0..=u64::MAX)?.unwrap_or_else(boardcut::search::fresh_seed))
}
