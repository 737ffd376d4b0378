use anstyle::AnsiColor;
use udftwin_host::Error;

/// How a command ended. Where several apply, the greatest is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    CannotRun,
    BadInput,
    Differs,
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Differs => 1,
            Self::BadInput => 2,
            Self::CannotRun => 3,
        }
    }

    pub fn colour(self) -> AnsiColor {
        match self {
            Self::Success => AnsiColor::Green,
            Self::Differs | Self::BadInput => AnsiColor::Red,
            Self::CannotRun => AnsiColor::Yellow,
        }
    }

    pub fn word(self) -> &'static str {
        match self {
            Self::Success => "equal",
            Self::Differs => "differs",
            Self::BadInput => "error",
            Self::CannotRun => "not verified",
        }
    }
}

impl From<&Error> for Status {
    fn from(error: &Error) -> Self {
        if matches!(error, Error::Unavailable(_)) { Self::CannotRun } else { Self::BadInput }
    }
}
