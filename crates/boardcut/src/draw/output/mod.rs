//! The file formats. Each draws the same pages.

#[cfg(any(feature = "png", feature = "pdf"))]
mod fonts;
#[cfg(feature = "png")]
mod overlay;
#[cfg(any(feature = "png", feature = "pdf"))]
mod paint;
#[cfg(feature = "pdf")]
pub mod pdf;
#[cfg(feature = "pdf")]
mod pdf_font;
#[cfg(feature = "png")]
pub mod png;
pub mod svg;
