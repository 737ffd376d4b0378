//! The JVM's arithmetic. The converter evaluates these same functions, and `machine.cuh` has one of each name.

use std::cmp::Ordering;

/// A primitive, on the bits of its arguments. An `i32` or an `f32` is in the low half, with zeros above.
pub struct Primitive {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    pub returns: &'static str,
    pub evaluate: fn([u64; 2]) -> u64,
}

pub trait Bits {
    fn from_bits64(bits: u64) -> Self;
    fn bits64(self) -> u64;
}

macro_rules! bits {
    ($($ty:ty: $from:expr, $to:expr;)*) => {$(
        impl Bits for $ty {
            #[inline(always)]
            fn from_bits64(bits: u64) -> Self {
                $from(bits)
            }

            #[inline(always)]
            fn bits64(self) -> u64 {
                $to(self)
            }
        }
    )*};
}

bits! {
    i32: |bits| bits as i32, |value| u64::from(value as u32);
    i64: |bits| bits as i64, |value| value as u64;
    f32: |bits| f32::from_bits(bits as u32), |value: f32| u64::from(value.to_bits());
    f64: f64::from_bits, f64::to_bits;
}

macro_rules! primitives {
    ($($name:ident($($argument:ident: $ty:ident),*) -> $returns:ident = $body:expr;)*) => {
        $(
            #[inline(always)]
            pub fn $name($($argument: $ty),*) -> $returns {
                $body
            }
        )*

        pub static PRIMITIVES: &[Primitive] = &[$(Primitive {
            name: stringify!($name),
            parameters: &[$(stringify!($ty)),*],
            returns: stringify!($returns),
            evaluate: |[$($argument),*, ..]| $name($(Bits::from_bits64($argument)),*).bits64(),
        }),*];
    };
}

#[inline(always)]
fn sign(order: Option<Ordering>, unordered: i32) -> i32 {
    order.map_or(unordered, |order| order as i32)
}

