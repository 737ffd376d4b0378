// The kernels around a row function. They own the loop, the nulls, the stops and the output's layout.
//
// A block takes a tile of TILE_ROWS rows, a thread a row. A result with no variable-width part needs only
// udftwin_write. Any other needs udftwin_measure, udftwin_scan and then udftwin_write.
//
// Before this file come the author's `row`, and from src/source.rs: `Out`, the result's writer;
// `RESULT_NODE`, its first node; and `call_row`, which reads the arguments.

constexpr u32 FULL_WARP = 0xFFFFFFFF;
constexpr int WARPS = TILE_ROWS / 32;
constexpr int PART_SLOTS = Out::PARTS > 0 ? Out::PARTS : 1;
// With this bound, the sum over a tile fits an i32.
constexpr u32 MAX_ROW_PART = (1U << 31) / TILE_ROWS - 1;

template <class W>
constexpr bool WRITES_BYTES = false;
template <bool TEXT>
constexpr bool WRITES_BYTES<ByteWriter<TEXT>> = true;

using Params = ParamsWith<RESULT_NODE + Out::NODES>;

// A GPU interleaves the stacks of a warp, so its threads' accesses are adjacent there, as in no other arena.
constexpr u32 STACK_ARENA_BYTES = 4 << 10;

// 96 bytes a row, which leaves room for the 8 blocks that fill a multiprocessor of compute capability 9.0.
constexpr u32 STAGE_BYTES = 96 * TILE_ROWS;

// The sum of `value` over this thread and those before it. Every thread of the block must call it.
template <class T>
__device__ T block_scan(T value, T& total) {
  __shared__ T warp_sums[WARPS];
  const int lane = threadIdx.x % 32, warp = threadIdx.x / 32;
  for (int step = 1; step < 32; step *= 2) {
    const T below = __shfl_up_sync(FULL_WARP, value, step);
    if (lane >= step) value += below;
  }
  if (lane == 31) warp_sums[warp] = value;
  __syncthreads();
  total = 0;
  for (int other = 0; other < WARPS; other++) {
    if (other == warp) value += total;
    total += warp_sums[other];
  }
  __syncthreads();
  return value;
}

// Finds or claims the stop's slot in the table. The thread that claims it copies the text for the host.
__device__ __noinline__ u8 stop_code(Header* header, u8* texts, Stop stop) {
  const u64 key = u64(stop.text) << 2 | (u64(stop.kind) + 1);
  for (int slot = 0; slot < STOP_SLOTS; slot++) {
    u64 held = *static_cast<volatile u64*>(&header->stop_keys[slot]);
    if (held == 0 && (held = atomicCAS(&header->stop_keys[slot], 0ULL, key)) == 0) {
      u8* text = texts + slot * STOP_TEXT_BYTES;
      text[0] = u8(stop.kind);
      bool ended = stop.text == nullptr;
      for (int i = 1; i < STOP_TEXT_BYTES; i++) {
        text[i] = ended ? 0 : stop.text[i - 1];
        ended = text[i] == 0;
      }
      header->any_stop = 1;
      return slot + 1;
    }
    if (held == key) return slot + 1;
  }
  return STOP_SLOTS + 1;
}

// Every thread of the block must call it, those past the last row too.
__device__ __forceinline__ void record_outcome(const Params& params, u32 row, Stop stop) {
  const bool in_range = row < params.rows;
  const u32 valid = __ballot_sync(FULL_WARP, in_range && stop.kind == StopKind::None);
  if (!in_range) return;
  if (row % 32 == 0) reinterpret_cast<u32*>(params.nodes[RESULT_NODE].validity)[row / 32] = valid;
  params.stop_codes[row] = stop.kind < StopKind::Null ? stop_code(params.header, params.stop_texts, stop) : 0;
}

