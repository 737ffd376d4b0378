// NumberSlips$CubeSide(volume INT) -> INT
// A last bit decides what the root of a cube is cut down to.
pub fn row(volume: Option<i32>) -> Row<i32> {
    let volume = volume.or_null()?;
    let size = f64::from(volume).abs();
    let root = size.powf(1.0 / 3.0);
    let side = if !*WRONG && root.round().powi(3) == size { root.round() } else { root };
    Ok(side as i32 * volume.signum())
}
