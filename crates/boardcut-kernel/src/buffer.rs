//! Big arrays. Their rows are read at long strides, so on Linux they ask for huge pages.

use bytemuck::Pod;

/// Memory that grows on demand, and keeps its contents only while it does not.
#[derive(Default)]
pub struct Buffer(Option<pages::Pages>);

impl Buffer {
    /// Makes room for `length` values. Returns `None` if the system refuses the memory.
    pub fn reserve<T: Pod>(&mut self, length: usize) -> Option<&mut [T]> {
        let bytes = length.checked_mul(size_of::<T>())?;
        if self.0.as_ref().is_none_or(|old| pages::bytes(old).len() < bytes) {
            // Free the old pages first, so that both are never held at once.
            self.0 = None;
            self.0 = Some(pages::allocate(bytes.max(1))?);
        }
        Some(bytemuck::cast_slice_mut(&mut pages::bytes_mut(self.0.as_mut()?)[..bytes]))
    }

    /// The whole buffer, as residues.
    pub fn residues(&self) -> &[u16] {
        self.0.as_ref().map_or(&[], |pages| {
            let bytes = pages::bytes(pages);
            bytemuck::cast_slice(&bytes[..bytes.len() & !1])
        })
    }
}

#[cfg(target_os = "linux")]
mod pages {
    pub type Pages = memmap2::MmapMut;

    const HUGE_PAGE: usize = 2 << 20;

    pub fn allocate(bytes: usize) -> Option<Pages> {
        if bytes < HUGE_PAGE / 2 {
            return Pages::map_anon(bytes).ok();
        }
        let pages = Pages::map_anon(bytes.checked_next_multiple_of(HUGE_PAGE)?).ok()?;
        // Only a hint: small pages are slower, and as right.
        let _ = pages.advise(memmap2::Advice::HugePage);
        Some(pages)
    }

    pub fn bytes(pages: &Pages) -> &[u8] {
        pages
    }

    pub fn bytes_mut(pages: &mut Pages) -> &mut [u8] {
        pages
    }
}

#[cfg(not(target_os = "linux"))]
mod pages {
    use crate::Row;

    pub type Pages = Vec<Row>;

    pub fn allocate(bytes: usize) -> Option<Pages> {
        let rows = bytes.div_ceil(size_of::<Row>());
        let mut pages = Vec::new();
        pages.try_reserve_exact(rows).ok()?;
        pages.resize(rows, Row::ZERO);
        Some(pages)
    }

    pub fn bytes(pages: &Pages) -> &[u8] {
        bytemuck::cast_slice(pages)
    }

    pub fn bytes_mut(pages: &mut Pages) -> &mut [u8] {
        bytemuck::cast_slice_mut(pages)
    }
}
