// ListSlips$Sum(numbers ARRAY<INT>) -> BIGINT
// Unboxing a null throws.
pub fn row(numbers: Option<List<i32>>) -> Row<i64> {
    let numbers = numbers.or_null()?;
    let present = numbers.iter().filter(|number| !*WRONG || number.is_some());
    present.map(|number| number.map(i64::from).or_throw(java::NULL_POINTER)).sum()
}
