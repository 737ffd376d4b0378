package udftwin.shortcut;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;

/** For what any data may need now and then. It is never inlined. */
@Retention(RetentionPolicy.RUNTIME)
public @interface Apart {}
