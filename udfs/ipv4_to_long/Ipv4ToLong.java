import org.apache.spark.sql.api.java.UDF1;

/** Turns a dotted IPv4 address into its number. */
public class Ipv4ToLong implements UDF1<String, Long> {
  private static final long serialVersionUID = 1;

  @Override
  public Long call(String ip) {
    if (ip == null) {
      return null;
    }
    String[] parts = ip.split("\\.");
    if (parts.length != 4) {
      throw new IllegalArgumentException("not an IPv4 address: " + ip);
    }
    long number = 0;
    for (String part : parts) {
      int octet = Integer.parseInt(part);
      if (octet < 0 || octet > 255) {
        throw new IllegalArgumentException("not an IPv4 address: " + ip);
      }
      number = number << 8 | octet;
    }
    return number;
  }
}
