//! Pointers on the way in, and errors on the way out.

use std::cell::RefCell;
use std::ffi::{CStr, CString, c_char};
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};

use warband::{Error, FileError, InvalidMap, InvalidValue, ReplayError, StorageError};

/// How a call went.
#[repr(i32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WarbandStatus {
    /// It was done.
    Ok,
    /// A pointer that is needed is null.
    NullPointer,
    /// A value is out of its range, is NaN, or asks for what cannot be.
    Invalid,
    /// A unit, a squad or an order is gone, or a name means nothing.
    NotFound,
    /// An array was too short. The count says how long it must be.
    ShortBuffer,
    /// There is no free ground for it.
    NoRoom,
    /// A scenario, a save or a recording cannot be read or written.
    File,
    /// A replay has left its recording.
    Diverged,
    /// A fault in Warband itself. Free the handle, and use it for nothing else.
    Panic,
}

pub(crate) struct Failure(pub WarbandStatus, pub String);

pub(crate) type Result<T = ()> = std::result::Result<T, Failure>;

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Why the last call on this thread that failed did so. The text is good until the next one fails.
#[unsafe(no_mangle)]
pub extern "C" fn warband_last_error() -> *const c_char {
    LAST_ERROR.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// Runs the body of a function, so that neither an error nor a panic gets past.
pub(crate) fn guard(body: impl FnOnce() -> Result) -> WarbandStatus {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        Err(Failure(WarbandStatus::Panic, text.into()))
    });
    let Err(Failure(status, message)) = outcome else { return WarbandStatus::Ok };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // A thread's locals are gone by the time that its exit handlers run.
    LAST_ERROR.try_with(|last| last.replace(message)).ok();
    status
}

pub(crate) fn invalid(cause: impl Display) -> Failure {
    Failure(WarbandStatus::Invalid, cause.to_string())
}

fn null<T>() -> Failure {
    let name = std::any::type_name::<T>().rsplit("::").next().unwrap_or_default();
    Failure(WarbandStatus::NullPointer, format!("a pointer to {name} is null"))
}

pub(crate) unsafe fn given<'a, T>(pointer: *const T) -> Result<&'a T> {
    pointer.as_ref().ok_or_else(null::<T>)
}

pub(crate) unsafe fn lent<'a, T>(pointer: *mut T) -> Result<&'a mut T> {
    pointer.as_mut().ok_or_else(null::<T>)
}

pub(crate) unsafe fn array<'a, T>(pointer: *const T, length: usize) -> Result<&'a [T]> {
    match length {
        0 => Ok(&[]),
        _ if pointer.is_null() => Err(null::<T>()),
        _ if std::alloc::Layout::array::<T>(length).is_err() => {
            Err(invalid(format!("no array is {length} long")))
        }
        _ => Ok(std::slice::from_raw_parts(pointer, length)),
    }
}

pub(crate) unsafe fn text<'a>(pointer: *const c_char) -> Result<&'a str> {
    given(pointer)?;
    CStr::from_ptr(pointer)
        .to_str()
        .map_err(|error| invalid(format!("a string is not UTF-8: {error}")))
}

/// Writes what `make` returns. The pointer is checked first, so that nothing is done in vain.
pub(crate) unsafe fn answer<T>(out: *mut T, make: impl FnOnce() -> Result<T>) -> WarbandStatus {
    guard(|| if out.is_null() { Err(null::<T>()) } else { make().map(|value| out.write(value)) })
}

/// The same for an id, which the caller may have no use for.
pub(crate) unsafe fn answer_id(out: *mut u64, make: impl FnOnce() -> Result<u64>) -> WarbandStatus {
    let mut unwanted = 0;
    answer(if out.is_null() { &raw mut unwanted } else { out }, make)
}

/// The same for a handle, which is null if it could not be made.
pub(crate) unsafe fn hand_out<T>(
    out: *mut *mut T,
    make: impl FnOnce() -> Result<T>,
) -> WarbandStatus {
    answer(out, || {
        out.write(std::ptr::null_mut());
        Ok(Box::into_raw(Box::new(make()?)))
    })
}

pub(crate) unsafe fn take_back<T>(handle: *mut T) {
    if !handle.is_null() {
        guard(|| {
            drop(Box::from_raw(handle));
            Ok(())
        });
    }
}

/// Fills the caller's array, as the head of the header says.
pub(crate) unsafe fn fill<T, I: Iterator<Item = T>>(
    (out, capacity, count): (*mut T, usize, *mut usize),
    items: impl FnOnce() -> Result<I>,
) -> WarbandStatus {
    guard(|| {
        if count.is_null() || out.is_null() && capacity > 0 {
            return Err(if count.is_null() { null::<usize>() } else { null::<T>() });
        }
        let needed = items()?.fold(0, |place, item| {
            if place < capacity {
                out.add(place).write(item);
            }
            place + 1
        });
        count.write(needed);
        let short = || format!("there are {needed}, and the array has room for {capacity}");
        if needed > capacity { Err(Failure(WarbandStatus::ShortBuffer, short())) } else { Ok(()) }
    })
}

/// What a number means that should be one of an enum's. C lets any number through.
macro_rules! choose {
    ($number:expr, $enum:ident { $($variant:ident => $meaning:expr),* $(,)? }) => {
        match $number {
            $(number if number == $enum::$variant as u32 => $meaning,)*
            number => return Err($crate::boundary::invalid(format!("{number} is no {}", stringify!($enum)))),
        }
    };
}
pub(crate) use choose;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::NoSuchUnit(_)
            | Error::NoSuchSquad(_)
            | Error::NoSuchOrder(_)
            | Error::NoSuchKind(_)
            | Error::NoSuchTerrain(_) => WarbandStatus::NotFound,
            Error::NoRoom(_) => WarbandStatus::NoRoom,
            _ => WarbandStatus::Invalid,
        };
        Self(status, error.to_string())
    }
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Self {
        let has_diverged = matches!(error, ReplayError::Diverged(_));
        Self(
            if has_diverged { WarbandStatus::Diverged } else { WarbandStatus::File },
            error.to_string(),
        )
    }
}

macro_rules! failures {
    ($($error:ty => $status:ident),*) => {$(
        impl From<$error> for Failure {
            fn from(error: $error) -> Self {
                Self(WarbandStatus::$status, error.to_string())
            }
        }
    )*};
}
failures!(FileError => File, StorageError => File, InvalidValue => Invalid, InvalidMap => Invalid);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_status_with_its_message() {
        assert_eq!(guard(|| panic!("{} went wrong", 3)), WarbandStatus::Panic);
        assert_eq!(LAST_ERROR.take().to_str(), Ok("3 went wrong"));
    }
}
