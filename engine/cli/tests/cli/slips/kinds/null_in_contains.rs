// ListSlips$Contains(numbers ARRAY<INT>, wanted INT) -> BOOLEAN
// A null is not the zero that lies under it.
pub fn row(numbers: Option<List<i32>>, wanted: Option<i32>) -> Row<bool> {
    let (numbers, wanted) = (numbers.or_null()?, wanted.or_null()?);
    Ok(numbers
        .iter()
        .any(|number| if *WRONG { number.unwrap_or_default() == wanted } else { number == Some(wanted) }))
}
