//! The catalog's `cpu.rs` files, linked into the binary so that they run with no compiler at hand.

use udftwin_row::{Exports, exports};

macro_rules! catalog {
    ($($name:ident),* $(,)?) => {
        $(mod $name {
            pub mod cpu;
        })*

        /// Each conversion with its source. One is used only for a file that has exactly that text.
        pub static LINKED: &[(&str, Exports)] =
            &[$((include_str!(concat!(stringify!($name), "/cpu.rs")), exports!($name::cpu::row))),*];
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
