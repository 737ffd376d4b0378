import static scala.jdk.javaapi.CollectionConverters.asJava;

import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import scala.collection.Seq;

@SuppressWarnings("serial")
public class ListSlips {
  public static class Sum implements UDF1<Seq<Integer>, Long> {
    public Long call(Seq<Integer> numbers) {
      if (numbers == null)
        return null;
      long sum = 0;
      for (int number : asJava(numbers)) sum += number;
      return sum;
    }
  }

  public static class Contains implements UDF2<Seq<Integer>, Integer, Boolean> {
    public Boolean call(Seq<Integer> numbers, Integer wanted) {
      if (numbers == null || wanted == null)
        return null;
      return asJava(numbers).contains(wanted);
    }
  }

  public static class Join implements UDF1<Seq<String>, String> {
    public String call(Seq<String> parts) {
      if (parts == null)
        return null;
      return String.join("/", asJava(parts));
    }
  }
}