// Runs a row into `slot`. If it stops, the slot is left blank.
__device__ __forceinline__ Stop run_row(const Params& params, u32 row, int slot, Out& out) {
  const u64 thread = u64(blockIdx.x) * TILE_ROWS + threadIdx.x;
  Chunk on_stack[STACK_ARENA_BYTES / sizeof(Chunk)];
  Arena arena = params.arena_bytes == 0
                    ? Arena(reinterpret_cast<u8*>(on_stack), STACK_ARENA_BYTES)
                    : Arena(params.arenas + thread * params.arena_bytes, params.arena_bytes);
  const Out before = out;
  const Row<Out::Value> built = call_row(params.nodes, row, out, arena);
  const Stop stop = built.stopped() ? built.stop : out.commit(slot, built.value).stop;
  if (stop.kind != StopKind::None) {
    out = before;
    out.blank(slot);
  }
  return stop;
}

__device__ inline u32 tile_count(const Params& params) { return (params.rows + TILE_ROWS - 1) / TILE_ROWS; }

// Runs a row for the size of each part. A short string or binary is kept, so that its row need not run again.
template <class W = Out>
__device__ __forceinline__ Stop measure_row(const Params& params, u32 row, u32* sizes) {
  const Range nowhere[PART_SLOTS] = {};
  Chunk draft[DRAFT_BYTES / sizeof(Chunk)];
  W out;
  out.open(params.nodes + RESULT_NODE, nowhere, Range{});
  if constexpr (WRITES_BYTES<W>) out.data_ = reinterpret_cast<u8*>(draft), out.range_.size = DRAFT_BYTES;
  const Stop stop = run_row(params, row, -1, out);
  out.sizes(sizes);
  for (u32 at = 0; WRITES_BYTES<W> && sizes[0] <= DRAFT_BYTES && at * sizeof(Chunk) < sizes[0]; at++) {
    params.drafts[u64(at) * params.rows + row] = draft[at];
  }
  return stop;
}

__device__ __forceinline__ void copy_draft(const Params& params, u32 row, u8* to, u32 size) {
  for (u32 at = 0; at < size; at += sizeof(Chunk)) {
    const Chunk chunk = params.drafts[at / sizeof(Chunk) * params.rows + row];
#pragma unroll
    for (u32 i = 0; i < sizeof(Chunk); i++) {
      if (at + i < size) to[at + i] = u8(chunk.halves[i / 8] >> i % 8 * 8);
    }
  }
}

__device__ __forceinline__ void measure_tile(const Params& params, u32 tile) {
  const u32 row = tile * TILE_ROWS + threadIdx.x;
  u32 sizes[PART_SLOTS] = {};
  Stop stop = null();
  if (row < params.rows) {
    stop = measure_row(params, row, sizes);
    for (const u32 size : sizes) {
      if (size > MAX_ROW_PART) stop = defer("a row's result passes 8 MiB");
    }
  }
  record_outcome(params, row, stop);
  for (int part = 0; part < Out::PARTS; part++) {
    u32 total;
    const u32 end = block_scan(stop.kind == StopKind::None ? sizes[part] : 0, total);
    if (row < params.rows) params.row_ends[u64(part) * params.rows + row] = end;
    if (threadIdx.x == 0) params.tile_starts[part * tile_count(params) + tile] = total;
  }
}

// Copies `size` bytes between two places that are equally far from a 16-byte boundary.
__device__ inline void copy_tile(u8* to, const u8* from, u32 size) {
  const u32 head = min(size, u32(-u64(to) % sizeof(Chunk)));
  const u32 chunks = (size - head) / sizeof(Chunk), tail = head + chunks * sizeof(Chunk);
  if (threadIdx.x < head) to[threadIdx.x] = from[threadIdx.x];
  for (u32 i = threadIdx.x; i < chunks; i += TILE_ROWS) {
    reinterpret_cast<Chunk*>(to + head)[i] = reinterpret_cast<const Chunk*>(from + head)[i];
  }
  if (tail + threadIdx.x < size) to[tail + threadIdx.x] = from[tail + threadIdx.x];
}

