package udftwin.model;

import java.lang.invoke.MethodType;
import java.net.URL;
import java.net.URLStreamHandler;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import udftwin.snapshot.Inside;

/** For a protocol that it does not know, the JDK searches its own classes. It has only these to find. */
final class Urls {
  private static final Map<String, Object> HANDLERS = new HashMap<>();

  static {
    try {
      var find = Inside.LOOKUP.findStatic(
          URL.class, "getURLStreamHandler", MethodType.methodType(URLStreamHandler.class, String.class));
      for (String protocol : List.of("file", "ftp", "http", "https", "jar", "jmod", "jrt", "mailto")) {
        HANDLERS.put(protocol, find.invoke(protocol));
      }
    } catch (Throwable unsupported) {
      throw new IllegalStateException(unsupported);
    }
  }

  private Urls() {}

  @Replaces("java/net/URL.getURLStreamHandler")
  static Object handler(String protocol) {
    return HANDLERS.get(protocol);
  }
}
