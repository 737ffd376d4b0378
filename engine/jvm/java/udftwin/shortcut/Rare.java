package udftwin.shortcut;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/**
 * For what much data never needs. Like a library's method, it is left out of a tier whose rows did not call
 * it.
 */
@Retention(RetentionPolicy.RUNTIME)
public @interface Rare {}
