//! The loop around a row function, and the C entry points that the engine calls.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

use crate::ffi::{ArrowArray, ArrowSchema, Parts, Source};
use crate::read::{Argument, Read};
use crate::stop::{Row, Stop};
use crate::write::{ColumnOut, Returned, TextOut, ValueOut, Writer};

/// A built conversion.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Exports {
    /// Writes a string array: the Rust type of each argument, then that of the result's writer.
    pub describe: unsafe extern "C" fn(types: *mut ArrowArray),
    /// Takes a struct array of the described arguments. Writes the results, and a struct array of
    /// (row BIGINT, kind TINYINT, text STRING) for the rows that threw (0), deferred (1) or crashed (2).
    pub call:
        unsafe extern "C" fn(&ArrowArray, &ArrowSchema, values: *mut ArrowArray, stops: *mut ArrowArray),
    /// Makes panics report their line to the engine, and print nothing. For a library of its own only.
    pub capture_panics: extern "C" fn(),
}

/// The [`Exports`] of a row function.
#[macro_export]
macro_rules! exports {
    ($row:path) => {{
        use $crate::ffi::{ArrowArray, ArrowSchema, Source};
        unsafe extern "C" fn describe(types: *mut ArrowArray) {
            // SAFETY: the engine passes room for an array.
            unsafe { types.write($crate::shell::describe(&$row)) }
        }
        unsafe extern "C" fn call(
            args: &ArrowArray,
            schema: &ArrowSchema,
            values: *mut ArrowArray,
            stops: *mut ArrowArray,
        ) {
            // SAFETY: the engine passes valid arguments of the described types, and room for two arrays.
            unsafe {
                let (results, stopped) = $crate::shell::call(
                    &$row,
                    // Only a call made here, where its type is known, is sure to be inlined into the loop.
                    #[inline(always)]
                    |args, out| $crate::shell::RowFunction::apply(&$row, args, out),
                    Source::new(args, schema),
                );
                values.write(results);
                stops.write(stopped);
            }
        }
        $crate::Exports { describe, call, capture_panics: $crate::shell::capture_panics }
    }};
}

/// A function of `Option`s that returns its result, or builds it in a last parameter.
/// `Shape` only keeps the implementations apart.
#[diagnostic::on_unimplemented(
    message = "`row` does not have the shape of a row function",
    note = "it takes an `Option` for each argument, and returns `Row<T>`; or it also takes a writer and \
        returns `Row`",
    note = "`udftwin skeleton NAME --print` shows the signature for this UDF"
)]
pub trait RowFunction<'a, Shape> {
    type Args: Read;
    type Out: Writer;

    fn argument_names() -> Vec<String>;
    fn apply(&self, args: Self::Args, out: &mut Self::Out) -> Row<<Self::Out as Writer>::Value>;
}

pub struct Returns;
pub struct Builds;

macro_rules! row_function {
    () => {};
    ($(($A:ident $index:tt))+) => {
        row_function!(@impl Returns, R: Returned, ValueOut<R>, Fn($(Option<$A>),+) -> Row<R>,
            [$($A)+], |function, args, _out| function($(args.$index),+));
        row_function!(@impl Builds, W: Writer, W, Fn($(Option<$A>,)+ &mut W) -> Row<W::Value>,
            [$($A)+], |function, args, out| function($(args.$index,)+ out));
    };
    (@impl $shape:ident, $R:ident: $bound:ident, $writer:ty, $signature:path,
     [$($A:ident)+], |$function:ident, $args:ident, $out:ident| $body:expr) => {
        impl<'a, F: Copy + $signature, $R: $bound, $($A: Argument<'a>),+>
            RowFunction<'a, ($shape, $R, $($A,)+)> for F
        {
            type Args = ($(Option<$A>,)+);
            type Out = $writer;

            fn argument_names() -> Vec<String> {
                vec![$($A::name()),+]
            }

            #[inline(always)]
            fn apply(&self, $args: Self::Args, $out: &mut $writer) -> Row<<$writer as Writer>::Value> {
                let $function = *self;
                $body
            }
        }
    };
}

crate::for_each_tuple!(row_function);

pub fn describe<'a, Shape, F: RowFunction<'a, Shape>>(_: &F) -> ArrowArray {
    let mut names = ColumnOut::<TextOut>::with_capacity(0);
    for name in F::argument_names().into_iter().chain([F::Out::name()]) {
        names.push_str(&name).expect("type names are short");
    }
    names.finish().export()
}

thread_local! {
    static LAST_PANIC: Cell<Option<String>> = const { Cell::new(None) };
}

