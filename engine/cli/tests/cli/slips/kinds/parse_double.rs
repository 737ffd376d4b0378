// NumberSlips$IsNumber(s STRING) -> BOOLEAN
// Java takes type suffixes and hexadecimal, and only its own names for infinity and NaN.
pub fn row(s: Option<Str>) -> Row<bool> {
    let s = s.or_null()?;
    let text = java::trim(s);
    if *WRONG {
        return Ok(text.parse::<f64>().is_ok());
    }
    let number = unsigned(&text);
    let literal = number.strip_suffix(['f', 'F', 'd', 'D']).unwrap_or(number).to_ascii_lowercase();
    let (radix, digits, exponent) = match literal.strip_prefix("0x") {
        Some(hex) => hex.split_once('p').map_or((16, hex, ""), |(digits, exponent)| (16, digits, exponent)),
        None => {
            literal.split_once('e').map_or((10, &*literal, "0"), |(digits, exponent)| (10, digits, exponent))
        }
    };
    let is_finite = are_digits(&digits.replacen('.', "", 1), radix) && are_digits(unsigned(exponent), 10);
    Ok(is_finite || number == "NaN" || number == "Infinity")
}

fn unsigned(text: &str) -> &str {
    text.strip_prefix(['+', '-']).unwrap_or(text)
}

fn are_digits(text: &str, radix: u32) -> bool {
    !text.is_empty() && text.chars().all(|c| c.is_digit(radix))
}
