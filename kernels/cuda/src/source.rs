//! Joins the headers, a `kernel.cu` and the shell into one source, for NVRTC and the emulator alike.

use std::path::{Path, PathBuf};

use udftwin_host::{Error, Result, line_of};
use udftwin_values::{Signature, Type};

use crate::abi::MAX_NODES;

const RESERVED: &str = "alignas alignof and and_eq arena asm auto bitand bitor bool break case catch char \
    char8_t class co_await co_return co_yield compl concept const const_cast consteval constexpr constinit \
    continue decltype default defer delete do done double dynamic_cast else enum errno explicit export extern \
    false float for friend goto i8 i16 i32 i64 i128 if inline int java linux long mutable namespace new \
    noexcept not not_eq null nullptr operator or or_eq out private protected public register requires return \
    short signed sizeof static static_cast stderr stdin stdout struct switch template this throw throws true \
    try typedef typeid typename typeof u8 u16 u32 u64 u128 union unix unsigned using virtual void volatile \
    while xor xor_eq";

/// A header's text, under its own name in the compiler's messages.
macro_rules! header {
    ($file:literal) => {
        concat!("\n#line 1 \"udftwin/", $file, "\"\n", include_str!(concat!("../", $file)))
    };
}
pub(crate) use header;

/// A `kernel.cu` with its shell.
pub struct Program {
    pub(crate) file: PathBuf,
    pub(crate) source: String,
    /// Of the kernel's own code. A lean one's snapshot does not count.
    pub(crate) code_bytes: usize,
    /// Where `row` is, and how it should be declared.
    row_line: Option<usize>,
    declaration: String,
}

/// The compilers' messages call the author's file this; its real path is put in afterwards.
pub(crate) const KERNEL_NAME: &str = "udftwin/kernel.cu";

const LEAN_START: &str = "#ifdef UDFTWIN_LEAN\n";
const LEAN_END: &str = "#else // General\n";

/// The part of a `kernel.cu` that makes it two kernels. The second runs the rows that the first leaves out.
pub fn lean_and_general(lean: &str, general: &str) -> String {
    format!("{LEAN_START}{lean}{LEAN_END}{general}#endif\n")
}

impl Program {
    /// One for each kernel of the text, in the order in which a row tries them. They are compiled apart, so that
    /// the lean one has registers and the optimiser's time to itself.
    pub fn all(file: &Path, text: &str, signature: &Signature) -> Result<Vec<Self>> {
        let mut programs = vec![Self::new(file, text, signature)?];
        if let Some((head, _)) = text.split_once(LEAN_END)
            && let Some((_, code)) = head.split_once(LEAN_START)
        {
            let mut lean =
                Self { code_bytes: code.len(), ..Self::new(file, &format!("{head}#endif\n"), signature)? };
            lean.source.insert_str(0, "#define UDFTWIN_LEAN\n");
            programs.insert(0, lean);
        }
        Ok(programs)
    }

    /// `file` is named in messages. What is compiled is `text`.
    pub fn new(file: &Path, text: &str, signature: &Signature) -> Result<Self> {
        let mut next_node = 0;
        let mut arguments = Vec::new();
        for ty in signature.args.types() {
            arguments.push(format!("read_slot<{}>(nodes + {next_node}, slot)", argument_type(ty)));
            next_node += ty.preorder().len();
        }
        if next_node + signature.returns.preorder().len() > MAX_NODES {
            return Err(Error::Unavailable(format!(
                "a kernel takes at most {MAX_NODES} columns, nested ones included"
            )));
        }
        if text.contains('\0') {
            return Err(Error::in_file(file, "this has a NUL character; save it as UTF-8"));
        }
        let glue = format!(
            include_str!("../include/glue.cuh.in"),
            writer = writer_type(&signature.returns),
            result_node = next_node,
            arguments = arguments.join(", ")
        );
        let source = [
            "namespace udf {",
            header!("include/abi.cuh"),
            header!("include/row.cuh"),
            header!("include/quads.cuh"),
            header!("include/read.cuh"),
            header!("include/write.cuh"),
            header!("include/java.cuh"),
            header!("include/machine.cuh"),
            header!("include/cells.cuh"),
            // A namespace of its own keeps the author's names apart from the shell's.
            &format!("namespace conversion {{\n#line 1 \"{KERNEL_NAME}\"\n{text}\n"),
            header!("include/call.cuh"),
            "}\n",
            &glue,
            header!("include/shell.cuh"),
            "}\n",
        ];
        let row_line = line_of(text, " row(");
        Ok(Self {
            file: file.into(),
            source: source.concat(),
            code_bytes: text.len(),
            row_line,
            declaration: declaration(signature, false),
        })
    }

