//! The scalar values on which native code most often parts from the JVM.

use chrono::{DateTime, Offset, TimeZone};
use chrono_tz::Tz;
use udftwin_values::{MICROS_PER_DAY, Type, Value, parse_cell};

/// Pieces to put inside other text, each standing for a kind of fault.
pub const FRAGMENTS: [&str; 22] = [
    "é",                // two bytes
    "日",               // three bytes
    "\u{1F980}",        // two UTF-16 units
    "e\u{301}",         // a combining mark
    "ß\u{FB01}",        // upper case makes these longer
    "\u{130}",          // lower case makes this longer
    "\u{212A}",         // lower case makes this ASCII
    "ı\u{17F}",         // upper case makes these ASCII
    "\u{1C6}",          // title case is not upper case
    "\u{2C5F}\u{A7CF}", // their case depends on the Unicode version
    "\u{967}",          // a digit to `parseInt`, but not to `\d`
    "\u{FF11}\u{FF21}", // full width; sorts after a surrogate pair in UTF-16
    "\u{A0}",           // a space to nearly nothing
    "\u{2003}",         // a space to `strip`, but not to `trim`
    "\u{2}",            // a space to `trim` alone
    "\u{1F}",           // a space to `trim` and `strip`, but not to `\s`
    "\t\u{B}\u{C}",
    "\r\n",
    "\u{85}\u{2028}", // line ends to a regex
    "\0",
    "\u{FEFF}\u{FFFD}",
    "\u{7F}\u{80}\u{7FF}\u{800}\u{FFFF}\u{10000}\u{10FFFF}", // where UTF-8 changes length
];

pub const WHOLE_TEXTS: [&str; 10] = [
    "Hello, World!",
    "UPPER lower",
    " !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~",
    "/09:@AZ[`az{",
    "Α1Σ ΑΣ-Α",
    "café crème",
    "a\rb",
    "a%20b+c%C3%A9%e2%82%ac",
    "%ED%B0%81%FF%C0%80%F0%9F%98",
    "<U+0041> \\n \\|",
];

pub const MALFORMED_TEXTS: [&str; 10] =
    ["null", "?", "%", "%G1", "%-1", "a,,b,,", ";", "1.2.3", "{\"a\":", "@"];
pub const SIGNED_TEXTS: [&str; 9] = ["0", "-0", "+7", "-1", "007", "-", "NaN", "-Infinity", "2.5f"];
pub const BOUND_TEXTS: [&str; 7] =
    ["255", "256", "2147483647", "2147483648", "-2147483648", "9223372036854775807", "9223372036854775808"];

pub const BYTE_STRINGS: [&[u8]; 9] = [
    b"\0",
    b"\x7F\x80\xFF",
    b"plain",
    "é\u{1F980}".as_bytes(),
    b"\xED\xB0\x81",
    b"\xC0\x80",
    b"\xF0\x9F\x98",
    b"\xF4\x90\x80\x80",
    b"\xE0\x9F\xBFa",
];

pub const DATES: [&str; 24] = [
    "1970-01-01",
    "1969-12-31",
    "2023-01-31",
    "2023-04-30",
    "2023-02-28",
    "2023-03-01",
    "2024-02-29",
    "2000-02-29",
    "1900-02-28",
    "2100-03-01",
    "1999-12-31",
    "2000-01-01",
    "2020-12-31",
    "2021-01-03",
    "2021-01-04",
    "2024-12-30",
    "2023-03-12",
    "2011-12-30",
    "1582-10-10",
    "1400-06-01",
    "0001-01-01",
    "0000-01-01",
    "9999-12-31",
    "10000-01-01",
];

/// They look like dates, and a strict parser refuses most.
pub const DATE_LOOKALIKES: [&str; 9] = [
    "2023-02-29",
    "1900-02-29",
    "2023-04-31",
    "2023-13-01",
    "2023-00-10",
    "2023-01-00",
    "2023-1-5",
    "+10000-01-01",
    "-0001-12-31",
];

