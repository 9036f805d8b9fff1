//! The steps between Rust's values and C's that the calls share.
use crate::error::check;
use crate::{sys, Result};
use std::ffi::CStr;
use std::mem::{size_of, transmute_copy, zeroed};
use std::os::raw::{c_char, c_void};
use std::panic::{catch_unwind, AssertUnwindSafe};
use std::ptr;

/// Between two types of one layout.
pub(crate) unsafe fn cast<From: Copy, To: Copy>(value: From) -> To {
    assert_eq!(size_of::<From>(), size_of::<To>());
    transmute_copy(&value)
}

pub(crate) unsafe fn slice<'a, T>(first: *const T, count: usize) -> &'a [T] {
    match count {
        0 => &[],
        _ => std::slice::from_raw_parts(first, count),
    }
}

/// The library's texts are ASCII.
pub(crate) unsafe fn text<'a>(first: *const c_char) -> &'a str {
    std::str::from_utf8_unchecked(CStr::from_ptr(first).to_bytes())
}

pub(crate) fn or_null<T>(value: &Option<T>) -> *const T {
    value.as_ref().map_or(ptr::null(), |given| given)
}

/// Runs a call that has one result.
pub(crate) unsafe fn made<C: Copy, T: Copy>(
    call: impl FnOnce(*mut C) -> sys::amble_status,
) -> Result<T> {
    let mut result = zeroed();
    check(call(&mut result))?;
    Ok(cast(result))
}

/// Replaces the bytes of `out`. A vector that is used again seldom needs a second call.
pub(crate) unsafe fn save(
    out: &mut Vec<u8>,
    call: impl Fn(*mut c_void, usize, *mut usize) -> sys::amble_status,
) -> Result<()> {
    let mut size = 0;
    let mut status = call(out.as_mut_ptr().cast(), out.capacity(), &mut size);
    if size > out.capacity() {
        out.reserve(size - out.len());
        status = call(out.as_mut_ptr().cast(), out.capacity(), &mut size);
    }
    check(status)?;
    out.set_len(size);
    Ok(())
}

/// Replaces the hits of `out`, which are 2D or 3D ones: the two kinds of list have one layout.
pub(crate) unsafe fn all_hits<T>(
    out: &mut Vec<T>,
    call: impl Fn(*mut sys::amble_hits) -> sys::amble_status,
) -> Result<()> {
    out.clear();
    loop {
        let mut hits =
            sys::amble_hits { items: out.as_mut_ptr().cast(), capacity: out.capacity(), count: 0 };
        check(call(&mut hits))?;
        if hits.count <= hits.capacity {
            out.set_len(hits.count);
            return Ok(());
        }
        out.reserve(hits.count);
    }
}

/// Runs a user's callback. A panic must not unwind through C, which would leave a move half done.
pub(crate) fn guarded<T>(callback: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(callback)).unwrap_or_else(|_| std::process::abort())
}

pub(crate) unsafe extern "C" fn release<T>(context: *mut c_void) {
    guarded(|| drop(Box::from_raw(context.cast::<T>())));
}

/// Gives a callback to a call whose def names `release::<T>`. If that fails, it is dropped here.
pub(crate) unsafe fn hand_over<T, Made>(
    callback: T,
    call: impl FnOnce(*mut c_void) -> Result<Made>,
) -> Result<Made> {
    let context = Box::into_raw(Box::new(callback)).cast();
    let result = call(context);
    if result.is_err() {
        release::<T>(context);
    }
    result
}
