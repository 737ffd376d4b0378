/// What a row function returns. `?` passes on a null, an exception or a deferral.
pub type Row<T = ()> = Result<T, Stop>;

/// A row's end without a value. What the row has written so far is dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    Null,
    /// The exception's full class name, or Spark's error condition.
    Throw(&'static str),
    /// Why this conversion leaves the row to the JVM.
    Defer(&'static str),
    /// The row function misused a writer.
    Fault(&'static str),
}

#[inline(always)]
pub fn null<T>() -> Row<T> {
    Err(Stop::Null)
}

#[inline(always)]
pub fn throw<T>(class: &'static str) -> Row<T> {
    Err(Stop::Throw(class))
}

#[inline(always)]
pub fn defer<T>(reason: &'static str) -> Row<T> {
    Err(Stop::Defer(reason))
}

/// The two things that Java code does with a missing value.
pub trait OrStop<T> {
    fn or_null(self) -> Row<T>;
    fn or_throw(self, class: &'static str) -> Row<T>;
}

impl<T> OrStop<T> for Option<T> {
    #[inline(always)]
    fn or_null(self) -> Row<T> {
        self.ok_or(Stop::Null)
    }

    #[inline(always)]
    fn or_throw(self, class: &'static str) -> Row<T> {
        self.ok_or(Stop::Throw(class))
    }
}
