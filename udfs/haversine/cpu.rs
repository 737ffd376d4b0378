use std::f64::consts::{FRAC_PI_2, PI};
use std::hint::select_unpredictable;

use udftwin_row::prelude::*;

const EARTH_RADIUS_KM: f64 = 6371.0088;
/// What `f64` leaves out of π/2.
const HALF_PI_REST: f64 = 6.123_233_995_736_766e-17;

#[inline(always)]
pub fn row(lat1: Option<f64>, lon1: Option<f64>, lat2: Option<f64>, lon2: Option<f64>) -> Row<f64> {
    let (lat1, lon1, lat2, lon2) = (lat1.or_null()?, lon1.or_null()?, lat2.or_null()?, lon2.or_null()?);
    if !(lat1.abs() <= 90.0 && lat2.abs() <= 90.0 && lon1.abs() <= 180.0 && lon2.abs() <= 180.0) {
        return throw(java::ILLEGAL_ARGUMENT);
    }
    // Java's own arguments, each moved to where it is a sine within ±π/2. The subtractions are exact
    // where it matters: near a zero of the result.
    let complement = |angle: f64| FRAC_PI_2 - angle.abs() + HALF_PI_REST;
    let half_lon = ((lon2 - lon1).to_radians() / 2.0).abs();
    let folded_lon = half_lon.min(PI - half_lon + 2.0 * HALF_PI_REST);
    let cosines = sine(complement(lat1.to_radians())) * sine(complement(lat2.to_radians()));
    let (sin_lon, cos_lon) = (sine(folded_lon), sine(complement(half_lon)));
    let (sin_near, sin_far) =
        (sine((lat2 - lat1).to_radians() / 2.0), sine((lat2 + lat1).to_radians() / 2.0));
    let near = sin_near * sin_near + cosines * (sin_lon * sin_lon);
    let far = sin_far * sin_far + cosines * (cos_lon * cos_lon);
    // The two sum to 1, so they are the squared sine and cosine of the angle, and halving it is cheap.
    let (lesser, greater) = select_unpredictable(near <= far, (near, far), (far, near));
    let tangent = lesser.sqrt() / (1.0 + greater.sqrt());
    let angle = 2.0 * tangent * series(tangent * tangent, ARC_TANGENT_TERMS);
    Ok(2.0 * EARTH_RADIUS_KM * select_unpredictable(near <= far, angle, FRAC_PI_2 - angle))
}

#[inline(always)]
fn sine(x: f64) -> f64 {
    x * series(x * x, SINE_TERMS)
}

/// Taylor's terms in x², for sin(x)/x up to π/2 and atan(x)/x up to tan(π/8). The next is below 2e-17.
const SINE_TERMS: [f64; 12] = {
    let (mut terms, mut n) = ([1.0; 12], 1);
    while n < terms.len() {
        terms[n] = -terms[n - 1] / (2 * n * (2 * n + 1)) as f64;
        n += 1;
    }
    terms
};
const ARC_TANGENT_TERMS: [f64; 20] = {
    let (mut terms, mut n) = ([0.0; 20], 0);
    while n < terms.len() {
        terms[n] = if n % 2 == 0 { 1.0 } else { -1.0 } / (2 * n + 1) as f64;
        n += 1;
    }
    terms
};

/// A polynomial, four terms at a time: a row's time is its longest chain of operations.
#[inline(always)]
fn series<const N: usize>(x: f64, terms: [f64; N]) -> f64 {
    let square = x * x;
    let group = |at: usize| {
        terms[at + 3].mul_add(x, terms[at + 2]).mul_add(square, terms[at + 1].mul_add(x, terms[at]))
    };
    let mut sum = group(N - 4);
    for index in (0..N / 4 - 1).rev() {
        sum = sum.mul_add(square * square, group(4 * index));
    }
    sum
}
