package udftwin.trace;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** What instrumented code calls, and what it has shown on the current row. One UDF is traced at a time. */
public final class Trace {
  /** The one whose code runs in place of the original's, or -1. */
  public static int mutant = -1;
  static Trace current;

  /** For each site, a row reports its first events and its last. */
  private static final int FIRST_EVENTS = 3;
  private static final int MAX_EVENTS = 400;
  /** How many elements a step's worth of time can allocate. */
  private static final int ELEMENTS_PER_STEP = 8;
  /** Arithmetic on a number of more digits takes seconds. */
  private static final int MAX_DIGITS = 20_000;

  /** A place in the code that reports. Its `id` is the same in every JVM. */
  record Site(int id, String operation, String place, List<Integer> keys) {}

  record Event(int site, Object a, Object b, Object c) {}

  /** Ends a row that takes too long, at the same point on every run. */
  static final class OutOfSteps extends Error {
    private static final long serialVersionUID = 1;

    OutOfSteps() {
      super(null, null, false, false);
    }
  }

  final List<Site> sites = new ArrayList<>();
  /** JaCoCo's, for each class. */
  final List<boolean[]> probes = new ArrayList<>();
  /** The sites that the row has passed, and for each site how often. */
  final List<Integer> passed = new ArrayList<>();
  int[] passes = new int[0];
  /** The first call with an effect that the row made, and the stack at that call. */
  Event effect;
  long stepsLeft = Long.MAX_VALUE;

  private final List<Event> events = new ArrayList<>();
  private Event[] lastEvents = new Event[0];
  /** For each comparison, a bit for each way in which its operands have stood to each other. */
  private int[] relations = new int[0];
  private long stepsAllowed = Long.MAX_VALUE;
  private boolean recording;
  private final List<Runnable> suspended = new ArrayList<>();

  int add(Site site) {
    if (sites.size() == passes.length) {
      passes = Arrays.copyOf(passes, 2 * passes.length + 256);
      relations = Arrays.copyOf(relations, passes.length);
      lastEvents = Arrays.copyOf(lastEvents, passes.length);
    }
    sites.add(site);
    return sites.size() - 1;
  }

  /** Starts a row, or with a negative `steps` the unwatched time between rows. */
  void begin(long steps, int runningMutant) {
    current = this;
    mutant = runningMutant;
    stepsAllowed = stepsLeft = steps < 0 ? Long.MAX_VALUE / ELEMENTS_PER_STEP : steps;
    recording = steps >= 0 && runningMutant < 0;
    suspended.clear();
    if (recording) {
      for (int site : passed) {
        passes[site] = relations[site] = 0;
        lastEvents[site] = null;
      }
      passed.clear();
      events.clear();
      effect = null;
    }
  }

  List<Event> events() {
    passed.stream().map(site -> lastEvents[site]).filter(last -> last != null).forEach(events::add);
    return events;
  }

  private int pass(int site) {
    if (passes[site] == 0) {
      passed.add(site);
    }
    return ++passes[site];
  }

  private void record(int site, boolean novel, Object a, Object b, Object c) {
    Event event = new Event(site, Operands.frozen(a), Operands.frozen(b), Operands.frozen(c));
    if ((pass(site) <= FIRST_EVENTS || novel) && events.size() < MAX_EVENTS) {
      events.add(event);
    } else {
      lastEvents[site] = event;
    }
  }

  private void exhaust() {
    stepsLeft = -1;
    throw new OutOfSteps();
  }

  public static boolean[] probes(int owner) {
    return current.probes.get(owner);
  }

  static void spendStep() {
    if (--current.stepsLeft < 0) {
      current.exhaust();
    }
  }

  public static void step(int site) {
    spendStep();
    if (current.recording) {
      current.pass(site);
    }
  }

  public static void allocate(int elements) {
    if (elements > current.stepsAllowed * ELEMENTS_PER_STEP) {
      current.exhaust();
    }
  }

  public static void digits(int digits) {
    if (Math.abs((long) digits) > MAX_DIGITS && current.stepsAllowed < Integer.MAX_VALUE) {
      current.exhaust();
    }
  }

  public static void integers(long a, long b, int site) {
    Trace trace = current;
    if (trace.recording) {
      int relation = 1 << (a == b ? 0 : a < b ? (a + 1 == b ? 1 : 2) : (a - 1 == b ? 3 : 4));
      trace.record(site, (trace.relations[site] & relation) == 0, a, b, null);
      trace.relations[site] |= relation;
    }
  }

  public static void operands(Object a, Object b, Object c, int site) {
    if (a instanceof BigDecimal number) {
      digits(number.scale());
    }
    if (b instanceof BigDecimal number) {
      digits(number.scale());
    }
    if (current.recording) {
      current.record(site, false, a, b, c);
    }
  }

  public static void effect(int site) {
    Trace trace = current;
    if (trace.recording && trace.effect == null) {
      trace.effect = new Event(site, new Throwable().getStackTrace(), null, null);
    }
  }

  /** A class's initializer runs once, during whichever row needs it first, and is no part of that row. */
  public static void suspend() {
    Trace trace = current;
    int runningMutant = mutant;
    long[] steps = {trace.stepsLeft, trace.stepsAllowed};
    boolean wasRecording = trace.recording;
    trace.suspended.add(() -> {
      mutant = runningMutant;
      trace.stepsLeft = steps[0];
      trace.stepsAllowed = steps[1];
      trace.recording = wasRecording;
    });
    mutant = -1;
    trace.stepsAllowed = trace.stepsLeft = Long.MAX_VALUE / ELEMENTS_PER_STEP;
    trace.recording = false;
  }

  public static void resume() {
    current.suspended.remove(current.suspended.size() - 1).run();
  }
}