pub const SPECIAL_FLOATS: [f64; 12] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    f64::NAN,
    -f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    0.5,
    -6.5,
    2.5,
    0.499_999_999_999_999_94,
];
/// Where printing, rounding and casts change their ways.
pub const TRICKY_FLOATS: [f64; 9] =
    [0.1, 1.005, 0.0005, 300.7, 12_345_678.0, 3e9, 9_007_199_254_740_992.0, -1e19, 2e23];

pub fn float_of(ty: &Type, number: f64) -> Value {
    if *ty == Type::Float { Value::float(number as f32) } else { Value::double(number) }
}

pub fn float_bounds(ty: &Type) -> [Value; 4] {
    match ty {
        Type::Float => [f32::MAX, f32::MIN, f32::MIN_POSITIVE, f32::from_bits(1)].map(Value::float),
        _ => [f64::MAX, f64::MIN, f64::MIN_POSITIVE, f64::from_bits(1)].map(Value::double),
    }
}

pub fn integer_bounds((min, max): (i128, i128)) -> Vec<i128> {
    let narrower = [8, 16, 32, 64]
        .into_iter()
        .flat_map(|bits| [(1 << (bits - 1)) - 1, 1 << (bits - 1), -(1 << (bits - 1)) - 1]);
    [min, min + 1, max - 1, max].into_iter().chain(narrower.filter(|n| (min..=max).contains(n))).collect()
}

/// Unscaled values: halves at each of the last places, a digit either side of them, and powers of ten.
pub fn decimal_edges(precision: u8, scale: u8) -> Vec<i128> {
    let one = 10_i128.pow(scale.into());
    let halves = (0..precision.min(4)).map(|place| 5 * 10_i128.pow(place.into()));
    let near_halves = halves.flat_map(|half| [half, -half, half - 1, 3 * half, 5 * half]);
    near_halves.chain([one, one / 2, one + one / 2, one - 1, 10_i128.pow(u32::from(precision) - 1)]).collect()
}

pub fn days() -> impl Iterator<Item = i128> {
    DATES.into_iter().filter_map(|date| match parse_cell(date, &Type::Date) {
        Ok(Value::Int(days)) => Some(days),
        _ => None,
    })
}

/// Each edge date's start, the microsecond before the first few, and the clock changes in `zone` and New
/// York.
pub fn timestamps(ty: &Type, zone: &str) -> Vec<i128> {
    let midnights = days().map(|day| day * MICROS_PER_DAY);
    let mut micros: Vec<_> =
        midnights.chain(days().take(12).step_by(2).map(|day| day * MICROS_PER_DAY - 1)).collect();
    for zone in zone.parse().into_iter().chain([Tz::America__New_York]) {
        for (second, offsets) in clock_changes(zone) {
            // Without a zone, these are the times on the wall: the edges of the gap or overlap, and its
            // middle.
            let shifts = if *ty == Type::Timestamp {
                vec![0]
            } else {
                vec![offsets.0, offsets.1, (offsets.0 + offsets.1) / 2]
            };
            micros.extend(
                shifts
                    .into_iter()
                    .map(|shift| i128::from(second + shift) * 1_000_000)
                    .flat_map(|at| [at - 1, at]),
            );
        }
    }
    micros
}

/// Each change in 2023, with the offsets before and after it.
fn clock_changes(zone: Tz) -> impl Iterator<Item = (i64, (i64, i64))> {
    const START_OF_2023: i64 = 1_672_531_200;
    const STEP: i64 = 1800;
    let offset = move |second| {
        let instant = DateTime::from_timestamp(second, 0).unwrap_or_default().naive_utc();
        i64::from(zone.offset_from_utc_datetime(&instant).fix().local_minus_utc())
    };
    let seconds = (0..365 * 48).map(|step| START_OF_2023 + step * STEP);
    seconds
        .map(move |second| (second, (offset(second - STEP), offset(second))))
        .filter(|(_, (old, new))| old != new)
}
