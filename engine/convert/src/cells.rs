//! A row's values as the interpreter's cells, which are those of `Cells.java`.

use udftwin_row::machine::{ELEMENTS_OFFSET, LENGTH_OFFSET};
use udftwin_values::{Type, Value};

use crate::interpret::{Interpreter, Unwind, shared};
use crate::ir::Kind;

const START: usize = ELEMENTS_OFFSET as usize;

impl Interpreter<'_> {
    pub fn run_row(&mut self, row: &[Value], returns: &Type) -> Result<Value, Unwind> {
        self.reset();
        let ((method, function), arguments) = (self.program.entry, self.objects_cell(row.iter())?);
        let result = self.call(method, &[shared(function).into(), arguments.into()])?;
        self.value_of(result as u32, returns)
    }

    /// `class` is a place in `Program::cell_classes`.
    pub fn array(&mut self, class: usize, length: usize, bytes: &[u8]) -> Result<u32, Unwind> {
        let array = self.allocate(self.program.cell_classes[class], START + bytes.len())?;
        self.store(array, LENGTH_OFFSET as usize, Kind::Int, length as u64)?;
        self.bytes_mut(array)?[START..START + bytes.len()].copy_from_slice(bytes);
        Ok(array)
    }

    fn objects_cell<'v>(&mut self, values: impl Iterator<Item = &'v Value>) -> Result<u32, Unwind> {
        let cells =
            values.map(|value| self.cell_of(value).map(u32::to_le_bytes)).collect::<Result<Vec<_>, _>>()?;
        self.array(2, cells.len(), cells.as_flattened())
    }

    fn cell_of(&mut self, value: &Value) -> Result<u32, Unwind> {
        let bits: i128 = match value {
            Value::Null => return Ok(0),
            Value::Text(text) => return self.array(0, text.len(), text.as_bytes()),
            Value::Bytes(bytes) => return self.array(0, bytes.len(), bytes),
            Value::List(values) | Value::Struct(values) => return self.objects_cell(values.iter()),
            Value::Map(entries) => {
                return self.objects_cell(entries.iter().flat_map(|(key, value)| [key, value]));
            }
            Value::Bool(flag) => (*flag).into(),
            Value::Int(number) => *number,
            Value::Float(bits) => (*bits).into(),
            Value::Double(bits) => (*bits).into(),
        };
        self.array(1, 2, &bits.to_le_bytes())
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
            Type::Boolean => Value::Bool(word(0)? != 0),
            Type::Float => Value::Float(word(0)? as u32),
            Type::Double => Value::Double(word(0)?),
            Type::Decimal { .. } => Value::Int((u128::from(word(1)?) << 64 | u128::from(word(0)?)) as i128),
            // Such a row has no outcome on the JVM either.
            Type::String => {
                Value::text(str::from_utf8(self.elements(cell, 1)?).map_err(|_| Unwind::Exhausted)?)
            }
            Type::Binary => Value::Bytes(self.elements(cell, 1)?.into()),
            Type::Array(_) => Value::List(self.values_of(cell, &ty.children())?),
            Type::Struct(_) => Value::Struct(self.values_of(cell, &ty.children())?),
            Type::Map(..) => Value::Map(
                self.values_of(cell, &ty.children())?
                    .chunks(2)
                    .map(|pair| (pair[0].clone(), pair[1].clone()))
                    .collect(),
            ),
            _ => Value::Int((word(0)? as i64).into()),
        })
    }
}
