//! The buffers of a result on the device, and the Arrow array that they become.

use arrow::array::{ArrayData, ArrayDataBuilder};
use arrow::buffer::{BooleanBuffer, Buffer, NullBuffer};
use arrow::datatypes::DataType;
use arrow::error::ArrowError;
use udftwin_values::{Type, check_utf8};

use crate::abi::{Node, has_offsets, slot};
use crate::{DeviceError, Lane};

/// One node of a result.
pub struct Layout<'a> {
    ty: &'a Type,
    node: usize,
    slots: usize,
    /// In bytes: the validity, offsets and values. A buffer that the type lacks is `None`.
    buffers: [Option<usize>; 3],
    children: Vec<Self>,
}

/// The root's validity is a bitmap, which each warp writes 32 bits at a time.
pub fn root_validity_bytes(rows: usize) -> usize {
    rows.div_ceil(32) * 4
}

impl<'a> Layout<'a> {
    /// `totals` gives the length of each variable-width part, in the order of the nodes.
    pub fn new(ty: &'a Type, first_node: usize, rows: usize, totals: &[u64]) -> Self {
        let mut layout = Self::plan(ty, &mut { first_node }, rows, &mut totals.iter());
        // It is reserved before the sizes are known.
        layout.buffers[0] = None;
        layout
    }

    fn plan(ty: &'a Type, next_node: &mut usize, slots: usize, totals: &mut std::slice::Iter<u64>) -> Self {
        let node = std::mem::replace(next_node, *next_node + 1);
        let inner = if has_offsets(ty) { totals.next().map_or(0, |total| *total as usize) } else { slots };
        let values = match ty {
            Type::String | Type::Binary => Some(inner),
            Type::Boolean => Some(slots),
            _ => ty.to_arrow().primitive_width().map(|width| slots * width),
        };
        let buffers = [Some(slots), has_offsets(ty).then_some((slots + 1) * 4), values];
        let children =
            ty.children().into_iter().map(|child| Self::plan(child, next_node, inner, totals)).collect();
        Self { ty, node, slots, buffers, children }
    }

    pub fn reserve(&self, lane: &mut dyn Lane, nodes: &mut [Node]) -> Result<(), DeviceError> {
        let node = &mut nodes[self.node];
        let addresses = [&mut node.validity, &mut node.offsets, &mut node.values];
        for ((address, slot), bytes) in addresses.into_iter().zip(slot::of_node(self.node)).zip(self.buffers)
        {
            if let Some(bytes) = bytes {
                *address = lane.reserve(slot, bytes)?;
            }
        }
        self.children.iter().try_for_each(|child| child.reserve(lane, nodes))
    }

    /// Each buffer's slot and size, in the order in which [`Self::assemble`] takes them.
    pub fn downloads(&self) -> Vec<(usize, usize)> {
        let own = slot::of_node(self.node)
            .into_iter()
            .zip(self.buffers)
            .filter_map(|(slot, bytes)| Some((slot, bytes?)));
        own.chain(self.children.iter().flat_map(Self::downloads)).collect()
    }

    /// Validates all that the kernel wrote. `root_validity` is the bitmap of the outermost array.
    pub fn assemble(
        &self,
        root_validity: Option<Buffer>,
        downloads: &mut impl Iterator<Item = Buffer>,
    ) -> Result<ArrayData, ArrowError> {
        let pack = |flags: Buffer| BooleanBuffer::collect_bool(self.slots, |at| flags[at] != 0);
        let [validity, offsets, values] = self.buffers.map(|bytes| bytes.and_then(|_| downloads.next()));
        let validity =
            root_validity.map(|bitmap| BooleanBuffer::new(bitmap, 0, self.slots)).or(validity.map(pack));
        let values =
            values.map(|values| if *self.ty == Type::Boolean { pack(values).into_inner() } else { values });

        let mut children = self
            .children
            .iter()
            .map(|child| child.assemble(None, downloads))
            .collect::<Result<Vec<_>, _>>()?;
        let arrow = self.ty.to_arrow();
        if let DataType::Map(entries, _) = &arrow {
            let entries = ArrayData::builder(entries.data_type().clone()).len(children[0].len());
            children = vec![entries.child_data(children).build()?];
        }
        let nulls = validity.map(NullBuffer::new).filter(|nulls| nulls.null_count() > 0);
        let buffers = offsets.into_iter().chain(values).collect();
        let array =
            ArrayData::builder(arrow).len(self.slots).nulls(nulls).buffers(buffers).child_data(children);
        if matches!(self.ty, Type::String | Type::Binary) { build_bytes(array) } else { array.build() }
    }
}

/// Arrow's own check goes a row at a time, which is slower than the bus.
fn build_bytes(array: ArrayDataBuilder) -> Result<ArrayData, ArrowError> {
    // SAFETY: it is returned only if its sizes, its offsets and its text are sound.
    let array = unsafe { array.build_unchecked() };
    array.validate()?;
    if !array.buffer::<i32>(0).is_sorted() {
        return Err(ArrowError::InvalidArgumentError("its offsets go backwards".into()));
    }
    check_utf8(&array).map_err(|_| ArrowError::InvalidArgumentError("a string is not UTF-8".into()))?;
    Ok(array)
}
