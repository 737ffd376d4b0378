//! The dimensions along which a spec varies an argument, and the values of each for any type.

use udftwin_values::shrink::replaced;
use udftwin_values::{Type, Value, parse_cell};

use crate::edge_pools::{self as pools, float_of};
use crate::formats;
use crate::recipe::valid_map;

/// What is known of the UDF beside its types.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// Constants in its code.
    pub(crate) strings: Vec<String>,
    pub(crate) numbers: Vec<f64>,
    /// Patterns for the texts that its regexes and date patterns take.
    pub(crate) formats: Vec<String>,
    pub(crate) timezone: String,
    pub(crate) locale: String,
}

const MAX_CONSTANTS: usize = 16;
/// Either side of the sizes at which vector code and Arrow's views change their ways.
const LENGTHS: [usize; 8] = [1, 12, 13, 31, 32, 33, 64, 65];

impl Hints {
    pub fn new(mut strings: Vec<String>, numbers: Vec<f64>, timezone: &str, locale: &str) -> Self {
        strings.retain(|text| !text.is_empty());
        let formats =
            strings.iter().filter_map(|text| formats::of_constant(text)).take(MAX_CONSTANTS).collect();
        Self { strings, numbers, formats, timezone: timezone.into(), locale: locale.into() }
    }

    pub(crate) fn short_strings(&self) -> impl Iterator<Item = &str> {
        self.strings
            .iter()
            .map(String::as_str)
            .filter(|text| (1..=40).contains(&text.len()))
            .take(MAX_CONSTANTS)
    }

    fn numbers(&self) -> impl Iterator<Item = f64> {
        self.numbers.iter().copied().take(MAX_CONSTANTS)
    }

