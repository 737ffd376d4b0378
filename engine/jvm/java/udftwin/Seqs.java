package udftwin;

import java.util.ArrayList;
import java.util.List;
import scala.collection.immutable.List$;

/** Between Java's lists and Scala's, in a way that Scala 2.12 and 2.13 both take. */
public final class Seqs {
  private Seqs() {}

  public static <T> scala.collection.immutable.List<T> of(List<? extends T> items) {
    scala.collection.immutable.List<T> list = List$.MODULE$.empty();
    for (int at = items.size() - 1; at >= 0; at--) {
      list = new scala.collection.immutable.$colon$colon<>(items.get(at), list);
    }
    return list;
  }

  public static <T> List<T> toList(scala.collection.Seq<? extends T> items) {
    List<T> list = new ArrayList<>();
    items.foreach(list::add);
    return list;
  }
}