    /// Covers the headers and the shell, and so all that the launcher must agree with.
    pub fn digest(&self) -> String {
        udftwin_host::digest([&self.source])
    }

    pub(crate) fn compile_error(&self, log: &str) -> Error {
        // What the compilers say of a call that does not fit is long, and is about our templates.
        if log
            .lines()
            .find(|line| line.contains(" error"))
            .is_some_and(|line| line.contains("include/call.cuh"))
        {
            let message =
                format!("`row` does not fit the UDF's types. Declare it as\n    {}", self.declaration);
            return Error::Invalid { file: self.file.clone(), line: self.row_line, message };
        }
        Error::Compile {
            file: self.file.clone(),
            log: log.replace(KERNEL_NAME, &self.file.display().to_string()),
        }
    }
}

fn generic(name: &str, ty: &Type, each: fn(&Type) -> String) -> String {
    format!("{name}<{}>", ty.children().into_iter().map(each).collect::<Vec<_>>().join(", "))
}

fn argument_type(ty: &Type) -> String {
    match ty {
        Type::Boolean => "bool".into(),
        Type::Byte | Type::Short | Type::Int | Type::Long => {
            format!("i{}", 8 * ty.to_arrow().primitive_width().unwrap_or_default())
        }
        Type::Float => "float".into(),
        Type::Double => "double".into(),
        Type::Decimal { precision, scale } => format!("Decimal<{precision}, {scale}>"),
        Type::String => "Str".into(),
        Type::Binary => "Bytes".into(),
        Type::Date | Type::Timestamp | Type::TimestampNtz => format!("{ty:?}"),
        Type::Array(_) => generic("List", ty, argument_type),
        Type::Map(..) => generic("Map", ty, argument_type),
        Type::Struct(_) => generic("Struct", ty, argument_type),
    }
}

pub fn writer_type(ty: &Type) -> String {
    match ty {
        Type::String => "TextOut".into(),
        Type::Binary => "BytesOut".into(),
        Type::Array(_) => generic("ListOut", ty, writer_type),
        Type::Map(..) => generic("MapOut", ty, writer_type),
        Type::Struct(_) => generic("StructOut", ty, writer_type),
        _ => format!("ValueOut<{}>", argument_type(ty)),
    }
}

/// That of `row`.
pub fn declaration(signature: &Signature, takes_arena: bool) -> String {
    let parameter = |(ty, name)| format!("Opt<{}> {name}", argument_type(ty));
    let mut parameters: Vec<_> =
        signature.args.types().zip(signature.args.identifiers(RESERVED)).map(parameter).collect();
    let returns = if signature.returns.is_fixed_width() {
        argument_type(&signature.returns)
    } else {
        parameters.push(format!("{}& out", writer_type(&signature.returns)));
        String::new()
    };
    parameters.extend(takes_arena.then(|| "Arena& arena".into()));
    format!("__device__ Row<{returns}> row({})", parameters.join(", "))
}

/// A `kernel.cu` that compiles and defers every row.
pub fn skeleton(signature: &Signature) -> String {
    let finish = if signature.returns.is_fixed_width() { "its value" } else { "done()" };
    format!(
        include_str!("../include/skeleton.cu.in"),
        finish = finish,
        declaration = declaration(signature, false)
    )
}
