package udftwin;

import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** What differs between Spark's versions, for Spark 3.5. */
public final class Dialect {
  private Dialect() {}

  public static UDFRegistration registration(FunctionRegistry registry) {
    return new UDFRegistration(registry);
  }

  static LogicalPlan withoutCommonExpressions(LogicalPlan plan) {
    return plan;
  }
}
