use std::f64::consts::{FRAC_PI_2, PI};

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
    let [cos1, cos2, sin_lon, cos_lon, sin_near, sin_far] = sines([
        complement(lat1.to_radians()),
        complement(lat2.to_radians()),
        folded_lon,
        complement(half_lon),
        (lat2 - lat1).to_radians() / 2.0,
        (lat2 + lat1).to_radians() / 2.0,
    ]);
    let near = sin_near * sin_near + cos1 * cos2 * (sin_lon * sin_lon);
    let far = sin_far * sin_far + cos1 * cos2 * (cos_lon * cos_lon);
    // The two sum to 1, so the arc tangent of their roots is the arc sine of the lesser's.
    let angle = near.min(far).sqrt().asin();
    Ok(2.0 * EARTH_RADIUS_KM * if near <= far { angle } else { FRAC_PI_2 - angle })
}

/// Taylor's series up to x²¹, whose next term is below 2e-18 within ±π/2. The angles go side by side.
#[inline(always)]
fn sines<const N: usize>(mut angles: [f64; N]) -> [f64; N] {
    const TERMS: [f64; 10] = {
        let (mut terms, mut term, mut n) = ([0.0; 10], 1.0, 1);
        while n <= 10 {
            term /= -((2 * n * (2 * n + 1)) as f64);
            terms[10 - n] = term;
            n += 1;
        }
        terms
    };
    let mut sums = [0.0; N];
    for term in TERMS {
        for (sum, angle) in sums.iter_mut().zip(angles) {
            *sum = (*sum + term) * (angle * angle);
        }
    }
    for (angle, sum) in angles.iter_mut().zip(sums) {
        *angle += *angle * sum;
    }
    angles
}
