package udftwin;

import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.Analyzer;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry$;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.catalog.InMemoryCatalog;
import org.apache.spark.sql.catalyst.catalog.SessionCatalog;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.parser.CatalystSqlParser$;

/** Spark's parser, and an analyzer that knows its built-in functions and no table. */
final class SparkSql {
  static final Analyzer ANALYZER =
      new Analyzer(new SessionCatalog(new NoTables(), FunctionRegistry$.MODULE$.builtin()));

  private SparkSql() {}

  static Expression parse(String sql) {
    Expression parsed = CatalystSqlParser$.MODULE$.parseExpression(sql);
    checkFunctions(parsed);
    return parsed;
  }

  /** The analyzer would go on to ask a catalog, and fail for the lack of one. */
  private static void checkFunctions(Expression expression) {
    if (expression instanceof UnresolvedFunction call) {
      String name = call.nameParts().mkString(".");
      if (!FunctionRegistry$.MODULE$.builtin().functionExists(new FunctionIdentifier(name))) {
        throw new Refusal("Spark has no built-in function `" + name + "`");
      }
    }
    Seqs.<Expression>toList(expression.children()).forEach(SparkSql::checkFunctions);
  }

  /** Creating the default database would make a folder. */
  private static final class NoTables extends InMemoryCatalog {
    NoTables() {
      super(new SparkConf(false), new Configuration(false));
    }

    @Override
    public boolean databaseExists(String name) {
      return true;
    }

    @Override
    public boolean functionExists(String database, String name) {
      return false;
    }
  }
}
