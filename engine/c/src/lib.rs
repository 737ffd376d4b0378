//! The functions of `include/udftwin.h`, which says what each takes. It only translates; the runtime does the work.

#![allow(clippy::missing_safety_doc, reason = "the header has each contract")]

use std::cell::RefCell;
use std::ffi::{CStr, CString, OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::panic::{AssertUnwindSafe, catch_unwind};

use arrow::array::{ArrayRef, make_array};
use arrow::datatypes::Field;
use arrow::error::ArrowError;
use arrow::ffi::{FFI_ArrowArray, FFI_ArrowSchema, from_ffi};
use udftwin_runtime::{Argument, CallError, Error, Function, Options, Placement};

/// Conversions allocate their results with it too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ALLOW_CHANGED: u32 = 1;
const CPU: u32 = 2;
const GPU: u32 = 4;

#[repr(C)]
pub enum Status {
    Ok = 0,
    Threw = 1,
    BadInput = 2,
    CannotRun = 3,
}

struct Failure(Status, String);

fn bad_input(why: impl ToString) -> Failure {
    Failure(Status::BadInput, why.to_string())
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(
            if matches!(error, Error::Unavailable(_)) { Status::CannotRun } else { Status::BadInput },
            error.to_string(),
        )
    }
}

impl From<CallError> for Failure {
    fn from(error: CallError) -> Self {
        let status = match error {
            CallError::Threw { .. } => Status::Threw,
            CallError::Failed(_) => Status::CannotRun,
            CallError::Arguments(_) | CallError::Value(_) | CallError::TooLarge => Status::BadInput,
        };
        Self(status, error.to_string())
    }
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs `work` unless a pointer that it needs is null. No panic gets past it.
fn guarded(has_null: bool, work: impl FnOnce() -> Result<(), Failure>) -> Status {
    let work = || if has_null { Err(bad_input("a pointer is NULL")) } else { work() };
    let panicked =
        |_| Err(Failure(Status::CannotRun, "udftwin panicked; check that the arrays are valid".into()));
    let Err(Failure(status, message)) = catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(panicked) else {
        return Status::Ok;
    };
    LAST_ERROR.set(CString::new(message.replace('\0', " ")).unwrap_or_default());
    status
}

#[unsafe(no_mangle)]
pub extern "C" fn udftwin_error() -> *const c_char {
    LAST_ERROR.with_borrow(|message| message.as_ptr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn udftwin_load(
    folder: *const c_char,
    flags: u32,
    function: *mut *mut Function,
) -> Status {
    guarded(folder.is_null() || function.is_null(), || {
        let placement = match flags & !ALLOW_CHANGED {
            0 => Placement::Auto,
            CPU => Placement::Cpu,
            GPU => Placement::Gpu,
            _ => {
                return Err(bad_input(format!("the flags {flags} are unknown, or ask for both CPU and GPU")));
            }
        };
        let options = Options { allow_changed: flags & ALLOW_CHANGED != 0, ..Options::placed(placement) };
        // SAFETY: the caller gives a C string, and room for a pointer.
        unsafe {
            let loaded = Function::load(OsStr::from_bytes(CStr::from_ptr(folder).to_bytes()), &options)?;
            function.write(Box::into_raw(Box::new(loaded)));
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn udftwin_free(_: Option<Box<Function>>) {}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn udftwin_signature(
    function: *const Function,
    args: *mut FFI_ArrowSchema,
    result: *mut FFI_ArrowSchema,
) -> Status {
    guarded(function.is_null() || args.is_null() || result.is_null(), || {
        // SAFETY: the caller gives a loaded function, and room for two schemas.
        unsafe {
            let (name, signature) = ((*function).name(), (*function).signature());
            let fields = FFI_ArrowSchema::try_from(&*signature.args.schema()).map_err(bad_input)?;
            result.write(Field::new(name, signature.returns.to_arrow(), true).try_into().map_err(bad_input)?);
            args.write(fields);
        }
        Ok(())
    })
}

/// # Safety
/// The array is valid Arrow data of that schema, and outlives the result.
unsafe fn borrow(array: &FFI_ArrowArray, schema: &FFI_ArrowSchema) -> Result<ArrayRef, ArrowError> {
    // SAFETY: the caller's promise. The copy has no callback, so dropping it frees nothing.
    unsafe {
        let mut copy = std::ptr::read(array);
        copy.set_release(None);
        from_ffi(copy, schema).map(make_array)
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn udftwin_call(
    function: *const Function,
    count: usize,
    args: *const FFI_ArrowArray,
    types: *const FFI_ArrowSchema,
    result: *mut FFI_ArrowArray,
    exceptions: *mut FFI_ArrowArray,
) -> Status {
    guarded(function.is_null() || args.is_null() || types.is_null() || result.is_null(), || {
        let export = |array: ArrayRef| FFI_ArrowArray::new(&array.to_data());
        // SAFETY: the caller gives a loaded function, `count` valid arrays with their schemas, and room for the
        // results. No result shares a buffer with an argument.
        unsafe {
            let columns = (0..count).map(|at| borrow(&*args.add(at), &*types.add(at)).map(Argument::Array));
            let columns = columns.collect::<Result<_, _>>().map_err(bad_input)?;
            if exceptions.is_null() {
                result.write(export((*function).values(columns)?));
            } else {
                let (values, classes) = (*function).outcomes(columns)?;
                result.write(export(values));
                exceptions.write(export(classes));
            }
        }
        Ok(())
    })
}
