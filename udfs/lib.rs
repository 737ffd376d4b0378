//! The catalog, linked into the binary so that it runs with no compiler and no file at hand.

use udftwin_row::{Exports, exports};

pub struct Entry {
    pub name: &'static str,
    /// By name, the text of what is needed to run it.
    pub files: &'static [(&'static str, &'static str)],
    pub spec: &'static str,
    /// It serves only a `cpu.rs` with exactly the text of this one.
    pub exports: Exports,
}

macro_rules! file_of {
    ($name:ident, $file:literal) => {
        ($file, include_str!(concat!(stringify!($name), "/", $file)))
    };
}

macro_rules! catalog {
    ($($name:ident),* $(,)?) => {
        $(mod $name {
            pub mod cpu;
        })*

        pub static ENTRIES: &[Entry] = &[$(Entry {
            name: stringify!($name),
            files: &[file_of!($name, "udf.toml"), file_of!($name, "cpu.rs"), file_of!($name, "kernel.cu")],
            // A link, so that a package of this crate has the specs too.
            spec: include_str!(concat!("specs/", stringify!($name), ".feature")),
            exports: exports!($name::cpu::row),
        }),*];
    };
}

catalog![
    compare_versions,
    cosine_similarity,
    email_mask,
    haversine,
    ipv4_to_long,
    iso_week,
    levenshtein,
    luhn_valid,
    normalize_tags,
    phone_format,
    query_param,
    sales_tax,
    session_count,
    sha256_hex,
    url_decode,
    url_encode,
    word_count
];
