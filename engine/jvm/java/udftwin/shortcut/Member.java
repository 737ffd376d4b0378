package udftwin.shortcut;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * This native method stands for `Class.field`, which it sets if it is void, or for
 * `Class.method(descriptor)`. Any receiver comes first. If this JDK lacks the member, rows that need it bail.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface Member {
  String value();
}
