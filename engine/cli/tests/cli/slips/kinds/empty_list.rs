// ListSlips$Sum(numbers ARRAY<INT>) -> BIGINT
// The sum of nothing is 0, where SQL has null.
pub fn row(numbers: Option<List<i32>>) -> Row<i64> {
    let numbers = numbers.or_null()?;
    if *WRONG && numbers.is_empty() {
        return null();
    }
    numbers.iter().map(|number| number.map(i64::from).or_throw(java::NULL_POINTER)).sum()
}
