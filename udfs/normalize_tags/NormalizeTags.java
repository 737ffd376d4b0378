import java.util.LinkedHashSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.spark.sql.api.java.UDF1;
import scala.collection.Seq;

/** Turns tags into distinct slugs, in order: " Big Data!" becomes "big-data". */
public class NormalizeTags implements UDF1<Seq<String>, String[]> {
  private static final long serialVersionUID = 1;
  private static final Pattern SEPARATORS = Pattern.compile("[^a-z0-9]+");

  @Override
  public String[] call(Seq<String> tags) {
    if (tags == null) {
      return null;
    }
    Set<String> slugs = new LinkedHashSet<>();
    for (int i = 0; i < tags.size(); i++) {
      String tag = tags.apply(i);
      if (tag == null) {
        continue;
      }
      String slug = SEPARATORS.matcher(tag.toLowerCase(Locale.ROOT)).replaceAll(" ").trim().replace(' ', '-');
      if (!slug.isEmpty()) {
        slugs.add(slug);
      }
    }
    return slugs.toArray(new String[0]);
  }
}
