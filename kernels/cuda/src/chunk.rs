//! One chunk's trip through a lane: up, measure, scan, write, down.

use arrow::array::{RecordBatch, make_array};
use arrow::buffer::Buffer;
use bytemuck::{Zeroable, bytes_of, pod_read_unaligned};
use udftwin_values::{Outcomes, Stop, StopKind, Type};

use crate::abi::{DRAFT_BYTES, Header, Params, STOP_SLOTS, STOP_TEXT_BYTES, TILE_ROWS, has_offsets, slot};
use crate::results::{Layout, root_validity_bytes};
use crate::{DeviceError, Kernel, Lane, inputs};

#[derive(Clone, Copy)]
pub struct Launch {
    pub max_blocks: usize,
    /// For each thread.
    pub arena_bytes: usize,
}

pub fn run(
    lane: &mut dyn Lane,
    chunk: &RecordBatch,
    returns: &Type,
    launch: Launch,
) -> Result<Outcomes, DeviceError> {
    let rows = chunk.num_rows();
    let tiles = rows.div_ceil(TILE_ROWS);
    let blocks = tiles.min(launch.max_blocks);
    let parts = returns.preorder().into_iter().filter(|ty| has_offsets(ty)).count();
    let has_drafts = matches!(returns, Type::String | Type::Binary);

    // In this order, what goes up is adjacent on the card, and so is what comes down.
    let mut params = Params {
        stop_codes: lane.reserve(slot::STOP_CODES, rows)?,
        stop_texts: lane.reserve(slot::STOP_TEXTS, STOP_SLOTS * STOP_TEXT_BYTES)?,
        row_ends: lane.reserve(slot::ROW_ENDS, parts * rows * 4)?,
        tile_starts: lane.reserve(slot::TILE_STARTS, parts * tiles * 4)?,
        drafts: lane.reserve(slot::DRAFTS, usize::from(has_drafts) * rows * DRAFT_BYTES)?,
        arenas: lane.reserve(slot::ARENAS, rows.min(blocks * TILE_ROWS) * launch.arena_bytes)?,
        arena_bytes: launch.arena_bytes as u32,
        rows: rows as u32,
        ..Params::zeroed()
    };
    let mut nodes = Vec::new();
    chunk.columns().iter().try_for_each(|column| inputs::upload(lane, column, &mut nodes))?;
    params.nodes[..nodes.len()].copy_from_slice(&nodes);
    params.header = lane.upload(slot::HEADER, bytes_of(&Header::zeroed()))?;
    let validity = (slot::of_node(nodes.len())[0], root_validity_bytes(rows));
    params.nodes[nodes.len()].validity = lane.reserve(validity.0, validity.1)?;

    let header_download = (slot::HEADER, size_of::<Header>());
    let mut totals = Vec::new();
    if parts > 0 {
        lane.launch(Kernel::Measure, blocks, &params)?;
        lane.launch(Kernel::Scan, parts, &params)?;
        totals =
            pod_read_unaligned::<Header>(&lane.download(&[header_download])?[0]).totals[..parts].to_vec();
        if totals.iter().any(|total| i32::try_from(*total).is_err()) {
            return Err(DeviceError::OutOfMemory);
        }
    }
    let layout = Layout::new(returns, nodes.len(), rows, &totals);
    layout.reserve(lane, &mut params.nodes)?;
    lane.launch(Kernel::Write, blocks, &params)?;

    let mut buffers = lane.download(&[vec![header_download, validity], layout.downloads()].concat())?;
    let results = buffers.split_off(2);
    let header: Header = pod_read_unaligned(&buffers[0]);
    if header.inconsistent != 0 {
        return Err(DeviceError::Fault("a row gave two different results when it was run twice".into()));
    }
    let values = layout
        .assemble(buffers.pop(), &mut results.into_iter())
        .map_err(|error| DeviceError::Fault(format!("it wrote a malformed result ({error})")))?;
    let stops = if header.any_stop == 0 { Vec::new() } else { download_stops(lane, &header, rows)? };
    Ok(Outcomes { values: make_array(values), stops })
}

fn download_stops(
    lane: &mut dyn Lane,
    header: &Header,
    rows: usize,
) -> Result<Vec<(usize, Stop)>, DeviceError> {
    let claimed = header.stop_keys.iter().take_while(|key| **key != 0).count();
    let buffers: Vec<Buffer> =
        lane.download(&[(slot::STOP_CODES, rows), (slot::STOP_TEXTS, claimed * STOP_TEXT_BYTES)])?;
    let decode = |entry: &[u8]| {
        let text = entry[1..].split(|byte| *byte == 0).next().unwrap_or_default();
        Stop::new(
            StopKind::from_code(entry[0].into()).unwrap_or(StopKind::Crashed),
            String::from_utf8_lossy(text),
        )
    };
    let table: Vec<Stop> = buffers[1].chunks(STOP_TEXT_BYTES).map(decode).collect();
    let overflow = Stop::new(StopKind::Deferred, format!("a batch stopped in more than {STOP_SLOTS} ways"));
    let stopped = buffers[0].iter().enumerate().filter(|(_, code)| **code != 0);
    Ok(stopped
        .map(|(row, code)| (row, table.get(usize::from(*code) - 1).unwrap_or(&overflow).clone()))
        .collect())
}
