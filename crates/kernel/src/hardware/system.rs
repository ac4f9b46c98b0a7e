//! What a program must ask of the system to end well: whether it gives memory, and takes a signal.

use std::alloc::{GlobalAlloc, Layout, System};

/// The system's allocator, with a function to end the program when memory is refused. Rust would abort.
pub struct Allocator(pub fn() -> !);

impl Allocator {
    #[inline]
    fn granted(&self, memory: *mut u8) -> *mut u8 {
        if memory.is_null() { self.0() } else { memory }
    }
}

// SAFETY: every call goes to `System` as it came, under the caller's own promises.
unsafe impl GlobalAlloc for Allocator {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.granted(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        self.granted(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        self.granted(unsafe { System.realloc(memory, layout, size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        unsafe { System.dealloc(memory, layout) }
    }
}

/// Whether the system would give so many `bytes` now. It is asked directly, past any [`Allocator`].
pub fn could_allocate(bytes: usize) -> bool {
    let Ok(layout) = Layout::array::<u8>(bytes.max(1)) else { return false };
    // SAFETY: the layout is not empty, and the memory is given back untouched with the same one.
    unsafe {
        let memory = std::hint::black_box(System.alloc(layout));
        if !memory.is_null() {
            System.dealloc(memory, layout);
        }
        !memory.is_null()
    }
}

/// Whether this process ignores `signal`, as one under `nohup` does a hang-up.
#[cfg(unix)]
pub fn is_ignored(signal: i32) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
