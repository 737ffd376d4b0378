// TextSlips$Capitalize(s STRING) -> STRING
// A digraph's title case is not its upper case.
pub fn row(s: Option<Str>, out: &mut TextOut) -> Row {
    let s = s.or_null()?;
    let mut chars = s.chars();
    let Some(first) = chars.next() else { return Ok(()) };
    let shifted = |by: u32| char::from_u32(u32::from(first) + by).unwrap();
    out.push_char(match first {
        'Ǆ'..='ǆ' if !*WRONG => 'ǅ',
        'Ǉ'..='ǉ' if !*WRONG => 'ǈ',
        'Ǌ'..='ǌ' if !*WRONG => 'ǋ',
        'Ǳ'..='ǳ' if !*WRONG => 'ǲ',
        // Georgian has no title case, and charAt sees only half of a wide character.
        '\u{10D0}'..='\u{10FF}' | '\u{10000}'.. => first,
        'ᾀ'..='ᾇ' | 'ᾐ'..='ᾗ' | 'ᾠ'..='ᾧ' => shifted(8),
        'ᾳ' | 'ῃ' | 'ῳ' => shifted(9),
        _ => upper_case(first).parse().unwrap_or(first),
    });
    out.push_str(chars.as_str());
    Ok(())
}
