import java.math.BigDecimal;
import java.math.RoundingMode;
import org.apache.spark.sql.api.java.UDF2;

/** The tax on an amount, to the cent, with banker's rounding. */
public class SalesTax implements UDF2<BigDecimal, BigDecimal, BigDecimal> {
  private static final long serialVersionUID = 1;

  @Override
  public BigDecimal call(BigDecimal amount, BigDecimal rate) {
    if (amount == null || rate == null) {
      return null;
    }
    if (rate.signum() < 0) {
      throw new IllegalArgumentException("a negative tax rate");
    }
    return amount.multiply(rate).setScale(2, RoundingMode.HALF_EVEN);
  }
}
