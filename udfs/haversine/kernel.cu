constexpr double EARTH_RADIUS_KM = 6371.0088;

__device__ double radians(double degrees) { return degrees * 0.017453292519943295; }
__device__ double square(double x) { return x * x; }

__device__ Row<double> row(Opt<double> lat1, Opt<double> lon1, Opt<double> lat2, Opt<double> lon2) {
  if (!lat1 || !lon1 || !lat2 || !lon2) return null();
  if (!(fabs(*lat1) <= 90 && fabs(*lat2) <= 90 && fabs(*lon1) <= 180 && fabs(*lon2) <= 180)) {
    return throws(java::ILLEGAL_ARGUMENT);
  }
  const double cosines = cos(radians(*lat1)) * cos(radians(*lat2));
  const double half_lon = radians(*lon2 - *lon1) / 2;
  const double near = square(sin(radians(*lat2 - *lat1) / 2)) + cosines * square(sin(half_lon));
  // Subtracting loses digits only for nearly opposite points, so few warps need the two further calls.
  const double far =
      near <= 0.999 ? 1 - near : square(sin(radians(*lat2 + *lat1) / 2)) + cosines * square(cos(half_lon));
  return 2 * EARTH_RADIUS_KM * atan2(sqrt(near), sqrt(far));
}
