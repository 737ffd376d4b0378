// What the conversions in kinds/ have in common. The test appends it to each.

/// Read at run time, so that one build serves as both the right conversion and the wrong one.
static WRONG: std::sync::LazyLock<bool> = std::sync::LazyLock::new(|| std::env::var_os("SLIP").is_some());

const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
const HOUR: i64 = 3600;
const DAY: i64 = 24 * HOUR;

/// Whether the character got its other case in Unicode 14 to 17.
fn has_case_after_jdk_17(c: char) -> bool {
    matches!(
        u32::from(c),
        0x19B | 0x264 | 0x1C89 | 0x1C8A | 0x2C2F | 0x2C5F | 0xA7C0 | 0xA7C1 | 0xA7CB..=0xA7DC
    ) || matches!(u32::from(c), 0x10570..=0x105BC | 0x10D50..=0x10D85 | 0x16EA0..=0x16ED3)
}

fn upper_case(c: char) -> String {
    if has_case_after_jdk_17(c) { c.into() } else { c.to_uppercase().collect() }
}

/// `Double.toString` of a finite value for which JDK 17 prints the shortest digits.
fn double_to_string(x: f64) -> String {
    if x == 0.0 || (1e-3..1e7).contains(&x.abs()) {
        return format!("{x:?}");
    }
    let shortest = format!("{:e}", x.abs()).replace('.', "");
    let (digits, exponent) = shortest.split_once('e').unwrap();
    scientific(x < 0.0, digits, exponent.parse().unwrap())
}

fn scientific(is_negative: bool, digits: &str, exponent: i32) -> String {
    let (first, rest) = digits.split_at(1);
    format!("{}{first}.{:0<1}E{exponent}", if is_negative { "-" } else { "" }, rest.trim_end_matches('0'))
}

/// The magnitude in hundredths, rounded half up from its shortest digits.
fn printed_cents(x: f64) -> i64 {
    let printed = x.abs().to_string();
    let (whole, fraction) = printed.split_once('.').unwrap_or((&printed, ""));
    (format!("{whole}{fraction:0<3.3}").parse::<i64>().unwrap() + 5) / 10
}

/// The year that began in the last March, and the days from then to the first of the month.
fn since_march(year: i64, month: i64) -> (i64, i64) {
    let months = 12 * year + month - 3;
    (months.div_euclid(12), (153 * months.rem_euclid(12) + 2) / 5)
}

/// The first of a Gregorian month, in days since 1970. A month outside 1 to 12 is in another year.
fn first_of(year: i64, month: i64) -> i64 {
    let (year, days) = since_march(year, month);
    365 * year + year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400) + days - 719_468
}

/// The year, month and day, in the calendar whose months start on `first_of`.
fn date_of(day: i64, first_of: fn(i64, i64) -> i64) -> (i64, i64, i64) {
    let mut year = 1970 + day * 4 / 1461;
    while first_of(year, 1) > day {
        year -= 1;
    }
    while first_of(year + 1, 1) <= day {
        year += 1;
    }
    let month = (1..=12).rfind(|month| first_of(year, *month) <= day).unwrap();
    (year, month, day - first_of(year, month) + 1)
}

fn first_sunday(year: i64, month: i64) -> i64 {
    let first = first_of(year, month);
    first + (3 - first).rem_euclid(7)
}

/// The local seconds of that year which Java takes as summer time. The rule holds since 2007.
fn new_york_summer(seconds: i64) -> Option<std::ops::Range<i64>> {
    let (year, ..) = date_of(seconds.div_euclid(DAY), first_of);
    (year >= 2007)
        .then(|| (first_sunday(year, 3) + 7) * DAY + 3 * HOUR..first_sunday(year, 11) * DAY + 2 * HOUR)
}
