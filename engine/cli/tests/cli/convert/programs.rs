//! Seeded random Java methods, over every numeric type, operator and kind of statement.

use rand::RngExt;
use udftwin_generate::Rng;

const VARIABLES: [(&str, &str); 7] = [
    ("byte", "y"),
    ("short", "s"),
    ("char", "c"),
    ("int", "i"),
    ("long", "l"),
    ("float", "f"),
    ("double", "d"),
];
const WHOLE: usize = 5;

struct Author(Rng);

impl Author {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.0.random_range(0..options.len())]
    }

    /// Of an integer type if `is_whole`.
    fn expression(&mut self, is_whole: bool, depth: u32) -> String {
        let variables = if is_whole { &VARIABLES[..WHOLE] } else { &VARIABLES };
        let (ty, name) = self.pick(variables);
        let Some(depth) = depth.checked_sub(1) else { return name.into() };
        let [a, b] = [(); 2].map(|()| self.expression(is_whole, depth));
        match self.0.random_range(0..10) {
            0 if is_whole => format!(
                "({a} {} {})",
                self.pick(&["+", "*", "&", ">>>"]),
                self.pick(&["-1", "33", "0x7FFFFFFF", "Long.MIN_VALUE"])
            ),
            0 => format!("({a} * {})", self.pick(&["-0.0", "0.1f", "1e300", "Float.MIN_VALUE"])),
            1 | 2 => format!("(({ty}) {})", self.expression(false, depth)),
            3 => format!("({} ? {a} : {b})", self.condition(depth)),
            4 => format!("({}{a})", if is_whole { self.pick(&["-", "~"]) } else { "-" }),
            5 => format!("Math.{}({a}, {b})", self.pick(&["min", "max"])),
            6 => format!("table[(int) {} & 7]", self.expression(true, depth)),
            7 if is_whole => format!("({a} {} {b})", self.pick(&["<<", ">>", ">>>", "&", "|", "^"])),
            _ => format!("({a} {} {b})", self.pick(&["+", "-", "*", "+", "-", "*", "/", "%"])),
        }
    }

    fn condition(&mut self, depth: u32) -> String {
        let is_whole = self.0.random();
        let [a, b] = [(); 2].map(|()| self.expression(is_whole, depth));
        let test = format!("{a} {} {b}", self.pick(&["<", "<=", "==", "!=", ">", ">="]));
        if depth > 0 && self.0.random() {
            format!("!({test}) {} {}", self.pick(&["&&", "||"]), self.condition(0))
        } else {
            test
        }
    }

    fn statements(&mut self, depth: u32) -> String {
        (0..self.0.random_range(1..4)).map(|_| self.statement(depth)).collect()
    }

    fn statement(&mut self, depth: u32) -> String {
        let name = self.pick(&VARIABLES).1;
        let Some(depth) = depth.checked_sub(1) else {
            let target = if self.0.random_ratio(1, 5) { "table[i & 7]" } else { name };
            return format!("{target} {}= {};\n", self.pick(&["+", "-", "*"]), self.expression(false, 2));
        };
        let [a, b, c] = [(); 3].map(|()| self.statements(depth));
        let test = self.condition(1);
        match self.0.random_range(0..6) {
            0 => format!("if ({test}) {{ {a} }} else {{ {b} }}"),
            1 => format!(
                "for (int k{depth} = 0; k{depth} < 3; k{depth}++) {{ {a} if ({test}) {}; {b} }}",
                self.pick(&["break", "continue"])
            ),
            2 => format!(
                "switch ((int) {name} % 4) {{ case -1: case 0: {a} case 1: {b} break; case 100: default: {c} }}"
            ),
            3 => format!("try {{ {a} }} catch (RuntimeException e{depth}) {{ {b} }} finally {{ {name}++; }}"),
            4 => format!("if ({test}) {{ {a} if ({}) return l + i; }}", self.condition(0)),
            _ => a,
        }
    }
}

/// A `UDF3<Integer, Long, Double, Long>`'s members. The first argument chooses among the methods.
pub fn random_methods(seed: u64, count: usize) -> String {
    let mut author = Author(udftwin_generate::rng(seed, 0));
    let start = "byte y = (byte) l; short s = (short) i; char c = (char) (l >> 8); float f = (float) d; int[] table = new int[7];";
    let end = "return y + 3 * s + 5 * c + 7L * i + l + Float.floatToIntBits(f) + Double.doubleToLongBits(d) + java.util.Arrays.hashCode(table);";
    let mut method = |at| {
        format!("static long m{at}(int i, long l, double d) {{\n{start}\n{}{end}\n}}\n", author.statements(2))
    };
    let cases: String =
        (0..count).map(|at| format!("case {at}: return m{at}(i / {count}, l, d);\n")).collect();
    let call = format!(
        "public Long call(Integer i, Long l, Double d) {{ switch (Math.floorMod(i, {count})) {{\n{cases}}} return null; }}\n"
    );
    call + &(0..count).map(&mut method).collect::<String>()
}