// Converted code checks a divisor first, but folding may meet a zero.
primitives! {
    iadd(a: i32, b: i32) -> i32 = a.wrapping_add(b);
    isub(a: i32, b: i32) -> i32 = a.wrapping_sub(b);
    imul(a: i32, b: i32) -> i32 = a.wrapping_mul(b);
    idiv(a: i32, b: i32) -> i32 = if b == 0 { 0 } else { a.wrapping_div(b) };
    irem(a: i32, b: i32) -> i32 = if b == 0 { 0 } else { a.wrapping_rem(b) };
    ineg(a: i32) -> i32 = a.wrapping_neg();
    ishl(a: i32, b: i32) -> i32 = a.wrapping_shl(b as u32);
    ishr(a: i32, b: i32) -> i32 = a.wrapping_shr(b as u32);
    iushr(a: i32, b: i32) -> i32 = (a as u32).wrapping_shr(b as u32) as i32;
    iand(a: i32, b: i32) -> i32 = a & b;
    ior(a: i32, b: i32) -> i32 = a | b;
    ixor(a: i32, b: i32) -> i32 = a ^ b;
    ieq(a: i32, b: i32) -> i32 = (a == b).into();
    ine(a: i32, b: i32) -> i32 = (a != b).into();
    ilt(a: i32, b: i32) -> i32 = (a < b).into();
    ige(a: i32, b: i32) -> i32 = (a >= b).into();
    igt(a: i32, b: i32) -> i32 = (a > b).into();
    ile(a: i32, b: i32) -> i32 = (a <= b).into();
    outside(index: i32, length: i32) -> i32 = (index as u32 >= length as u32).into();
    ladd(a: i64, b: i64) -> i64 = a.wrapping_add(b);
    lsub(a: i64, b: i64) -> i64 = a.wrapping_sub(b);
    lmul(a: i64, b: i64) -> i64 = a.wrapping_mul(b);
    ldiv(a: i64, b: i64) -> i64 = if b == 0 { 0 } else { a.wrapping_div(b) };
    lrem(a: i64, b: i64) -> i64 = if b == 0 { 0 } else { a.wrapping_rem(b) };
    lneg(a: i64) -> i64 = a.wrapping_neg();
    lshl(a: i64, b: i32) -> i64 = a.wrapping_shl(b as u32);
    lshr(a: i64, b: i32) -> i64 = a.wrapping_shr(b as u32);
    lushr(a: i64, b: i32) -> i64 = (a as u64).wrapping_shr(b as u32) as i64;
    land(a: i64, b: i64) -> i64 = a & b;
    lor(a: i64, b: i64) -> i64 = a | b;
    lxor(a: i64, b: i64) -> i64 = a ^ b;
    lcmp(a: i64, b: i64) -> i32 = a.cmp(&b) as i32;
    lhigh(a: i64, b: i64) -> i64 = ((i128::from(a) * i128::from(b)) >> 64) as i64;
    ileading(a: i32) -> i32 = a.leading_zeros() as i32;
    itrailing(a: i32) -> i32 = a.trailing_zeros() as i32;
    iones(a: i32) -> i32 = a.count_ones() as i32;
    lleading(a: i64) -> i32 = a.leading_zeros() as i32;
    ltrailing(a: i64) -> i32 = a.trailing_zeros() as i32;
    lones(a: i64) -> i32 = a.count_ones() as i32;
    fadd(a: f32, b: f32) -> f32 = a + b;
    fsub(a: f32, b: f32) -> f32 = a - b;
    fmul(a: f32, b: f32) -> f32 = a * b;
    fdiv(a: f32, b: f32) -> f32 = a / b;
    frem(a: f32, b: f32) -> f32 = a % b;
    fneg(a: f32) -> f32 = -a;
    fcmpl(a: f32, b: f32) -> i32 = sign(a.partial_cmp(&b), -1);
    fcmpg(a: f32, b: f32) -> i32 = sign(a.partial_cmp(&b), 1);
    dadd(a: f64, b: f64) -> f64 = a + b;
    dsub(a: f64, b: f64) -> f64 = a - b;
    dmul(a: f64, b: f64) -> f64 = a * b;
    ddiv(a: f64, b: f64) -> f64 = a / b;
    drem(a: f64, b: f64) -> f64 = a % b;
    dneg(a: f64) -> f64 = -a;
    dcmpl(a: f64, b: f64) -> i32 = sign(a.partial_cmp(&b), -1);
    dcmpg(a: f64, b: f64) -> i32 = sign(a.partial_cmp(&b), 1);
    i2b(a: i32) -> i32 = (a as i8).into();
    i2c(a: i32) -> i32 = (a as u16).into();
    i2s(a: i32) -> i32 = (a as i16).into();
    i2l(a: i32) -> i64 = a.into();
    i2f(a: i32) -> f32 = a as f32;
    i2d(a: i32) -> f64 = a.into();
    l2i(a: i64) -> i32 = a as i32;
    l2f(a: i64) -> f32 = a as f32;
    l2d(a: i64) -> f64 = a as f64;
    f2i(a: f32) -> i32 = a as i32;
    f2l(a: f32) -> i64 = a as i64;
    f2d(a: f32) -> f64 = a.into();
    d2i(a: f64) -> i32 = a as i32;
    d2l(a: f64) -> i64 = a as i64;
    d2f(a: f64) -> f32 = a as f32;
    fbits(a: f32) -> i32 = a.to_bits() as i32;
    dbits(a: f64) -> i64 = a.to_bits() as i64;
    float_of(a: i32) -> f32 = f32::from_bits(a as u32);
    double_of(a: i64) -> f64 = f64::from_bits(a as u64);
    dfloor(a: f64) -> f64 = a.floor();
    dceil(a: f64) -> f64 = a.ceil();
    drint(a: f64) -> f64 = a.round_ties_even();
    dsqrt(a: f64) -> f64 = a.sqrt();
    dsin(a: f64) -> f64 = a.sin();
    dcos(a: f64) -> f64 = a.cos();
    dtan(a: f64) -> f64 = a.tan();
    dasin(a: f64) -> f64 = a.asin();
    dacos(a: f64) -> f64 = a.acos();
    datan(a: f64) -> f64 = a.atan();
    datan2(a: f64, b: f64) -> f64 = a.atan2(b);
    dsinh(a: f64) -> f64 = a.sinh();
    dcosh(a: f64) -> f64 = a.cosh();
    dtanh(a: f64) -> f64 = a.tanh();
    dexp(a: f64) -> f64 = a.exp();
    dexpm1(a: f64) -> f64 = a.exp_m1();
    dlog(a: f64) -> f64 = a.ln();
    dlog10(a: f64) -> f64 = a.log10();
    dlog1p(a: f64) -> f64 = a.ln_1p();
    dpow(a: f64, b: f64) -> f64 = a.powf(b);
}
