//! Each type as an argument and as a result: an identity UDF in Java, in Rust and in CUDA.

use udftwin_values::Type;

use crate::sandbox::{EMULATOR, JVM, Sandbox, has, need};

const SCALARS: &str = "a: BOOLEAN, b: TINYINT, c: SMALLINT, d: INT, e: BIGINT, f: FLOAT, g: DOUBLE, h: \
    DECIMAL(38,10), i: STRING, j: BINARY, k: DATE, l: TIMESTAMP, m: TIMESTAMP_NTZ";

/// The body of a Rust row function that copies `x`, an `Option`, to `out`.
fn copy_in_rust(ty: &Type) -> String {
    let push = |column: &str, value: &str, ty| {
        format!("{column}.push_with(|out| {{ let x = {value}; {} }})?;", copy_in_rust(ty))
    };
    let writes = match ty {
        Type::String | Type::Binary => "out.copy(x);".into(),
        Type::Array(item) => format!("for item in x.iter() {{ {} }}", push("out", "item", item)),
        Type::Map(key, value) => {
            format!(
                "for (k, v) in x.iter() {{ {} {} }}",
                push("out.keys", "Some(k)", key),
                push("out.values", "v", value)
            )
        }
        Type::Struct(fields) => fields
            .iter()
            .enumerate()
            .map(|(at, f)| push(&format!("out.fields.{at}"), &format!("x.{at}"), &f.ty))
            .collect(),
        _ => return "x.or_null()".into(),
    };
    format!("let x = x.or_null()?; {writes} Ok(())")
}

/// The same for CUDA, where the value is called `x{depth}`.
fn copy_in_cuda(ty: &Type, depth: usize) -> String {
    let (x, inner) = (format!("x{depth}"), format!("x{}", depth + 1));
    let push = |column: &str, value: &str, ty| {
        let lambda = "[&](auto& out) -> Row<typename Writer<decltype(out)>::Type::Value>";
        format!(
            "{{ const auto {inner} = {value}; TRY({column}.push_with({lambda} {{ {} }})); }}",
            copy_in_cuda(ty, depth + 1)
        )
    };
    let each = |body: String| format!("for (int i = 0; i < {x}->size; i++) {{ {body} }}");
    let writes = match ty {
        Type::String | Type::Binary => format!("out.push(*{x});"),
        Type::Array(item) => each(push("out", &format!("(*{x})[i]"), item)),
        Type::Map(key, value) => each(
            push("out.keys", &format!("Opt({x}->key(i))"), key)
                + &push("out.values", &format!("{x}->value(i)"), value),
        ),
        Type::Struct(fields) => {
            let field = |at| format!("template field<{at}>()");
            fields
                .iter()
                .enumerate()
                .map(|(at, f)| push(&format!("out.{}", field(at)), &format!("{x}->{}", field(at)), &f.ty))
                .collect()
        }
        _ => return format!("if (!{x}) return null(); return *{x};"),
    };
    format!("if (!{x}) return null(); {writes} return done();")
}

fn check_identity(types: &[String]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_java("Same", "Object, Object", "public Object call(Object x) { return x; }");
    for (index, ty) in types.iter().enumerate() {
        // With java8_api, dates and timestamps come back as they went in.
        let original = "[original]\nclass = 'Same'\nsources = ['../../Same.java']\njava8_api = true";
        sandbox.write(
            &format!("udfs/t{index}/udf.toml"),
            &format!("args = 'x0 {ty}'\nreturns = '{ty}'\n{original}"),
        );
    }
    sandbox.run("gen").exits(0);
    sandbox.run("skeleton").exits(0);
    for (index, ty) in types.iter().enumerate() {
        let (ty, kernel) = (ty.parse().unwrap(), format!("udfs/t{index}/kernel.cu"));
        let deferral = "defer(\"not converted yet\")";
        sandbox.edit(
            &format!("udfs/t{index}/cpu.rs"),
            deferral,
            &format!("let x = x0; {}", copy_in_rust(&ty)),
        );
        sandbox.edit(&kernel, &format!("return {deferral};"), &copy_in_cuda(&ty, 0));
        let writer =
            "template <class W> struct Writer;\ntemplate <class W> struct Writer<W&> { using Type = W; };\n";
        sandbox.edit(&kernel, "__device__", &format!("{writer}__device__"));
    }
    let compiles = has(&["NVRTC"]);
    // Without --on, each kernel also goes through NVRTC, or runs on the GPU if there is one.
    for udf in sandbox.run("verify --sanitize --fuzz 1500 --json").exits(0).json()["udfs"].as_array().unwrap()
    {
        assert!(
            ["cpu", "emulator"].iter().all(|path| udf["paths"][path]["rows"].as_u64() > Some(1500)),
            "{udf}"
        );
        assert!(
            !compiles || udf["not_run"]["gpu"].as_str().is_none_or(|why| why.contains("compiles for sm_90")),
            "{udf}"
        );
    }
    sandbox
}

#[test]
fn scalars() {
    need!(JVM, EMULATOR);
    check_identity(&SCALARS.split(", ").map(|field| field[3..].to_owned()).collect::<Vec<_>>());
}

#[test]
fn nested() {
    need!(JVM, EMULATOR);
    let sandbox = check_identity(&[
        format!("STRUCT<{SCALARS}>"),
        "STRUCT<a: BOOLEAN, b: STRUCT<c: DOUBLE, d: STRUCT<>>>".into(),
        "ARRAY<ARRAY<BOOLEAN>>".into(),
        "MAP<STRING, ARRAY<STRUCT<n: DECIMAL(9,2), tags: MAP<INT, BINARY>>>>".into(),
    ]);
    // Between them, these two have every type.
    sandbox.run("convert --force t0 t3").exits(0);
    sandbox.run("verify t0 t3 --on cpu,emulator --fuzz 5000").exits(0);
}

#[test]
fn twenty_two_arguments() {
    need!(JVM, EMULATOR);
    let sandbox = Sandbox::new();
    let each = |part: fn(usize) -> String, between| (0..22).map(part).collect::<Vec<_>>().join(between);
    let sum = each(|n| format!("(long) n{n} * {n}"), " + ");
    let body = format!("public Long call({}) {{ return {sum}; }}", each(|n| format!("Integer n{n}"), ", "));
    sandbox.write_java("Wide", &format!("{}Long", "Integer, ".repeat(22)), &body);
    sandbox.run("gen Wide.java").exits(0);
    let sum = each(|n| format!("i64::from(n{n}.or_throw(java::NULL_POINTER)?) * {n}"), " + ");
    sandbox.write_cpu(
        "wide",
        &format!("pub fn row({}) -> Row<i64> {{ Ok({sum}) }}", each(|n| format!("n{n}: Option<i32>"), ", ")),
    );
    let (any_null, sum) = (each(|n| format!("!n{n}"), " || "), each(|n| format!("i64(*n{n}) * {n}"), " + "));
    let body = format!("if ({any_null}) return throws(java::NULL_POINTER); return {sum};");
    sandbox.write_kernel(
        "wide",
        &format!("Row<i64> row({}) {{ {body} }}", each(|n| format!("Opt<i32> n{n}"), ", ")),
    );
    sandbox.run("verify --on cpu,emulator --fuzz 1000").exits(0);
}
