package udftwin.shortcut;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** For what is rarely called. It is never inlined. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Apart {}
