package udftwin.model;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * Converted code calls this static method in place of others. Each is `Class.name`, for the overload with the
 * same parameters, or has a descriptor after that. The receiver of an instance method comes first.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface Replaces {
  String[] value();
}
