package udftwin.code;

import java.util.ArrayList;
import java.util.Calendar;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import udftwin.Refusal;

/** The ways in which a result can depend on more than the arguments, by the calls that show them. */
public enum Effect {
  IO("does I/O",
      "java/io/(File(In|Out)putStream|File(Reader|Writer)|RandomAccessFile)\\.<init>.*"
          + "|java/io/Print(Writer|Stream)\\.<init>\\(Ljava/(lang/String|io/File);.*"
          + "|java/util/Scanner\\.<init>\\(Ljava/(io/File|nio/file/Path);.*"
          + "|java/io/File\\.(exists|is(File|Dir)|length|lastModified|list|delete|mkdir|create|rename|can).*"
          + "|java/nio/(file/Files\\..*|channels/\\w*Channel\\.open.*)"
          + "|java/util/(zip/Zip|jar/Jar)File\\.<init>.*"
          + "|java/net/(\\w*Socket\\..*|URL\\.(open|getContent).*|\\w*URLConnection\\..*|http/HttpClient\\..*"
          + "|InetAddress\\.get(ByName|AllByName|LocalHost|HostName|CanonicalHostName).*)"
          + "|javax?/sql/(DriverManager|DataSource)\\.getConnection.*|java/sql/\\w*Statement\\.execute.*"
          + "|java/lang/(Runtime\\.exec|ProcessBuilder\\.start).*"
          + "|scala/(io/(Source\\$\\.from(File|UR)|StdIn)|sys/process/).*"
          + "|org/apache/hadoop/fs/FileSystem\\..*"),
  CLOCK("reads the clock",
      "java/lang/System\\.(currentTimeMillis|nanoTime).*|java/time/(\\w+\\.now\\(|Clock\\.(system|tick)).*"
          + "|java/util/Date\\.<init>\\(\\)V|org/joda/time/(\\w+\\.now\\(.*"
          + "|((Mutable|Local)?DateTime|Local(Date|Time)|Instant|DateMidnight|YearMonth|MonthDay)\\.<init>\\("
          + "\\)V)"),
  /** A calendar starts at the present, which is harmless if it is then set. */
  CALENDAR("reads the clock",
      "java/util/(\\w*Calendar\\.getInstance.*|GregorianCalendar\\.<init>\\((L[^;]*;)*\\)V)"),
  RANDOM("draws random numbers",
      "java/lang/(Strict)?Math\\.random.*|(java/util/(Splittable)?Random|scala/util/Random)\\.<init>\\(\\)V"
          + "|java/security/SecureRandom\\..*|java/util/concurrent/ThreadLocalRandom\\..*"
          + "|java/util/(UUID\\.randomUUID.*|Collections\\.shuffle\\(Ljava/util/List;\\)V)"
          + "|scala/(util/Random\\$\\..*|math/package\\$\\.random.*)"),
  ENVIRONMENT("reads its environment",
      "java/lang/System\\.get(env|Propert).*|scala/sys/package\\$\\.(env|props).*"
          + "|org/apache/spark/TaskContext\\$?\\.get.*");

  private static final int MAX_SHOWN = 5;

  private final String verb;
  private final Pattern calls;

  Effect(String verb, String calls) {
    this.verb = verb;
    this.calls = Pattern.compile(calls);
  }

  /** Null for a call that has none. */
  public static Effect of(String owner, String name, String descriptor) {
    String call = owner + "." + name + descriptor;
    for (Effect effect : values()) {
      if (effect.calls.matcher(call).matches()) {
        return effect;
      }
    }
    return null;
  }

  public String describe(String owner, String name) {
    String type = Method.simpleName(owner);
    return verb + " (" + (name.equals("<init>") ? "new " + type : type + "." + name) + ")";
  }

  /** Any effect in the code that makes the UDF's results, and I/O in the code that merely runs before it. */
  public static List<Finding> findAll(Reach values, Reach setup) {
    Set<String> places = new LinkedHashSet<>();
    List<Finding> findings = new ArrayList<>();
    for (Reach reach : List.of(values, setup)) {
      for (Reach.Use use : reach.uses) {
        MethodInsnNode call = Instructions.asCall(use.instruction());
        Effect effect = call == null ? null : of(call.owner, call.name, call.desc);
        boolean harmless = effect == null || reach == setup && effect != IO
            || effect == CALENDAR && isSetBeforeUse(use, values)
            || effect == ENVIRONMENT && call.getPrevious() instanceof LdcInsnNode key
                && key.cst.toString().endsWith(".separator");
        String place = harmless ? null : use.method().place(use.instruction());
        if (!harmless && places.add(place + effect)) {
          findings.add(new Finding(place, effect.describe(call.owner, call.name), use.chain()));
        }
      }
    }
    return findings;
  }

  /** A calendar that leaves its method may be set anywhere. */
  private static boolean isSetBeforeUse(Reach.Use creation, Reach values) {
    Flow flow = new Flow(creation.method());
    AbstractInsnNode call = creation.instruction();
    List<AbstractInsnNode> made =
        Instructions.asCall(call).name.equals("<init>") ? flow.origins(call, 0) : List.of(call);
    boolean leaves = false;
    for (AbstractInsnNode user : creation.method().instructions()) {
      if (setsCalendar(flow, user) && flow.origins(user, 0).equals(made)) {
        return true;
      }
      leaves |= (Instructions.isPut(user) || user.getOpcode() == Opcodes.ARETURN)
          && flow.origins(user, user.getOpcode() == Opcodes.PUTFIELD ? 1 : 0).equals(made);
    }
    return leaves && values.uses.stream().anyMatch(use -> setsCalendar(null, use.instruction()));
  }

  private static boolean setsCalendar(Flow flow, AbstractInsnNode instruction) {
    if (!(instruction instanceof MethodInsnNode call) || !call.owner.endsWith("Calendar")) {
      return false;
    }
    boolean setsYear = call.name.equals("set")
        && (flow == null || !call.desc.equals("(II)V")
            || flow.origins(call, 1).stream().allMatch(
                field -> field.getOpcode() == Opcodes.ICONST_0 + Calendar.YEAR));
    return setsYear || call.name.matches("clear|setTime|setTimeInMillis");
  }

  public static Refusal refusal(List<Finding> findings) {
    int hidden = findings.size() - MAX_SHOWN;
    return Refusal.unsuitable("the UDF may depend on more than its arguments:"
        + findings.stream().limit(MAX_SHOWN).map(Finding::text).collect(Collectors.joining())
        + (hidden > 0 ? "\n  and " + hidden + " more" : "")
        + "\nIf this is harmless and never changes a result, give --allow-effects. "
        + "If it only fills a variable, --with 'NAME = EXPRESSION' takes its place");
  }
}