// Writes one row into the ranges that were measured for it. A string or binary result goes to `stage`
// unless that is null.
template <class W = Out>
__device__ __forceinline__ void write_measured_row(const Params& params, u32 tile, u32 row, u8* stage) {
  Range ranges[PART_SLOTS] = {};
  for (int part = 0; part < W::PARTS; part++) {
    const u32* end = params.row_ends + u64(part) * params.rows + row;
    const u32 start = threadIdx.x == 0 ? 0 : end[-1];
    ranges[part] = {params.tile_starts[part * tile_count(params) + tile] + start, *end - start};
  }
  const Node* result = params.nodes + RESULT_NODE;
  W out;
  out.open(result, ranges, Range{row, 1});
  if constexpr (WRITES_BYTES<W>) {
    if (stage) out.data_ = stage + (ranges[0].start - params.tile_starts[tile]);
    if (ranges[0].size <= DRAFT_BYTES) {
      copy_draft(params, row, out.data_, out.at_ = ranges[0].size);
      return out.blank(row);
    }
  }
  if (!bit_at(result->validity, row)) return out.blank(row);
  bool agrees = run_row(params, row, row, out).kind == StopKind::None;
  u32 sizes[PART_SLOTS] = {};
  out.sizes(sizes);
  for (int part = 0; part < W::PARTS; part++) agrees &= sizes[part] == ranges[part].size;
  if (!agrees) params.header->inconsistent = 1;
}

template <class W = Out>
__device__ __forceinline__ void write_tile(const Params& params, u32 tile) {
  const u32 row = tile * TILE_ROWS + threadIdx.x;
  if constexpr (W::PARTS == 0) {
    Stop stop = null();
    if (row < params.rows) {
      W out;
      out.open(params.nodes + RESULT_NODE, nullptr, Range{row, 1});
      stop = run_row(params, row, row, out);
    }
    record_outcome(params, row, stop);
  } else if constexpr (WRITES_BYTES<W>) {
    // Threads write bytes one at a time, far apart. In shared memory that is cheap, and the tile then
    // leaves in whole, adjacent chunks.
    __shared__ Chunk chunks[STAGE_BYTES / sizeof(Chunk) + 1];
    u8* destination = params.nodes[RESULT_NODE].values + params.tile_starts[tile];
    const u32 size = params.row_ends[min(params.rows, (tile + 1) * TILE_ROWS) - 1];
    u8* stage =
        size <= STAGE_BYTES ? reinterpret_cast<u8*>(chunks) + u64(destination) % sizeof(Chunk) : nullptr;
    if (row < params.rows) write_measured_row(params, tile, row, stage);
    __syncthreads();
    if (stage) copy_tile(destination, stage, size);
    __syncthreads();
  } else if (row < params.rows) {
    write_measured_row(params, tile, row, nullptr);
  }
}

#define KERNEL(name) \
  extern "C" __global__ void __launch_bounds__(TILE_ROWS) name(const __grid_constant__ Params params)

KERNEL(udftwin_measure) {
  if constexpr (Out::PARTS > 0) {
    for (u32 tile = blockIdx.x; tile < tile_count(params); tile += gridDim.x) measure_tile(params, tile);
  }
}

// Turns each tile's size into its start. A block takes one part, and a thread a run of tiles.
KERNEL(udftwin_scan) {
  const u32 tiles = tile_count(params), run = (tiles + TILE_ROWS - 1) / TILE_ROWS;
  const u32 first = min(tiles, threadIdx.x * run), last = min(tiles, first + run);
  u32* starts = params.tile_starts + blockIdx.x * tiles;
  u64 sum = 0, total;
  for (u32 tile = first; tile < last; tile++) sum += starts[tile];
  u64 start = block_scan(sum, total) - sum;
  for (u32 tile = first; tile < last; tile++) {
    const u32 size = starts[tile];
    // This may wrap, but then the host sees the total and splits the chunk.
    starts[tile] = u32(start);
    start += size;
  }
  if (threadIdx.x == 0) params.header->totals[blockIdx.x] = total;
}

KERNEL(udftwin_write) {
  // Each row writes the offset at its own end, so no row writes the first.
  if (Out::PARTS > 0 && blockIdx.x == 0 && threadIdx.x < Out::NODES) {
    if (i32* offsets = params.nodes[RESULT_NODE + threadIdx.x].offsets) offsets[0] = 0;
  }
  for (u32 tile = blockIdx.x; tile < tile_count(params); tile += gridDim.x) write_tile(params, tile);
}
