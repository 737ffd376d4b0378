use std::path::Path as FilePath;
use std::ptr::from_mut;
use std::sync::Arc;

use arrow::array::{Array, ArrayData, AsArray, StructArray, make_array};
use arrow::datatypes::{DataType, Field, Int8Type, Int64Type};
use arrow::error::ArrowError;
use arrow::ffi::{FFI_ArrowArray, from_ffi_and_data_type, to_ffi};
use udftwin_host::{Error, Result, line_of};
use udftwin_row::{Exports, MAX_FIELDS};
use udftwin_values::{Arguments, Outcomes, Path, PathError, Signature, Stop, StopKind, Type, check_utf8};

use crate::image;
use crate::skeleton::{argument_type, declaration, writer_type};

/// A `cpu.rs`, ready to call.
pub struct CpuFunction {
    signature: Signature,
    exports: Exports,
    returns: DataType,
    stops: DataType,
}

impl CpuFunction {
    /// Loads a library that [`build`](crate::build) made from `file`.
    pub fn load(library: &FilePath, file: &FilePath, signature: &Signature) -> Result<Self> {
        Self::linked(image::open(library).map_err(image::unloadable(library))?, file, signature)
    }

    /// Loads these bytes of such a library, whatever becomes of `file`, which they were read from.
    pub fn load_bytes(bytes: &[u8], file: &FilePath, signature: &Signature) -> Result<Self> {
        Self::linked(image::open_bytes(bytes).map_err(image::unloadable(file))?, file, signature)
    }

    /// Fails unless the row function, which `file` holds, has the signature's types.
    pub fn linked(exports: Exports, file: &FilePath, signature: &Signature) -> Result<Self> {
        Self::supports(signature)?;
        let mut types = FFI_ArrowArray::empty();
        // SAFETY: `describe` writes a string array.
        let types = unsafe {
            (exports.describe)(from_mut(&mut types).cast());
            from_ffi_and_data_type(types, DataType::Utf8).map(make_array)
        };
        let types = types.map_err(|error| Error::in_file(file, error))?;
        let wanted: Vec<_> =
            signature.args.types().map(argument_type).chain([writer_type(&signature.returns)]).collect();
        if !types.as_string::<i32>().iter().flatten().eq(&wanted) {
            let message =
                format!("`row` does not fit {signature}. Declare it as\n    {}", declaration(signature));
            let line = std::fs::read_to_string(file).ok().and_then(|text| line_of(&text, "fn row"));
            return Err(Error::Invalid { file: file.into(), line, message });
        }
        let stops = [("row", DataType::Int64), ("kind", DataType::Int8), ("text", DataType::Utf8)];
        let stops =
            DataType::Struct(stops.into_iter().map(|(name, ty)| Field::new(name, ty, true)).collect());
        Ok(Self { signature: signature.clone(), exports, returns: signature.returns.to_arrow(), stops })
    }

    /// Fails for a signature that no `cpu.rs` can have.
    pub fn supports(signature: &Signature) -> Result<()> {
        let mut types = signature.args.types().chain([&signature.returns]).flat_map(Type::preorder);
        if types.any(|ty| ty.children().len() > MAX_FIELDS) {
            return Err(Error::Unavailable(format!("a cpu.rs takes structs of at most {MAX_FIELDS} fields")));
        }
        Ok(())
    }

    fn call(&self, args: &ArrayData) -> Result<(ArrayData, ArrayData), ArrowError> {
        let (array, schema) = to_ffi(args)?;
        let (mut values, mut stops) = (FFI_ArrowArray::empty(), FFI_ArrowArray::empty());
        // SAFETY: both sides declare the C data interface's structs. `linked` checked the function's
        // types against the signature, and `run` checked the arguments against that.
        unsafe {
            let (array, schema) = (&*(&raw const array).cast(), &*(&raw const schema).cast());
            (self.exports.call)(array, schema, from_mut(&mut values).cast(), from_mut(&mut stops).cast());
            let values = from_ffi_and_data_type(values, self.returns.clone())?;
            Ok((values, from_ffi_and_data_type(stops, self.stops.clone())?))
        }
    }
}

impl Path for CpuFunction {
    fn signature(&self) -> &Signature {
        &self.signature
    }

    fn run(&self, args: &Arguments) -> Result<Outcomes, PathError> {
        let is_view = |ty: &DataType| matches!(ty, DataType::Utf8View | DataType::BinaryView);
        let columns = args.plain_except(&self.signature.args, is_view)?;
        let fields = columns.iter().map(|column| Field::new("", column.data_type().clone(), true)).collect();
        let (values, stops) = self.call(&StructArray::try_new(fields, columns, None)?.into_data())?;
        check_utf8(&values)?;
        Ok(Outcomes { values: make_array(values), stops: read_stops(stops) })
    }
}

fn read_stops(stops: ArrayData) -> Vec<(usize, Stop)> {
    if stops.is_empty() {
        return Vec::new();
    }
    let stops = StructArray::from(stops);
    let rows = stops.column(0).as_primitive::<Int64Type>().values();
    let kinds = stops.column(1).as_primitive::<Int8Type>().values();
    let texts = stops.column(2).as_string::<i32>();
    // A batch tends to throw one class again and again, so neighbours share its text.
    let mut text: Arc<str> = Arc::default();
    let stop = |at: usize| {
        if *text != *texts.value(at) {
            text = texts.value(at).into();
        }
        (
            rows[at] as usize,
            Stop::new(StopKind::from_code(kinds[at].into()).unwrap_or(StopKind::Crashed), text.clone()),
        )
    };
    (0..rows.len()).map(stop).collect()
}
