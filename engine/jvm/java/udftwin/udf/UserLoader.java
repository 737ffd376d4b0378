package udftwin.udf;

import java.net.URLClassLoader;
import java.util.function.BiFunction;
import udftwin.code.Code;
import udftwin.snapshot.ClassFiles;

/** Loads the user's classes afresh, so that no static state carries over from another load. */
final class UserLoader extends URLClassLoader {
  private final Code code;
  private final boolean takesOverLibraries;
  private final BiFunction<String, byte[], byte[]> transform;

  /** With `takesOverLibraries` it also has its own copy of the libraries that come with Spark. */
  UserLoader(Code code, boolean takesOverLibraries, BiFunction<String, byte[], byte[]> transform) {
    super(code.urls(), UserLoader.class.getClassLoader());
    this.code = code;
    this.takesOverLibraries = takesOverLibraries;
    this.transform = transform;
  }

  @Override
  protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
    if (!takesOverLibraries || Code.isShared(name.replace('.', '/'))) {
      return super.loadClass(name, resolve);
    }
    synchronized (getClassLoadingLock(name)) {
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? findClass(name) : loaded;
    }
  }

  @Override
  protected Class<?> findClass(String name) throws ClassNotFoundException {
    String type = name.replace('.', '/');
    byte[] classFile =
        transform.apply(type, code.bytes(type).orElseThrow(() -> new ClassNotFoundException(name)));
    return ClassFiles.keep(defineClass(name, classFile, 0, classFile.length), classFile);
  }
}
