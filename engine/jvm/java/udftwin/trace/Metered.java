package udftwin.trace;

/** Text whose reading counts as steps, so that a regex that backtracks without end needs no new JVM. */
public final class Metered implements CharSequence {
  private static final int READS_PER_STEP = 4;

  private final CharSequence text;
  private int reads;

  private Metered(CharSequence text) {
    this.text = text;
  }

  public static CharSequence of(CharSequence text) {
    return text == null ? null : new Metered(text);
  }

  @Override
  public char charAt(int index) {
    if (++reads % READS_PER_STEP == 0) {
      Trace.spendStep();
    }
    return text.charAt(index);
  }

  @Override
  public int length() {
    return text.length();
  }

  @Override
  public CharSequence subSequence(int start, int end) {
    return text.subSequence(start, end);
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
