use crate::raw::{cast, text};
use crate::{sys, ErrorCode};
use std::fmt;

/// A call was refused, and nothing has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error {
    /// The kind of failure.
    pub code: ErrorCode,
    /// The argument or field at fault, or an empty string.
    pub field: &'static str,
    /// A sentence that names the cause.
    pub message: &'static str,
}

/// What a call that can be refused gives.
pub type Result<T> = std::result::Result<T, Error>;

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.message)
    }
}

impl std::error::Error for Error {}

/// The library's errors are constants.
pub(crate) unsafe fn check(status: sys::amble_status) -> Result<()> {
    match status.as_ref() {
        None => Ok(()),
        Some(error) => Err(Error {
            code: cast(error.code),
            field: text(error.field),
            message: text(error.message),
        }),
    }
}

/// For what C cannot check, such as the length of an array.
pub(crate) fn require(holds: bool, field: &'static str, message: &'static str) -> Result<()> {
    holds.then_some(()).ok_or(Error { code: ErrorCode::Invalid, field, message })
}
