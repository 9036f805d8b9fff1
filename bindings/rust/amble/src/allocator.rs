use crate::raw::guarded;
use crate::sys;
use std::alloc::{GlobalAlloc, Layout};
use std::os::raw::c_void;
use std::ptr::null_mut;
use std::sync::Arc;

/// As malloc's.
const ALIGNMENT: usize = 16;

/// The host's own source of memory, for a world or a baked shape. It is kept until its last block
/// has come back. If it refuses, so does the call that asked.
///
/// ```
/// # use amble::*;
/// let allocator = Allocator::new(std::sync::Arc::new(std::alloc::System));
/// let world = World::with(&WorldDef::default(), Some(&allocator))?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Allocator {
    raw: sys::amble_allocator,
    _kept: Arc<dyn GlobalAlloc + Send + Sync>,
}

// Its context points into `_kept`.
unsafe impl Send for Allocator {}
unsafe impl Sync for Allocator {}

// Each block holds a count of the `Arc`.
unsafe extern "C" fn allocate<A: GlobalAlloc>(context: *mut c_void, size: usize) -> *mut c_void {
    let memory = Layout::from_size_align(size.max(1), ALIGNMENT)
        .map_or(null_mut(), |layout| guarded(|| (*context.cast::<A>()).alloc(layout)));
    if !memory.is_null() {
        Arc::increment_strong_count(context.cast::<A>());
    }
    memory.cast()
}

unsafe extern "C" fn release<A: GlobalAlloc>(
    context: *mut c_void,
    memory: *mut c_void,
    size: usize,
) {
    let layout = Layout::from_size_align_unchecked(size.max(1), ALIGNMENT);
    guarded(|| Arc::from_raw(context.cast::<A>()).dealloc(memory.cast(), layout));
}

impl Allocator {
    /// From any of Rust's allocators.
    pub fn new<A: GlobalAlloc + Send + Sync + 'static>(allocator: Arc<A>) -> Self {
        let raw = sys::amble_allocator {
            allocate: Some(allocate::<A>),
            release: Some(release::<A>),
            context: Arc::as_ptr(&allocator) as *mut c_void,
        };
        Self { raw, _kept: allocator }
    }

    /// None stands for malloc.
    pub(crate) fn to_c(given: Option<&Self>) -> sys::amble_allocator {
        let malloc = sys::amble_allocator { allocate: None, release: None, context: null_mut() };
        given.map_or(malloc, |own| own.raw)
    }
}
