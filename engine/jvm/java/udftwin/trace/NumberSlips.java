package udftwin.trace;

import static org.objectweb.asm.Opcodes.*;

import udftwin.trace.Slip.Replaces;

/** Arithmetic, as native code would have it. See {@link Slip}. */
public final class NumberSlips {
  private static final String WRAPS = "overflow wraps";
  private static final String TRUNCATES = "division rounds toward zero";
  private static final String LEAST = "the least value over -1 wraps";
  private static final String SHIFT = "a shift takes only the low bits of its count";
  private static final String MATH = "(Math|package|Double).";

  private NumberSlips() {}

  @Replaces(opcodes = IADD, shows = WRAPS)
  public static int add(int a, int b) {
    return Math.addExact(a, b);
  }

  @Replaces(opcodes = LADD, shows = WRAPS)
  public static long add(long a, long b) {
    return Math.addExact(a, b);
  }

  @Replaces(opcodes = ISUB, shows = WRAPS)
  public static int subtract(int a, int b) {
    return Math.subtractExact(a, b);
  }

  @Replaces(opcodes = LSUB, shows = WRAPS)
  public static long subtract(long a, long b) {
    return Math.subtractExact(a, b);
  }

  @Replaces(opcodes = IMUL, shows = WRAPS)
  public static int multiply(int a, int b) {
    return Math.multiplyExact(a, b);
  }

  @Replaces(opcodes = LMUL, shows = WRAPS)
  public static long multiply(long a, long b) {
    return Math.multiplyExact(a, b);
  }

  @Replaces(opcodes = INEG, shows = WRAPS)
  public static int negate(int a) {
    return Math.negateExact(a);
  }

  @Replaces(opcodes = LNEG, shows = WRAPS)
  public static long negate(long a) {
    return Math.negateExact(a);
  }

  @Replaces(call = MATH + "abs\\(I", shows = WRAPS)
  public static int abs(int a) {
    return Math.absExact(a);
  }

  @Replaces(call = MATH + "abs\\(J", shows = WRAPS)
  public static long abs(long a) {
    return Math.absExact(a);
  }

  @Replaces(opcodes = IDIV, shows = LEAST)
  public static int divide(int a, int b) {
    return b == -1 ? negate(a) : a / b;
  }

  @Replaces(opcodes = LDIV, shows = LEAST)
  public static long divide(long a, long b) {
    return b == -1 ? negate(a) : a / b;
  }

  @Replaces(opcodes = IREM, shows = LEAST)
  public static int remainder(int a, int b) {
    return a - divide(a, b) * b;
  }

  @Replaces(opcodes = LREM, shows = LEAST)
  public static long remainder(long a, long b) {
    return a - divide(a, b) * b;
  }

  @Replaces(opcodes = IDIV, shows = TRUNCATES)
  public static int divideDown(int a, int b) {
    return Math.floorDiv(a, b);
  }

  @Replaces(opcodes = LDIV, shows = TRUNCATES)
  public static long divideDown(long a, long b) {
    return Math.floorDiv(a, b);
  }

  @Replaces(opcodes = IREM, shows = TRUNCATES)
  public static int modulo(int a, int b) {
    return Math.floorMod(a, b);
  }

  @Replaces(opcodes = LREM, shows = TRUNCATES)
  public static long modulo(long a, long b) {
    return Math.floorMod(a, b);
  }

  @Replaces(call = MATH + "floorMod\\(II", shows = "floorMod has the sign of the divisor")
  public static int euclid(int a, int b) {
    return Math.floorMod(a, Math.abs(b));
  }

  @Replaces(call = MATH + "floorMod\\(JJ", shows = "floorMod has the sign of the divisor")
  public static long euclid(long a, long b) {
    return Math.floorMod(a, Math.abs(b));
  }

  @Replaces(opcodes = ISHL, shows = SHIFT)
  public static int shiftLeft(int a, int n) {
    return n >>> 5 == 0 ? a << n : 0;
  }

  @Replaces(opcodes = LSHL, shows = SHIFT)
  public static long shiftLeft(long a, int n) {
    return n >>> 6 == 0 ? a << n : 0;
  }

  @Replaces(opcodes = ISHR, shows = "a signed shift keeps the sign")
  public static int shiftRight(int a, int n) {
    return a >>> n;
  }

  @Replaces(opcodes = LSHR, shows = "a signed shift keeps the sign")
  public static long shiftRight(long a, int n) {
    return a >>> n;
  }

  @Replaces(opcodes = IUSHR, shows = "an unsigned shift brings in zeros")
  public static int shiftUnsigned(int a, int n) {
    return a >> n;
  }

  @Replaces(opcodes = LUSHR, shows = "an unsigned shift brings in zeros")
  public static long shiftUnsigned(long a, int n) {
    return a >> n;
  }

  @Replaces(opcodes = D2I, shows = "a cast to int saturates")
  public static int toIntOrLeast(double x) {
    return x >= 0x1p31 ? Integer.MIN_VALUE : (int) x;
  }

  @Replaces(opcodes = D2I, shows = "NaN casts to 0")
  public static int nanToLeastInt(double x) {
    return Double.isNaN(x) ? Integer.MIN_VALUE : (int) x;
  }

