//! A row's values as the interpreter's cells, which are those of `Cells.java`.

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};
use udftwin_values::{Signature, Type, Value};

use crate::interpret::{Interpreter, Unwind, shared};
use crate::ir::Kind;

const START: usize = ELEMENTS_OFFSET as usize;

/// Whether it is a list of numbers that need no cells of their own.
pub fn is_flat(ty: &Type) -> bool {
    matches!(ty, Type::Array(_))
        && ty.children()[0].is_fixed_width()
        && !matches!(ty.children()[0], Type::Decimal { .. })
}

fn bits_of(number: &Value) -> i128 {
    match *number {
        Value::Bool(flag) => flag.into(),
        Value::Int(number) => number,
        Value::Float(bits) => bits.into(),
        Value::Double(bits) => bits.into(),
        _ => 0,
    }
}

fn number_of(bits: u64, ty: &Type) -> Value {
    match ty {
        Type::Boolean => Value::Bool(bits != 0),
        Type::Float => Value::Float(bits as u32),
        Type::Double => Value::Double(bits),
        _ => Value::Int((bits as i64).into()),
    }
}

impl Interpreter<'_> {
    pub fn run_row(&mut self, row: &[Value], signature: &Signature) -> Result<Value, Unwind> {
        self.reset();
        let ((method, function), arguments) =
            (self.program.entry, self.objects_cell(row.iter(), &signature.args.types().collect::<Vec<_>>())?);
        let result = self.call(method, &[shared(function).into(), arguments.into()])?;
        self.value_of(result as u32, &signature.returns)
    }

    /// `class` is a place in `Program::cell_classes`.
    pub fn array(&mut self, class: usize, length: usize, bytes: &[u8]) -> Result<u32, Unwind> {
        let array = self.allocate(self.program.cell_classes[class], START + bytes.len())?;
        self.store(array, LENGTH_OFFSET as usize, Kind::Int, length as u64)?;
        self.bytes_mut(array)?[START..START + bytes.len()].copy_from_slice(bytes);
        Ok(array)
    }

    /// The values are of these types in turn.
    fn objects_cell<'v>(
        &mut self,
        values: impl Iterator<Item = &'v Value>,
        types: &[&Type],
    ) -> Result<u32, Unwind> {
        let cells = values
            .zip(types.iter().cycle())
            .map(|(value, ty)| self.cell_of(value, ty).map(u32::to_le_bytes))
            .collect::<Result<Vec<_>, _>>()?;
        self.array(2, cells.len(), cells.as_flattened())
    }

    fn cell_of(&mut self, value: &Value, ty: &Type) -> Result<u32, Unwind> {
        match value {
            Value::Null => Ok(0),
            Value::Text(text) => self.array(0, text.len(), text.as_bytes()),
            Value::Bytes(bytes) => self.array(0, bytes.len(), bytes),
            Value::List(values) if is_flat(ty) => {
                let pair =
                    |value| [i64::from(value != &Value::Null), bits_of(value) as i64].map(i64::to_le_bytes);
                self.array(
                    1,
                    2 * values.len(),
                    values.iter().flat_map(pair).collect::<Vec<_>>().as_flattened(),
                )
            }
            Value::List(values) | Value::Struct(values) => self.objects_cell(values.iter(), &ty.children()),
            Value::Map(entries) => {
                self.objects_cell(entries.iter().flat_map(|(key, value)| [key, value]), &ty.children())
            }
            number => self.array(1, 2, &bits_of(number).to_le_bytes()),
        }
    }

    pub fn elements(&mut self, array: u32, bytes_each: usize) -> Result<&[u8], Unwind> {
        let length = self.load(array, LENGTH_OFFSET as usize, Kind::Int)? as usize;
        Ok(&self.bytes(array)[START..START + length * bytes_each])
    }

    /// The cells of an array of them, as values of these types in turn.
    fn values_of(&mut self, array: u32, types: &[&Type]) -> Result<Vec<Value>, Unwind> {
        let length = self.elements(array, 4)?.len() / 4;
        let value = |(at, ty): (usize, &&Type)| {
            let cell = self.load(array, START + 4 * at, Kind::Reference)?;
            self.value_of(cell as u32, ty)
        };
        (0..length).zip(types.iter().cycle()).map(value).collect()
    }

    fn value_of(&mut self, cell: u32, ty: &Type) -> Result<Value, Unwind> {
        let mut word = |at: usize| self.load(cell, START + 8 * at, Kind::Long);
        Ok(match ty {
            _ if cell == 0 => Value::Null,
            Type::Decimal { .. } => Value::Int((u128::from(word(1)?) << 64 | u128::from(word(0)?)) as i128),
            // Such a row has no outcome on the JVM either.
            Type::String => {
                Value::text(str::from_utf8(self.elements(cell, 1)?).map_err(|_| Unwind::Exhausted)?)
            }
            Type::Binary => Value::Bytes(self.elements(cell, 1)?.into()),
            Type::Array(_) if is_flat(ty) => {
                let (words, item) = (self.elements(cell, 8)?.as_chunks().0, ty.children()[0]);
                let value = |pair: &[[u8; 8]]| {
                    if pair[0] == [0; 8] { Value::Null } else { number_of(u64::from_le_bytes(pair[1]), item) }
                };
                Value::List(words.chunks(2).map(value).collect())
            }
            Type::Array(_) => Value::List(self.values_of(cell, &ty.children())?),
            Type::Struct(_) => Value::Struct(self.values_of(cell, &ty.children())?),
            Type::Map(..) => Value::Map(
                self.values_of(cell, &ty.children())?
                    .chunks(2)
                    .map(|pair| (pair[0].clone(), pair[1].clone()))
                    .collect(),
            ),
            _ => number_of(word(0)?, ty),
        })
    }
}
