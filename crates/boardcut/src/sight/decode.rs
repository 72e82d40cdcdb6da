//! PNG and JPEG files.

use std::io::Cursor;

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use super::Picture;
use crate::error::{Error, Result};

impl Picture {
    /// Whether a file starts as a PNG or a JPEG does.
    pub fn is_in(bytes: &[u8]) -> bool {
        infer::image::is_png(bytes) || infer::image::is_jpeg(bytes)
    }

    /// From a PNG or JPEG file. A photograph is turned as its EXIF data says.
    ///
    /// # Errors
    /// If the file is neither, if it is damaged, or if it has more than [`Picture::MAX_PIXELS`].
    pub fn decode(bytes: &[u8]) -> Result<Self> {
        let (picture, exif) = match bytes {
            _ if infer::image::is_png(bytes) => png(bytes)?,
            _ if infer::image::is_jpeg(bytes) => jpeg(bytes)?,
            _ => return Err(Error::invalid("this is no PNG or JPEG; save the picture as one")),
        };
        let exif = exif.and_then(|data| exif::Reader::new().read_raw(data).ok());
        let orientation = exif.and_then(|it| {
            it.get_field(exif::Tag::Orientation, exif::In::PRIMARY)?.value.get_uint(0)
        });
        Ok(match orientation {
            Some(orientation @ 2..=8) => upright(&picture, orientation),
            _ => picture,
        })
    }
}

/// A picture as it is stored, and its EXIF data.
type Stored = (Picture, Option<Vec<u8>>);

fn damaged(format: &str, cause: impl ToString) -> Error {
    Error::invalid(format!(
        "this {format} is damaged or cut short ({}); save or download it again",
        cause.to_string().trim().trim_matches('"')
    ))
}

fn png(bytes: &[u8]) -> Result<Stored> {
    let fault = |cause| damaged("PNG", cause);
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    let size = decoder.read_header_info().map_err(fault)?.size();
    let (width, height) = (size.0 as usize, size.1 as usize);
    Picture::check_size(width, height)?;
    let mut reader = decoder.read_info().map_err(fault)?;
    let mut pixels = vec![0; reader.output_buffer_size().unwrap_or(0)];
    reader.next_frame(&mut pixels).map_err(fault)?;
    let exif = reader.info().exif_metadata.as_deref().map(Vec::from);
    Ok((Picture::new(width, height, &pixels)?, exif))
}

fn jpeg(bytes: &[u8]) -> Result<Stored> {
    let fault = |cause| damaged("JPEG", cause);
    // A lenient decoder would paint the missing half of a file grey, and so hide half of the board.
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX)
        .jpeg_set_out_colorspace(ColorSpace::RGB);
    let mut decoder = JpegDecoder::new_with_options(Cursor::new(bytes), options);
    decoder.decode_headers().map_err(fault)?;
    let (width, height) = decoder.dimensions().unwrap_or_default();
    Picture::check_size(width, height)?;
    let pixels = decoder.decode().map_err(fault)?;
    Ok((Picture::new(width, height, &pixels)?, decoder.exif().cloned()))
}

fn upright(stored: &Picture, orientation: u32) -> Picture {
    let (width, height, is_on_side) = (stored.width(), stored.height(), orientation > 4);
    let size = if is_on_side { (height, width) } else { (width, height) };
    Picture::from_fn(size.0, size.1, |x, y| {
        let (x, y) = if is_on_side { (y, x) } else { (x, y) };
        let x = if matches!(orientation, 2 | 3 | 7 | 8) { width - 1 - x } else { x };
        let y = if matches!(orientation, 3 | 4 | 6 | 7) { height - 1 - y } else { y };
        stored.pixels()[y * width + x]
    })
}
