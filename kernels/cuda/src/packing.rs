//! Lays a chunk's buffers side by side, so that one copy moves them all. The driver takes its calls one at a
//! time, and a call for each buffer would take longer than the bus does.

const ALIGNMENT: usize = 256;
const MIN_BLOCK_BYTES: usize = 256 << 10;

pub fn aligned(bytes: usize) -> usize {
    bytes.next_multiple_of(ALIGNMENT)
}

/// A quarter more than is needed, since the next chunk is rarely the same size.
pub fn with_headroom(bytes: usize) -> usize {
    (bytes + bytes / 4).max(MIN_BLOCK_BYTES)
}

/// Hands out ranges of blocks of memory. Once it has warmed up, there is one block and it allocates nothing.
pub struct Blocks<B> {
    blocks: Vec<B>,
    /// What is left of the last one.
    free: std::ops::Range<u64>,
    first_address: u64,
    taken: usize,
    least_block_bytes: usize,
}

impl<B> Default for Blocks<B> {
    fn default() -> Self {
        Self { blocks: Vec::new(), free: 0..0, first_address: 0, taken: 0, least_block_bytes: 0 }
    }
}

impl<B> Blocks<B> {
    /// The address of `bytes`. `allocate` gives a block of a size, and its address.
    pub fn take<E>(
        &mut self,
        bytes: usize,
        allocate: impl FnOnce(usize) -> Result<(B, u64), E>,
    ) -> Result<u64, E> {
        let bytes = aligned(bytes);
        // No block is filled, so ranges that touch are in the same one.
        if self.free.start + bytes as u64 >= self.free.end {
            let size = with_headroom(bytes.max(std::mem::take(&mut self.least_block_bytes)));
            let (block, address) = allocate(size)?;
            self.blocks.push(block);
            (self.first_address, self.free) = (address, address..address + size as u64);
        }
        self.taken += bytes;
        self.free.start += bytes as u64;
        Ok(self.free.start - bytes as u64)
    }

    /// Takes every range back.
    pub fn clear(&mut self) {
        if self.blocks.len() > 1 {
            *self = Self { least_block_bytes: self.taken, ..Self::default() };
        }
        (self.free.start, self.taken) = (self.first_address, 0);
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Transfer {
    pub host: u64,
    pub device: u64,
    pub bytes: usize,
}

/// Adds a transfer, as part of the last if it goes on where that ends.
pub fn append(transfers: &mut Vec<Transfer>, host: u64, device: u64, bytes: usize) {
    match transfers.last_mut() {
        _ if bytes == 0 => {}
        Some(last) if [last.host, last.device].map(|start| start + last.bytes as u64) == [host, device] => {
            last.bytes += aligned(bytes);
        }
        _ => transfers.push(Transfer { host, device, bytes: aligned(bytes) }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_chunk_takes_one_transfer_and_a_third_no_memory() {
        let (mut blocks, mut next_address) = (Blocks::default(), 1 << 20);
        let chunk = |_| {
            let (mut transfers, mut allocations, mut host) = (Vec::new(), 0, 0);
            for bytes in [MIN_BLOCK_BYTES - 256, 256, 0, 3_000_001, 1, 4 << 20] {
                let device = blocks.take(bytes, |size| {
                    // Blocks that touch must not be taken for one.
                    let address = next_address;
                    (allocations, next_address) = (allocations + 1, address + size as u64);
                    Ok::<_, ()>(((), address))
                });
                append(&mut transfers, host, device.unwrap(), bytes);
                host += aligned(bytes) as u64;
            }
            assert_eq!(transfers.iter().map(|transfer| transfer.bytes as u64).sum::<u64>(), host);
            blocks.clear();
            (transfers.len(), allocations)
        };
        assert_eq!([1, 2, 3].map(chunk), [(3, 3), (1, 1), (1, 0)]);
    }
}
