import org.apache.spark.sql.api.java.UDF2;

/** The fewest insertions, deletions and substitutions that turn one string into the other. */
public class Levenshtein implements UDF2<String, String, Integer> {
  private static final long serialVersionUID = 1;

  @Override
  public Integer call(String left, String right) {
    if (left == null || right == null) {
      return null;
    }
    int[] costs = new int[right.length() + 1];
    for (int j = 0; j < costs.length; j++) {
      costs[j] = j;
    }
    for (int i = 1; i <= left.length(); i++) {
      int diagonal = costs[0];
      costs[0] = i;
      for (int j = 1; j < costs.length; j++) {
        int substitution = diagonal + (left.charAt(i - 1) == right.charAt(j - 1) ? 0 : 1);
        diagonal = costs[j];
        costs[j] = Math.min(substitution, Math.min(costs[j], costs[j - 1]) + 1);
      }
    }
    return costs[right.length()];
  }
}
