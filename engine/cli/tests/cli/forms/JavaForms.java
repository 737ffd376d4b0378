package forms;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udf;

import java.math.BigDecimal;
import java.sql.Date;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** Each way to declare a UDF in Java. */
public final class JavaForms {
  private JavaForms() {}

  public static final class Quotient implements UDF2<Integer, Integer, Integer> {
    private static final long serialVersionUID = 1;

    @Override
    public Integer call(Integer a, Integer b) {
      return a / b;
    }
  }

  public static final class Head implements UDF1<String, String> {
    private static final long serialVersionUID = 1;
    private final int length;

    public Head(int length) {
      this.length = length;
    }

    @Override
    public String call(String text) {
      return text.substring(0, length);
    }
  }

  public static final class Pair implements UDF1<String, Row> {
    private static final long serialVersionUID = 1;

    @Override
    public Row call(String text) {
      return RowFactory.create(text.split("=")[0], Integer.valueOf(text.split("=")[1]));
    }
  }

  public static final UDF1<Date, String> PRINTED = Date::toString;

  public static UDF1<Long, Long> scaled(long factor) {
    return count -> Math.multiplyExact(count, factor);
  }

  public static int share(int parts) {
    return 100 / parts;
  }

  public static int share(String parts) {
    return parts == null ? 0 : share(Integer.parseInt(parts));
  }

  public static void register(SparkSession spark) {
    spark.udf().register("key_value", new Pair(),
        new StructType().add("key", DataTypes.StringType).add("value", DataTypes.IntegerType));
    spark.udf().register( // Spark rounds its result.
        "tenfold", (BigDecimal price) -> price.movePointRight(1), DataTypes.createDecimalType(5, 2));
    List<String> words = new ArrayList<>();
    words.add("the");
    Broadcast<List<String>> stopWords = new JavaSparkContext(spark.sparkContext()).broadcast(words);
    spark.udf().register( // Its words come from a broadcast.
        "isStopWord", (String word) -> stopWords.value().contains(word.trim()), DataTypes.BooleanType);
  }

  public static Dataset<Row> label(Dataset<Row> rows, String prefix) {
    String start = prefix + ":";
    UserDefinedFunction labelled = udf((String text) -> start + text.charAt(0), DataTypes.StringType);
    return rows.select(labelled.apply(col("text")));
  }
}
