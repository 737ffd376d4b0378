import org.apache.spark.sql.api.java.UDF4;

/** The great-circle distance between two points, in kilometres. */
public class Haversine implements UDF4<Double, Double, Double, Double, Double> {
  private static final long serialVersionUID = 1;
  private static final double EARTH_RADIUS_KM = 6371.0088;

  @Override
  public Double call(Double lat1, Double lon1, Double lat2, Double lon2) {
    if (lat1 == null || lon1 == null || lat2 == null || lon2 == null) {
      return null;
    }
    if (!(Math.abs(lat1) <= 90 && Math.abs(lat2) <= 90 && Math.abs(lon1) <= 180 && Math.abs(lon2) <= 180)) {
      throw new IllegalArgumentException("not a latitude and longitude");
    }
    double cosines = Math.cos(Math.toRadians(lat1)) * Math.cos(Math.toRadians(lat2));
    double halfLon = Math.toRadians(lon2 - lon1) / 2;
    double near = square(Math.sin(Math.toRadians(lat2 - lat1) / 2)) + cosines * square(Math.sin(halfLon));
    // This is 1 - near, without the subtraction that loses half the digits for opposite points.
    double far = square(Math.sin(Math.toRadians(lat2 + lat1) / 2)) + cosines * square(Math.cos(halfLon));
    return 2 * EARTH_RADIUS_KM * Math.atan2(Math.sqrt(near), Math.sqrt(far));
  }

  private static double square(double x) {
    return x * x;
  }
}
