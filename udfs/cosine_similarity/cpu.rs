use udftwin_row::prelude::*;

#[inline(always)]
pub fn row(a: Option<List<f32>>, b: Option<List<f32>>) -> Row<f64> {
    let (a, b) = (a.or_null()?, b.or_null()?);
    if a.len() != b.len() {
        return throw(java::ILLEGAL_ARGUMENT);
    }
    let (a, b) = a.values().zip(b.values()).or_throw(java::NULL_POINTER)?;
    // Each sum must be taken in Java's order, or its last bits differ.
    let (mut dot, mut squares_a, mut squares_b) = (0.0, 0.0, 0.0);
    for (x, y) in a.iter().zip(b) {
        let (x, y) = (f64::from(*x), f64::from(*y));
        dot += x * y;
        squares_a += x * x;
        squares_b += y * y;
    }
    if squares_a == 0.0 || squares_b == 0.0 { null() } else { Ok(dot / (squares_a * squares_b).sqrt()) }
}