  @Replaces(opcodes = D2L, shows = "a cast to long saturates")
  public static long toLongOrLeast(double x) {
    return x >= 0x1p63 ? Long.MIN_VALUE : (long) x;
  }

  @Replaces(opcodes = D2L, shows = "NaN casts to 0")
  public static long nanToLeastLong(double x) {
    return Double.isNaN(x) ? Long.MIN_VALUE : (long) x;
  }

  @Replaces(opcodes = I2B, shows = "a narrowing cast wraps")
  public static int toByte(int a) {
    return Math.max(Byte.MIN_VALUE, Math.min(Byte.MAX_VALUE, a));
  }

  @Replaces(opcodes = I2S, shows = "a narrowing cast wraps")
  public static int toShort(int a) {
    return Math.max(Short.MIN_VALUE, Math.min(Short.MAX_VALUE, a));
  }

  @Replaces(opcodes = L2I, shows = "a narrowing cast wraps")
  public static int toInt(long a) {
    return Math.toIntExact(a);
  }

  @Replaces(opcodes = DCMPL, shows = "the two zeros are equal")
  public static int compareZerosOrLess(double a, double b) {
    return Double.isNaN(a) || Double.isNaN(b) ? -1 : Double.compare(a, b);
  }

  @Replaces(opcodes = DCMPG, shows = "the two zeros are equal")
  public static int compareZerosOrGreater(double a, double b) {
    return Double.isNaN(a) || Double.isNaN(b) ? 1 : Double.compare(a, b);
  }

  @Replaces(opcodes = DCMPL, shows = "NaN fails every comparison")
  public static int nanIsGreater(double a, double b) {
    return a == b ? 0 : a < b ? -1 : 1;
  }

  @Replaces(opcodes = DCMPG, shows = "NaN fails every comparison")
  public static int nanIsLess(double a, double b) {
    return a == b ? 0 : a > b ? 1 : -1;
  }

  @Replaces(call = "Double.compare\\(", shows = "a negative NaN is the greatest too")
  public static int compareTotal(double a, double b) {
    return Double.compare(isNegativeNan(a) ? -Double.MAX_VALUE : a, isNegativeNan(b) ? -Double.MAX_VALUE : b);
  }

  @Replaces(call = "Double.compare\\(", shows = "-0.0 is less than 0.0")
  public static int compareZerosEqual(double a, double b) {
    return a == b ? 0 : Double.compare(a, b);
  }

  @Replaces(call = MATH + "max\\(DD", shows = "NaN wins in max")
  public static double maxNumber(double a, double b) {
    return Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.max(a, b);
  }

  @Replaces(call = MATH + "min\\(DD", shows = "NaN wins in min")
  public static double minNumber(double a, double b) {
    return Double.isNaN(a) ? b : Double.isNaN(b) ? a : Math.min(a, b);
  }

  @Replaces(call = MATH + "max\\(DD", shows = "-0.0 is less than 0.0")
  public static double maxFirst(double a, double b) {
    return a == b ? a : Math.max(a, b);
  }

  @Replaces(call = MATH + "max\\(DD", shows = "-0.0 is less than 0.0")
  public static double maxSecond(double a, double b) {
    return a == b ? b : Math.max(a, b);
  }

  @Replaces(call = MATH + "min\\(DD", shows = "-0.0 is less than 0.0")
  public static double minFirst(double a, double b) {
    return a == b ? a : Math.min(a, b);
  }

  @Replaces(call = MATH + "min\\(DD", shows = "-0.0 is less than 0.0")
  public static double minSecond(double a, double b) {
    return a == b ? b : Math.min(a, b);
  }

  @Replaces(call = MATH + "round\\(D", shows = "a negative half rounds up")
  public static long roundAway(double x) {
    return x < 0 && x > -0x1p52 ? -Math.round(-x) : Math.round(x);
  }

  @Replaces(call = MATH + "round\\(F", shows = "a negative half rounds up")
  public static int roundAway(float x) {
    return x < 0 && x > -0x1p23 ? -Math.round(-x) : Math.round(x);
  }

  @Replaces(call = MATH + "round\\(D", shows = "a half does not round to even")
  public static long roundEven(double x) {
    return x < 0 ? Math.round(x) : (long) Math.rint(x);
  }

  @Replaces(call = MATH + "rint\\(", shows = "a half rounds to even")
  public static double rintAway(double x) {
    return Math.abs(x % 1) == 0.5 ? x + x % 1 : Math.rint(x);
  }

  @Replaces(call = MATH + "log10\\(", shows = "a last bit matters")
  public static double log10ByDivision(double x) {
    return StrictMath.log(x) / StrictMath.log(10);
  }

  @Replaces(call = MATH + "cbrt\\(", shows = "a last bit matters")
  public static double cbrtByPower(double x) {
    return Math.copySign(StrictMath.pow(Math.abs(x), 1.0 / 3), x);
  }

  private static boolean isNegativeNan(double x) {
    return Double.isNaN(x) && Double.doubleToRawLongBits(x) < 0;
  }
}
