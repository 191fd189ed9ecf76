//! The standard allocator, made to grow the memory in large steps.
//!
//! Alone it grows by 64 KB at a time. V8 counts each growth as a new buffer of the whole size, and answers with a
//! full garbage collection, which can cost more than the work itself. Pages that are never touched cost nothing.

use std::alloc::{GlobalAlloc, Layout, System};
use std::arch::wasm32::memory_size;
use std::hint::black_box;

const PAGE_BYTES: usize = 1 << 16;
/// Each growth leaves an eighth of the memory spare, up to this many pages.
const MOST_SPARE_PAGES: usize = 512;

struct Roomy;

#[global_allocator]
static HEAP: Roomy = Roomy;

/// Gives what `allocate` gives, and leaves room if it grew the memory.
fn leaving_room(allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    let (pages, block) = (memory_size(0), allocate());
    if memory_size(0) > pages {
        leave_room();
    }
    block
}

#[cold]
fn leave_room() {
    let pages = (memory_size(0) / 8).clamp(1, MOST_SPARE_PAGES);
    let Ok(layout) = Layout::array::<u8>(pages * PAGE_BYTES) else { return };
    // SAFETY: the layout is not empty, and the block is freed with it, once, unless it was refused.
    unsafe {
        let spare = black_box(System.alloc(layout));
        if !spare.is_null() {
            System.dealloc(spare, layout);
        }
    }
}

// SAFETY: every call goes to `System` with the caller's own arguments, and its answer comes back unchanged.
unsafe impl GlobalAlloc for Roomy {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        leaving_room(|| unsafe { System.alloc(layout) })
    }

    #[inline(never)]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        leaving_room(|| unsafe { System.alloc_zeroed(layout) })
    }

    #[inline(never)]
    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        leaving_room(|| unsafe { System.realloc(block, layout, size) })
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}