    /// The constants that could be limits on a length, each with its neighbours.
    fn lengths(&self) -> impl Iterator<Item = usize> {
        let limits = self.numbers().filter(|number| number.fract() == 0.0 && (2.0..=128.0).contains(number));
        limits.take(4).flat_map(|limit| limit as usize - 1..=limit as usize + 1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dimension {
    Nulls,
    Empty,
    Malformed,
    Bounds,
    Signs,
    Text,
    Calendar,
    Decimals,
    Nested,
    Constants,
}

use Dimension::*;

impl Dimension {
    pub const ALL: [(Self, &str); 10] = [
        (Nulls, "Nulls and null elements"),
        (Empty, "Empty strings, arrays, maps and structs"),
        (Nested, "Nested empties and nested nulls"),
        (Malformed, "Malformed input"),
        (Bounds, "Bounds of values and lengths"),
        (Signs, "Signs, zeros, NaN and infinities"),
        (Text, "ASCII, Unicode and encoding-sensitive text"),
        (Calendar, "The epoch, month and year ends, leap days and DST changes"),
        (Decimals, "Decimal precision and scale"),
        (Constants, "Constants in the UDF's code"),
    ];

    /// Values of this dimension, staying as close as they can to `base`, a typical one.
    pub fn values(self, ty: &Type, base: &Value, hints: &Hints) -> Vec<Value> {
        let inside = |dimension: Self| vary_inside(ty, base, |ty, base| dimension.values(ty, base, hints));
        match (self, base) {
            (Nulls, _) => {
                [vec![Value::Null], vary_inside(ty, base, |_, _| vec![Value::Null]), null_elements(ty)]
                    .concat()
            }
            (Empty, _) => [empty(ty), only_empties(ty)].concat(),
            (Nested, _) => vary_inside(ty, base, |ty, base| {
                let nulls = Nulls.values(ty, base, hints).into_iter().skip(1);
                empty(ty).into_iter().chain(nulls).chain(Nested.values(ty, base, hints)).collect()
            }),
            (Bounds | Constants, Value::List(items)) => {
                let lengths: Vec<_> =
                    if self == Bounds { vec![1, 2, 33] } else { hints.lengths().take(6).collect() };
                let sized = lengths
                    .into_iter()
                    .map(|len| Value::List(items.iter().cycle().take(len).cloned().collect()));
                sized.chain(inside(self)).collect()
            }
            (Malformed, Value::List(items)) if !items.is_empty() => {
                let reshaped = [
                    items[1..].to_vec(),
                    [items, &items[..1]].concat(),
                    items.iter().rev().cloned().collect(),
                ];
                reshaped.map(Value::List).into_iter().chain(inside(self)).collect()
            }
            (_, Value::Text(base)) => self.texts(base, hints).into_iter().map(Value::Text).collect(),
            (_, Value::Bytes(base)) => self.byte_strings(base).into_iter().map(Value::Bytes).collect(),
            (Bounds, Value::Bool(_)) => vec![Value::Bool(false), Value::Bool(true)],
            (_, Value::Float(_) | Value::Double(_)) => self.floats(ty, hints),
            (_, Value::Int(_)) => self.integers(ty, hints).into_iter().map(Value::Int).collect(),
            _ => inside(self),
        }
    }

    fn texts(self, base: &str, hints: &Hints) -> Vec<String> {
        let chars: Vec<char> = base.chars().collect();
        let splice = |at: usize, removed: usize, piece: &str| {
            let rest = chars.iter().skip(at + removed).copied();
            chars.iter().copied().take(at).chain(piece.chars()).chain(rest).collect::<String>()
        };
        let sized = |len: usize| {
            chars.iter().chain(chars.is_empty().then_some(&'a')).cycle().take(len).collect::<String>()
        };
        let owned = |texts: &[&str]| texts.iter().map(ToString::to_string).collect::<Vec<_>>();
        // The first number in the text, swapped for others.
        let start = chars.iter().position(char::is_ascii_digit);
        let digits = chars.iter().skip(start.unwrap_or(0)).take_while(|c| c.is_ascii_digit()).count();
        let numbered = |number: &str| start.map_or(number.to_owned(), |start| splice(start, digits, number));
        let (middle, end) = (chars.len() / 2, chars.len());
        match self {
            Malformed => {
                let separators = (0..end).filter(|at| !chars[*at].is_alphanumeric());
                let ends = separators.clone().next().into_iter().chain(separators.rev().take(1));
                let around_separators = ends.flat_map(|at| {
                    let separator = chars[at].to_string();
                    [
                        splice(at, 1, ""),
                        splice(at, 0, &separator),
                        splice(end, 0, &separator),
                        splice(0, at, ""),
                        splice(at + 1, end, ""),
                    ]
                });
                let damaged = [
                    splice(0, 1, ""),
                    splice(end.saturating_sub(1), 1, ""),
                    splice(middle, end, ""),
                    splice(middle, 1, "x"),
                ];
                let padded = [
                    splice(0, 0, " "),
                    splice(end, 0, " "),
                    splice(end, 0, "\n"),
                    splice(end, 0, "x"),
                    splice(end, 0, "0"),
                ];
                damaged
                    .into_iter()
                    .chain(padded)
                    .chain(around_separators)
                    .chain(owned(&pools::MALFORMED_TEXTS))
                    .collect()
            }
            Bounds => LENGTHS.map(sized).into_iter().chain(pools::BOUND_TEXTS.map(numbered)).collect(),
            Signs => pools::SIGNED_TEXTS.map(numbered).into(),
            Text => {
                let placed = pools::FRAGMENTS.iter().enumerate().flat_map(|(index, piece)| {
                    let at_both_ends = format!("{piece}{base}{piece}");
                    let inside = if piece.starts_with(char::is_numeric) {
                        numbered(piece)
                    } else {
                        splice(middle, 0, piece)
                    };
                    // The first three stand for every character of their size, so they also go alone.
                    [at_both_ends, inside].into_iter().chain((index < 3).then(|| piece.to_string()))
                });
                placed
                    .chain([base.to_ascii_uppercase(), base.to_ascii_lowercase()])
                    .chain(owned(&pools::WHOLE_TEXTS))
                    .collect()
            }
            Calendar => {
                let time =
                    base.get(..10).filter(|date| parse_cell(date, &Type::Date).is_ok()).map(|_| &base[10..]);
                let dates = pools::DATES.iter().chain(&pools::DATE_LOOKALIKES);
                time.map(|time| dates.map(|date| format!("{date}{time}")).collect()).unwrap_or_default()
            }
            Constants => {
                let strings =
                    hints.short_strings().flat_map(|text| [text.to_owned(), splice(middle, 0, text)]);
                let limits = hints
                    .numbers()
                    .filter(|_| start.is_some())
                    .take(6)
                    .flat_map(|limit| [limit, limit + 1.0]);
                strings
                    .chain(hints.lengths().map(sized))
                    .chain(limits.map(|limit| numbered(&limit.to_string())))
                    .collect()
            }
            Nulls | Empty | Decimals | Nested => Vec::new(),
        }
    }

    fn byte_strings(self, base: &[u8]) -> Vec<Vec<u8>> {
        match self {
            Bounds => LENGTHS.map(|len| base.iter().cycle().take(len).copied().collect()).into(),
            Text => pools::BYTE_STRINGS.map(<[u8]>::to_vec).into(),
            _ => Vec::new(),
        }
    }

    fn floats(self, ty: &Type, hints: &Hints) -> Vec<Value> {
        let neighbours = |limit: f64| match ty {
            Type::Float => {
                [(limit as f32).next_down(), limit as f32, (limit as f32).next_up()].map(Value::float)
            }
            _ => [limit.next_down(), limit, limit.next_up()].map(Value::double),
        };
        match self {
            Signs => pools::SPECIAL_FLOATS.map(|number| float_of(ty, number)).into(),
            Bounds => pools::float_bounds(ty)
                .into_iter()
                .chain(pools::TRICKY_FLOATS.map(|x| float_of(ty, x)))
                .collect(),
            Constants => hints.numbers().flat_map(neighbours).collect(),
            _ => Vec::new(),
        }
    }

    fn integers(self, ty: &Type, hints: &Hints) -> Vec<i128> {
        let (min, max) = ty.integer_bounds().unwrap_or_default();
        let unit = if let Type::Decimal { scale, .. } = ty { 10_f64.powi((*scale).into()) } else { 1.0 };
        let mut numbers = match (self, ty) {
            (Bounds, Type::Date | Type::Timestamp | Type::TimestampNtz) => vec![min, max],
            (Calendar, Type::Date) => pools::days().collect(),
            (Calendar, Type::Timestamp | Type::TimestampNtz) => pools::timestamps(ty, &hints.timezone),
            (_, Type::Date | Type::Timestamp | Type::TimestampNtz) => Vec::new(),
            (Bounds, _) => pools::integer_bounds((min, max)),
            (Signs, _) => vec![0, 1, -1, 2, 7, -3, 33],
            (Decimals, Type::Decimal { precision, scale }) => pools::decimal_edges(*precision, *scale),
            (Constants, _) => {
                let limits = hints.numbers().map(|limit| (limit * unit).round() as i128);
                limits.flat_map(|limit| [limit.saturating_sub(1), limit, limit.saturating_add(1)]).collect()
            }
            _ => Vec::new(),
        };
        numbers.retain(|number| (min..=max).contains(number));
        numbers
    }
}

fn empty(ty: &Type) -> Vec<Value> {
    match ty {
        Type::String => vec![Value::text(""), Value::text(" ")],
        Type::Binary => vec![Value::Bytes(Vec::new())],
        Type::Array(_) => vec![Value::List(Vec::new())],
        Type::Map(..) => vec![Value::Map(Vec::new())],
        Type::Struct(fields) => vec![Value::Struct(vec![Value::Null; fields.len()])],
        _ => Vec::new(),
    }
}

/// Such a column has rows, and yet its innermost array has no slots.
fn only_empties(ty: &Type) -> Vec<Value> {
    let Type::Array(item) = ty else { return Vec::new() };
    empty(item).into_iter().take(1).map(|item| Value::List(vec![item])).collect()
}

fn null_elements(ty: &Type) -> Vec<Value> {
    let lists = [1, 2].map(|len| Value::List(vec![Value::Null; len]));
    if matches!(ty, Type::Array(_)) { lists.into() } else { Vec::new() }
}

/// Copies of a container, each with one element, key, value or field swapped for a variant of it.
fn vary_inside(ty: &Type, base: &Value, variants: impl Fn(&Type, &Value) -> Vec<Value>) -> Vec<Value> {
    match (ty, base) {
        (Type::Array(item), Value::List(items)) if !items.is_empty() => {
            let variants = variants(item, &items[0]).into_iter().enumerate();
            variants
                .map(|(turn, variant)| Value::List(replaced(items, turn % items.len(), variant)))
                .collect()
        }
        (Type::Map(key_type, value_type), Value::Map(entries)) if !entries.is_empty() => {
            let (key, value) = &entries[0];
            let keys = variants(key_type, key)
                .into_iter()
                .filter(|key| *key != Value::Null)
                .map(|key| (key, value.clone()));
            let values = variants(value_type, value).into_iter().map(|value| (key.clone(), value));
            values.chain(keys).map(|entry| valid_map(replaced(entries, 0, entry))).collect()
        }
        (Type::Struct(fields), Value::Struct(values)) => {
            let of_field = |at: usize| {
                variants(&fields[at].ty, &values[at])
                    .into_iter()
                    .map(move |value| replaced(values, at, value))
            };
            (0..fields.len()).flat_map(of_field).map(Value::Struct).collect()
        }
        _ => Vec::new(),
    }
}
