//! Large arrays that grow without a copy and sit on huge pages, where the system offers that.

use std::ops::{Deref, DerefMut};

use bytemuck::Zeroable;

/// An array of plain data whose allocation may fail.
///
/// Small ones are on the heap. On Linux, large ones are mappings, whose pages cost nothing until
/// they are touched.
pub struct Pages<T> {
    heap: Vec<T>,
    /// It is raw, since atomics are written through it while it is shared.
    #[cfg(target_os = "linux")]
    mapping: Option<memmap2::MmapRaw>,
    len: usize,
}

impl<T> Default for Pages<T> {
    fn default() -> Self {
        Self {
            heap: Vec::new(),
            #[cfg(target_os = "linux")]
            mapping: None,
            len: 0,
        }
    }
}

impl<T: Zeroable> Pages<T> {
    /// Changes the length and returns `true`, or changes nothing if the system refuses.
    /// New items are zero, unless the array has been longer before.
    #[must_use]
    pub fn resize(&mut self, len: usize) -> bool {
        const { assert!(!std::mem::needs_drop::<T>() && align_of::<T>() <= 4096) };
        let Some(_bytes) = len.checked_mul(size_of::<T>()) else { return false };
        #[cfg(target_os = "linux")]
        if self.mapping.is_some() || _bytes >= Self::MAPPED {
            return self.map(_bytes).inspect(|()| self.len = len).is_ok();
        }
        let is_resized = resize_in_pieces(&mut self.heap, len, PIECE / size_of::<T>());
        self.len = self.heap.len();
        is_resized
    }
}

/// The bytes that are held twice while an array on the heap grows. Fewer take more calls.
const PIECE: usize = 16 << 20;

/// Moves the items to fresh pages from the back, and gives the old ones up as it goes.
fn resize_in_pieces<T: Zeroable>(items: &mut Vec<T>, len: usize, piece: usize) -> bool {
    if len <= items.len() {
        items.truncate(len);
        items.shrink_to_fit();
        return true;
    }
    let Ok(mut longer) = bytemuck::try_zeroed_vec(len) else { return false };
    while !items.is_empty() {
        let (start, end) = (items.len().saturating_sub(piece), items.len());
        longer[start..end].swap_with_slice(&mut items[start..]);
        items.truncate(start);
        items.shrink_to_fit();
    }
    *items = longer;
    true
}

#[cfg(target_os = "linux")]
impl<T> Pages<T> {
    /// From this size on, a system call costs less than clearing and copying.
    const MAPPED: usize = 64 << 10;
    /// A huge page saves page faults and address translations, but is paid for whole.
    const HUGE_PAGE: usize = 2 << 20;

    fn map(&mut self, bytes: usize) -> std::io::Result<()> {
        use memmap2::{Advice, MmapMut, MmapRaw, RemapOptions};

        let is_huge = bytes >= Self::HUGE_PAGE;
        let unit = if is_huge { Self::HUGE_PAGE } else { 1 };
        let bytes = bytes.max(1).checked_next_multiple_of(unit).unwrap_or(bytes);
        let mut fresh = match self.mapping {
            Some(_) => None,
            None => Some(MmapRaw::from(MmapMut::map_anon(bytes)?)),
        };
        if let Some(mapping) = &mut self.mapping {
            // SAFETY: the mapping is anonymous, so every length is backed, and `&mut self` rules
            // out references into it while it moves.
            unsafe { mapping.remap(bytes, RemapOptions::new().may_move(true))? };
        }
        if let Some(mapping) = self.mapping.as_ref().or(fresh.as_ref()).filter(|_| is_huge) {
            // Only advice: a system without huge pages refuses it, and all is well.
            let _ = mapping.advise(Advice::HugePage);
        }
        if let Some(mapping) = fresh.take() {
            let heap = std::mem::take(&mut self.heap);
            // SAFETY: the heap array was below `MAPPED` bytes and the mapping is not. It is aligned
            // to a page, and `T` has no destructor to run twice.
            unsafe {
                heap.as_ptr().copy_to_nonoverlapping(mapping.as_mut_ptr().cast(), heap.len())
            };
            self.mapping = Some(mapping);
        }
        Ok(())
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline]
    fn deref(&self) -> &[T] {
        #[cfg(target_os = "linux")]
        if let Some(mapping) = &self.mapping {
            // SAFETY: `resize` made room for `len` items, each of them zero or a former item. The
            // pointer is the system's own, and has not been through a reference.
            return unsafe { std::slice::from_raw_parts(mapping.as_ptr().cast(), self.len) };
        }
        &self.heap
    }
}

impl<T> DerefMut for Pages<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut [T] {
        #[cfg(target_os = "linux")]
        if let Some(mapping) = &mut self.mapping {
            // SAFETY: as in `deref`, and `&mut self` makes the access exclusive.
            return unsafe {
                std::slice::from_raw_parts_mut(mapping.as_mut_ptr().cast(), self.len)
            };
        }
        &mut self.heap
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_array_that_grows_in_pieces_keeps_its_items() {
        let mut items = Vec::from_iter(1..=10u64);
        assert!(resize_in_pieces(&mut items, 12, 3));
        assert_eq!(items, [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 0, 0]);
        assert!(!resize_in_pieces(&mut items, usize::MAX, 3));
        assert_eq!(items.len(), 12);
    }
}
