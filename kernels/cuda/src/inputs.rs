//! Copies plain Arrow arrays to a lane, and only the part of each buffer that the rows use.

use arrow::array::{Array, AsArray};
use arrow::datatypes::DataType;
use bytemuck::Zeroable;

use crate::abi::{Node, slot};
use crate::{DeviceError, Lane};

/// Appends the array's node and then those of its children.
pub fn upload(lane: &mut dyn Lane, array: &dyn Array, nodes: &mut Vec<Node>) -> Result<(), DeviceError> {
    let [validity_slot, offsets_slot, values_slot] = slot::of_node(nodes.len());
    let mut node = Node::zeroed();
    let bitmap_bytes = array.len().div_ceil(8);
    if let Some(nulls) = array.nulls().filter(|nulls| nulls.null_count() > 0) {
        node.validity = lane.upload(validity_slot, &nulls.inner().sliced()[..bitmap_bytes])?;
    }
    let (offsets, bytes, children) = match array.data_type() {
        DataType::Utf8 => {
            (array.as_string::<i32>().value_offsets(), Some(array.as_string::<i32>().values()), &[][..])
        }
        DataType::Binary => {
            (array.as_binary::<i32>().value_offsets(), Some(array.as_binary::<i32>().values()), &[][..])
        }
        DataType::List(_) => {
            let list = array.as_list::<i32>();
            (list.value_offsets(), None, std::slice::from_ref(list.values()))
        }
        DataType::Map(..) => (array.as_map().value_offsets(), None, array.as_map().entries().columns()),
        DataType::Struct(_) => (&[][..], None, array.as_struct().columns()),
        DataType::Boolean => {
            node.values = lane.upload(values_slot, &array.as_boolean().values().sliced()[..bitmap_bytes])?;
            (&[][..], None, &[][..])
        }
        fixed => {
            let (data, width) = (array.to_data(), fixed.primitive_width().unwrap_or_default());
            node.values =
                lane.upload(values_slot, &data.buffers()[0][data.offset() * width..][..data.len() * width])?;
            (&[][..], None, &[][..])
        }
    };
    let mut used = 0..array.len();
    if let (Some(first), Some(last)) = (offsets.first(), offsets.last()) {
        used = *first as usize..*last as usize;
        node.first_offset = (*first).into();
        node.offsets = lane.upload(offsets_slot, bytemuck::cast_slice(offsets))?;
    }
    if let Some(bytes) = bytes {
        node.values = lane.upload(values_slot, &bytes[used.clone()])?;
    }
    nodes.push(node);
    children.iter().try_for_each(|child| upload(lane, &child.slice(used.start, used.len()), nodes))
}
