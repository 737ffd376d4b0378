package udftwin;

import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.catalyst.optimizer.RewriteWithExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/** What differs between Spark's versions, for Spark 4. */
public final class Dialect {
  private Dialect() {}

  public static UDFRegistration registration(FunctionRegistry registry) {
    return new org.apache.spark.sql.classic.UDFRegistration(null, registry);
  }

  static LogicalPlan withoutCommonExpressions(LogicalPlan plan) {
    return RewriteWithExpression.apply(plan);
  }
}
