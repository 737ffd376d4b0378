//! Each thread's machine, and a row's way through the tiers.

use std::cell::{Cell, RefCell};
use std::ptr;

use super::{Machine, STACK_BYTES, Snapshot, ToCell, WriteCell, lean, stack_position};
use crate::stop::{Row, Stop};

struct Owner(Option<Machine>);

impl Drop for Owner {
    fn drop(&mut self) {
        CURRENT.set(ptr::null_mut());
    }
}

thread_local! {
    static OWNER: RefCell<Owner> = const { RefCell::new(Owner(None)) };
    /// Its machine, or null. Having no destructor, this is found in one step.
    static CURRENT: Cell<*mut Machine> = const { Cell::new(ptr::null_mut()) };
}

/// A tier of lean code. It gives the word of its result, as [`WriteCell::write_word`] takes it.
pub trait Tier<A>: FnOnce(&mut Machine, A) -> Option<i64> {}

impl<A, F: FnOnce(&mut Machine, A) -> Option<i64>> Tier<A> for F {}

/// This thread's, with the snapshot's objects as they were. Null if there is no memory for it.
#[inline(never)]
fn restored(snapshot: &'static Snapshot) -> *mut Machine {
    // SAFETY: the machine is this thread's, and between rows nothing else uses it.
    if unsafe { CURRENT.get().as_ref() }.is_none_or(|machine| !ptr::eq(machine.snapshot, snapshot)) {
        OWNER.with_borrow_mut(|Owner(machine)| {
            *machine = Machine::new(snapshot);
            CURRENT.set(machine.as_mut().map_or(ptr::null_mut(), ptr::from_mut));
        });
    }
    // SAFETY: the same.
    unsafe { CURRENT.get().as_mut() }.into_iter().for_each(Machine::restore);
    CURRENT.get()
}

impl Machine {
    fn restore(&mut self) {
        let changed = std::mem::replace(&mut self.changed, size_of_val(self.snapshot.words) as i32);
        let words = &self.snapshot.words[changed as usize / 8..];
        // SAFETY: `new` put the same words there.
        unsafe { self.at(changed, 0).cast::<u64>().copy_from_nonoverlapping(words.as_ptr(), words.len()) };
        self.ready_for = if lean::can_run() { self.snapshot } else { ptr::null() };
    }

    /// The snapshot is this machine's, but is a constant where this is inlined.
    #[inline(always)]
    fn start(&mut self, snapshot: &Snapshot) {
        (self.next, self.is_null) = (size_of_val(snapshot.words), false);
        self.stack_limit = stack_position().wrapping_sub(STACK_BYTES);
    }
}

/// Runs one row, on each tier in turn until one has an outcome. `general` takes the cell of all its arguments, and
/// returns that of the result.
///
/// # Safety
/// The converter wrote the three for this snapshot, and none calls this.
#[inline(always)]
pub unsafe fn run<A: ToCell + Copy, W: WriteCell>(
    snapshot: &'static Snapshot,
    arguments: A,
    out: &mut W,
    first: impl Tier<A>,
    second: impl Tier<A>,
    general: unsafe fn(&mut Machine, i32) -> Option<i32>,
) -> Row<W::Value> {
    // SAFETY: the machine is this thread's, and nothing else uses it until the row ends.
    let (machine, runs_lean) = match unsafe { CURRENT.get().as_mut() } {
        Some(machine) if ptr::eq(machine.ready_for, snapshot) => (machine, true),
        _ => {
            std::hint::cold_path();
            // SAFETY: the same.
            let machine = unsafe { restored(snapshot).as_mut() }
                .ok_or(Stop::Defer("there is no memory for the arena"))?;
            let runs_lean = !machine.ready_for.is_null();
            (machine, runs_lean)
        }
    };
    machine.start(snapshot);
    match if runs_lean { first(machine, arguments) } else { None } {
        Some(word) => out.write_word(machine, word),
        None if machine.is_null => Err(Stop::Null),
        // Without the box, each row would store its arguments for this call.
        None => run_slowly(machine, std::hint::black_box(arguments), out, second, general),
    }
}

#[inline(never)]
fn run_slowly<A: ToCell + Copy, W: WriteCell>(
    machine: &mut Machine,
    arguments: A,
    out: &mut W,
    second: impl Tier<A>,
    general: unsafe fn(&mut Machine, i32) -> Option<i32>,
) -> Row<W::Value> {
    let start_again = |machine: &mut Machine| {
        if machine.ready_for.is_null() {
            machine.restore();
        }
        machine.start(machine.snapshot);
    };
    start_again(machine);
    match if machine.ready_for.is_null() { None } else { second(machine, arguments) } {
        Some(word) => return out.write_word(machine, word),
        None if machine.is_null => return Err(Stop::Null),
        None => start_again(machine),
    }
    (machine.changed, machine.ready_for) = (machine.snapshot.writable, ptr::null());
    (machine.thrown, machine.stop) = (0, Stop::Defer("an exception that nothing caught"));
    // SAFETY: the promise of `run`'s caller.
    let result = arguments.to_cell(machine).and_then(|cell| unsafe { general(machine, cell) });
    match result.ok_or(machine.stop)? {
        0 => Err(Stop::Null),
        cell => out.write_cell(machine, cell),
    }
}
