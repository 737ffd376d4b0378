import org.apache.spark.sql.api.java.UDF2;
import scala.collection.Seq;

/** The cosine of the angle between two vectors, or null if either is zero. */
public class CosineSimilarity implements UDF2<Seq<Float>, Seq<Float>, Double> {
  private static final long serialVersionUID = 1;

  @Override
  public Double call(Seq<Float> a, Seq<Float> b) {
    if (a == null || b == null) {
      return null;
    }
    int size = a.size();
    if (size != b.size()) {
      throw new IllegalArgumentException("the vectors differ in length");
    }
    double dot = 0;
    double squaresA = 0;
    double squaresB = 0;
    for (int i = 0; i < size; i++) {
      double x = a.apply(i);
      double y = b.apply(i);
      dot += x * y;
      squaresA += x * x;
      squaresB += y * y;
    }
    if (squaresA == 0 || squaresB == 0) {
      return null;
    }
    return dot / Math.sqrt(squaresA * squaresB);
  }
}
