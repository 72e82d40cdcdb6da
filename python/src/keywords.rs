//! A call's keywords as the library's values. Each error names its keyword.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use boardcut::error::Error;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use crate::errors::{Raised, invalid};

/// A keyword that is missing and one that is `None` are the same.
#[derive(Clone, Copy)]
pub struct Keywords<'a, 'py>(pub &'a Bound<'py, PyDict>);

impl<'py> Keywords<'_, 'py> {
    fn given(self, name: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        Ok(self.0.get_item(name)?.filter(|value| !value.is_none()))
    }

    pub fn get<T: FromPyObjectOwned<'py>>(self, name: &str) -> Raised<Option<T>> {
        let py = self.0.py();
        let about = |error: PyErr| {
            let text = format!("{name}: {}", error.value(py));
            match error.is_instance_of::<pyo3::exceptions::PyTypeError>(py) {
                true => PyErr::from_type(error.get_type(py), text).into(),
                false => invalid(text).into(),
            }
        };
        let value = self.given(name)?.map(|value| value.extract::<T>().map_err(Into::into));
        value.transpose().map_err(about)
    }

    pub fn flag(self, name: &str) -> Raised<bool> {
        Ok(self.get(name)?.unwrap_or(false))
    }

    /// One of the library's names, such as a family or a size.
    pub fn named<T: FromStr<Err = Error>>(self, name: &str) -> Raised<Option<T>> {
        let value = self.get::<String>(name)?.map(|text| text.parse::<T>()).transpose();
        Ok(value.map_err(|error| error.about(name))?)
    }

    pub fn all_named<T: FromStr<Err = Error>>(self, name: &str) -> Raised<Vec<T>> {
        let texts = self.get::<Vec<String>>(name)?.unwrap_or_default();
        let values = texts.iter().map(|text| text.parse::<T>()).collect::<Result<_, _>>();
        Ok(values.map_err(|error| error.about(name))?)
    }

    pub fn number<T>(self, name: &str, range: RangeInclusive<T>) -> Raised<Option<T>>
    where
        T: FromPyObjectOwned<'py> + PartialOrd + Display,
    {
        let Some(value) = self.given(name)? else { return Ok(None) };
        match value.extract::<T>().map_err(Into::<PyErr>::into) {
            Ok(number) if range.contains(&number) && !value.is_instance_of::<PyBool>() => {
                Ok(Some(number))
            }
            Err(error) if !error.is_instance_of::<PyOverflowError>(value.py()) => self.get(name),
            _ => {
                let (least, most) = range.into_inner();
                Err(invalid(format!("{name}: give a number from {least} to {most}")).into())
            }
        }
    }
}

/// For a keyword that has no default.
pub fn required<T>(name: &str, value: Option<T>) -> Raised<T> {
    Ok(value.ok_or_else(|| invalid(format!("{name}: give a value, not None")))?)
}
