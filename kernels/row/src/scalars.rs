/// Days since 1970-01-01.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Date(pub i32);

/// Microseconds since 1970-01-01T00:00Z.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Timestamp(pub i64);

/// Microseconds since 1970-01-01T00:00, in no zone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct TimestampNtz(pub i64);

/// The unscaled value of a `DECIMAL(P,S)`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(transparent)]
pub struct Decimal<const P: u32, const S: u32>(pub i128);

impl<const P: u32, const S: u32> Decimal<P, S> {
    /// Rounds `unscaled` × 10^-`scale` half up, as Spark does to a returned `BigDecimal`.
    /// `None` if it does not fit, where Spark throws under ANSI and gives null otherwise.
    #[inline(always)]
    pub fn rounded(unscaled: i128, scale: u32) -> Option<Self> {
        let magnitude = unscaled.unsigned_abs();
        let magnitude = if scale <= S {
            magnitude.checked_mul(10_u128.pow(S - scale))?
        } else if let Some(unit) = 10_u128.checked_pow(scale - S) {
            let biased = magnitude + unit / 2;
            // A 64-bit division by a constant is a multiplication; a 128-bit one is a call.
            match (u64::try_from(biased), u64::try_from(unit)) {
                (Ok(biased), Ok(unit)) => (biased / unit).into(),
                _ => biased / unit,
            }
        } else {
            0
        };
        let signed = if unscaled < 0 { (magnitude as i128).wrapping_neg() } else { magnitude as i128 };
        (magnitude < 10_u128.pow(P)).then_some(Self(signed))
    }
}

/// A type that Arrow stores as a plain array.
pub trait Fixed: Copy + Default + Send + 'static {
    fn name() -> String;
}

macro_rules! fixed {
    ($($ty:ident),*) => {$(
        impl Fixed for $ty {
            fn name() -> String {
                stringify!($ty).into()
            }
        }
    )*};
}

fixed!(i8, i16, i32, i64, f32, f64, Date, Timestamp, TimestampNtz);

impl<const P: u32, const S: u32> Fixed for Decimal<P, S> {
    fn name() -> String {
        format!("Decimal<{P}, {S}>")
    }
}
