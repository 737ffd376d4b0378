package udftwin.shortcut;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Lean code calls this static method in place of others, which are named as for `@Replaces`. It need only do
 * the common case, but must then give just what they would, down to which results are the same object.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface Shortcut {
  String[] value();
}
