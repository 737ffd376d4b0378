package corpus;

import org.apache.spark.sql.api.java.UDF1;

/** Functions whose last bit Java leaves open, so that their spec has a tolerance. */
public class LastBits implements UDF1<Double, double[]> {
  private static final long serialVersionUID = 1;

  @Override
  public double[] call(Double x) {
    return new double[] {Math.exp(x), Math.log(x), Math.sin(x), Math.pow(x, 1.7), Math.cbrt(x)};
  }
}