pub extern "C" fn capture_panics() {
    panic::set_hook(Box::new(|panic| LAST_PANIC.set(Some(panic.to_string().replace('\n', " ")))));
}

#[derive(Default)]
struct Stops {
    rows: Vec<i64>,
    kinds: Vec<i8>,
    texts: Option<ColumnOut<TextOut>>,
}

impl Stops {
    #[inline(never)]
    fn record(&mut self, row: usize, stop: Stop) {
        match stop {
            Stop::Throw(class) => self.push(row, 0, class),
            Stop::Defer(reason) => self.push(row, 1, reason),
            Stop::Fault(what) => self.push(row, 2, what),
            Stop::Null => {}
        }
    }

    fn push(&mut self, row: usize, kind: i8, text: &str) {
        self.rows.push(row as i64);
        self.kinds.push(kind);
        let texts = self.texts.get_or_insert_with(|| ColumnOut::with_capacity(0));
        if texts.push_str(text).is_err() {
            texts.push_null();
        }
    }

    fn finish(self) -> Parts {
        let texts = self.texts.unwrap_or_else(|| ColumnOut::with_capacity(0));
        let stops = Parts::new(self.rows.len()).child(i64::into_parts(self.rows));
        stops.child(i8::into_parts(self.kinds)).child(texts.finish())
    }
}

/// Runs `apply`, which calls the row function, on each row. A panic costs its own row, and the loop goes
/// on after it.
///
/// # Safety
/// `args` is a struct array of the function's argument types.
pub unsafe fn call<'a, Shape, F: RowFunction<'a, Shape>>(
    _: &F,
    apply: impl Fn(F::Args, &mut F::Out) -> Row<<F::Out as Writer>::Value>,
    args: Source<'a>,
) -> (ArrowArray, ArrowArray) {
    let rows = args.rows();
    // SAFETY: the caller's promise. Each argument type is an `Argument<'a>`, so no value outlives `args`.
    let columns = unsafe { F::Args::open(std::mem::transmute::<Source<'a>, Source<'static>>(args)) };
    let mut out = ColumnOut::<F::Out>::with_capacity(rows);
    let mut stops = Stops::default();
    let run = |out: &mut ColumnOut<F::Out>, stops: &mut Stops| {
        #[cfg(target_arch = "x86_64")]
        if has_avx2() {
            // SAFETY: the processor has the features, and `columns` has `rows` rows.
            return unsafe { run_with_avx2(&apply, columns, rows, out, stops) };
        }
        // SAFETY: `columns` has `rows` rows.
        unsafe { run_remaining(&apply, columns, rows, out, stops) }
    };
    while panic::catch_unwind(AssertUnwindSafe(|| run(&mut out, &mut stops))).is_err() {
        stops.push(out.slots(), 2, LAST_PANIC.take().as_deref().unwrap_or("panicked"));
        out.push_null();
    }
    (out.finish().export(), stops.finish().export())
}

/// # Safety
/// `columns` has `rows` rows.
#[inline(always)]
unsafe fn run_remaining<Args: Read, W: Writer>(
    apply: &impl Fn(Args, &mut W) -> Row<W::Value>,
    columns: Args::Buffers,
    rows: usize,
    out: &mut ColumnOut<W>,
    stops: &mut Stops,
) {
    for row in out.slots()..rows {
        // SAFETY: the caller's promise.
        let args = unsafe { Args::get(&columns, row) };
        let result = out.push_with(
            #[inline(always)]
            |out| (*apply)(args, out),
        );
        if let Err(stop) = result {
            stops.record(row, stop);
            out.push_null();
        }
    }
}

#[cfg(target_arch = "x86_64")]
pub(crate) fn has_avx2() -> bool {
    use std::arch::is_x86_feature_detected as has;
    has!("avx2") && has!("bmi1") && has!("bmi2") && has!("lzcnt") && has!("popcnt") && has!("fma")
}

/// The same loop with a wider instruction set, which reaches all that is inlined into it.
/// Rust never fuses a multiply and an add by itself, so no result changes.
///
/// # Safety
/// As [`run_remaining`], and [`has_avx2`].
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt,fma")]
unsafe fn run_with_avx2<Args: Read, W: Writer>(
    apply: &impl Fn(Args, &mut W) -> Row<W::Value>,
    columns: Args::Buffers,
    rows: usize,
    out: &mut ColumnOut<W>,
    stops: &mut Stops,
) {
    // SAFETY: the caller's promise.
    unsafe { run_remaining(apply, columns, rows, out, stops) }
}
