//! Pixels, and the colours between them.

use std::borrow::Cow;
use std::fmt;

use crate::error::{Error, Result};

/// Red, green and blue, each from 0 to 255.
pub type Colour = [f32; 3];

/// Across and down. The middle of the top left pixel is at (0.5, 0.5).
pub type Spot = [f64; 2];

/// A drawing, a scan or a photograph, the right way up.
#[derive(Clone)]
pub struct Picture {
    width: usize,
    height: usize,
    pixels: Vec<[u8; 3]>,
}

impl Picture {
    /// The most pixels that a picture may have.
    pub const MAX_PIXELS: usize = 50_000_000;

    /// From rows of pixels with one to four bytes each: grey, or red, green and blue, and then perhaps
    /// opacity. Whatever is transparent lies on white.
    ///
    /// # Errors
    /// If it is past the limit, or if the bytes do not fit the size.
    pub fn new(width: usize, height: usize, bytes: &[u8]) -> Result<Self> {
        Picture::check_size(width, height)?;
        let depth = bytes.len() / (width * height).max(1);
        if !(1..=4).contains(&depth) || depth * width * height != bytes.len() {
            return Err(Error::invalid(format!(
                "a picture of {width}x{height} needs one to four bytes for each pixel, and here are {}",
                bytes.len()
            )));
        }
        let on_white = |value: u8, opacity: u8| {
            255 - (u16::from(255 - value) * u16::from(opacity) / 255) as u8
        };
        let pixel = |bytes: &[u8]| match *bytes {
            [grey, opacity] => [on_white(grey, opacity); 3],
            [red, green, blue] | [red, green, blue, 255] => [red, green, blue],
            [red, green, blue, opacity] => [red, green, blue].map(|it| on_white(it, opacity)),
            _ => [bytes[0]; 3],
        };
        Ok(Picture { width, height, pixels: bytes.chunks_exact(depth).map(pixel).collect() })
    }

    pub(super) fn check_size(width: usize, height: usize) -> Result<()> {
        if width.saturating_mul(height) <= Picture::MAX_PIXELS {
            return Ok(());
        }
        Err(Error::too_large(format!(
            "this picture is {width}x{height}, and the limit is {} million pixels; crop it to the board, or make it smaller",
            Picture::MAX_PIXELS / 1_000_000
        )))
    }

    pub(super) fn from_fn(
        width: usize,
        height: usize,
        pixel: impl Fn(usize, usize) -> [u8; 3],
    ) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            pixels.extend((0..width).map(|x| pixel(x, y)));
        }
        Picture { width, height, pixels }
    }

    /// Its width in pixels.
    pub fn width(&self) -> usize {
        self.width
    }

    /// Its height in pixels.
    pub fn height(&self) -> usize {
        self.height
    }

    /// The red, green and blue of each pixel, in reading order.
    pub fn pixels(&self) -> &[[u8; 3]] {
        &self.pixels
    }

    /// With one pixel for each block of so many each way.
    pub(crate) fn shrunk(&self, block: usize) -> Cow<'_, Self> {
        if block <= 1 {
            return Cow::Borrowed(self);
        }
        let (width, height) = (self.width.div_ceil(block), self.height.div_ceil(block));
        let mut pixels = Vec::with_capacity(width * height);
        for band in self.pixels.chunks(self.width * block) {
            let mut sums = vec![[0u32; 4]; width];
            for row in band.chunks(self.width) {
                for (sum, run) in sums.iter_mut().zip(row.chunks(block)) {
                    for pixel in run {
                        (0..3).for_each(|it| sum[it] += u32::from(pixel[it]));
                    }
                    sum[3] += run.len() as u32;
                }
            }
            let mean = |sum: &[u32; 4]| [0, 1, 2].map(|it| ((sum[it] + sum[3] / 2) / sum[3]) as u8);
            pixels.extend(sums.iter().map(mean));
        }
        Cow::Owned(Picture { width, height, pixels })
    }

    /// Twice as wide and twice as high.
    pub(super) fn doubled(&self) -> Self {
        Picture::from_fn(2 * self.width, 2 * self.height, |x, y| {
            let colour = self.at([x, y].map(|it| (it as f64 + 0.5) / 2.0));
            colour.unwrap_or_default().map(|it| it.round() as u8)
        })
    }

    /// The colour at a spot, unless that is off the picture.
    #[inline]
    pub(super) fn at(&self, [x, y]: Spot) -> Option<Colour> {
        if !(x >= 0.0 && y >= 0.0 && x < self.width as f64 && y < self.height as f64) {
            return None;
        }
        let between = |place: f64, length: usize| {
            let place = (place - 0.5).max(0.0);
            let first = place as usize;
            (first, (first + 1).min(length - 1), (place - first as f64) as f32)
        };
        let ((left, right, across), (top, bottom, down)) =
            (between(x, self.width), between(y, self.height));
        let row = |y: usize| {
            let [a, b] = [left, right].map(|x| self.pixels[y * self.width + x].map(f32::from));
            blend(a, b, across)
        };
        Some(blend(row(top), row(bottom), down))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Picture({}x{})", self.width, self.height)
    }
}

#[inline]
fn blend(a: Colour, b: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|it| a[it] + (b[it] - a[it]) * share)
}

/// The most by which two colours differ in red, green or blue.
pub fn contrast(a: Colour, b: Colour) -> f32 {
    (0..3).map(|it| (a[it] - b[it]).abs()).fold(0.0, f32::max)
}

pub fn lightness([red, green, blue]: Colour) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

/// How far a colour is from grey.
pub fn chroma(colour: Colour) -> f32 {
    contrast(colour, [colour[1], colour[2], colour[0]])
}

pub fn mean(colours: impl IntoIterator<Item = Colour>) -> Option<Colour> {
    let add = |(sum, count): (Colour, f32), colour: Colour| {
        ([0, 1, 2].map(|it| sum[it] + colour[it]), count + 1.0)
    };
    let (sum, count) = colours.into_iter().fold(([0.0; 3], 0.0), add);
    (count > 0.0).then(|| sum.map(|it| it / count))
}

/// A lightness in which a pure colour counts as dark, however bright it is.
pub fn paleness(colour: Colour) -> f32 {
    (lightness(colour) + colour.into_iter().fold(255.0, f32::min)) / 2.0
}

/// The standard deviation of their paleness.
pub fn spread(colours: &[Colour]) -> f32 {
    let count = colours.len().max(1) as f32;
    let usual = colours.iter().map(|&it| paleness(it)).sum::<f32>() / count;
    (colours.iter().map(|&it| (paleness(it) - usual).powi(2)).sum::<f32>() / count).sqrt()
}
