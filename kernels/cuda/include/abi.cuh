// What the host and the kernels agree on. src/abi.rs declares the same structs.

using i8 = signed char;
using i16 = short;
using i32 = int;
using i64 = long long;
using i128 = __int128;
using u8 = unsigned char;
using u16 = unsigned short;
using u32 = unsigned int;
using u64 = unsigned long long;
using u128 = unsigned __int128;

constexpr int TILE_ROWS = 256;
constexpr int DRAFT_BYTES = 128;
constexpr int MAX_NODES = 112;
constexpr int STOP_SLOTS = 64;
constexpr int STOP_TEXT_BYTES = 256;

// One Arrow array. Those of the arguments and then of the result are listed, each parent before its children.
struct Node {
  // A bitmap, or null for no nulls. Inside a nested result it is a byte a slot.
  u8* validity;
  i32* offsets;
  // A boolean argument is a bitmap, and a boolean result a byte a slot.
  u8* values;
  // What `offsets` holds for the first slot that was copied to the device.
  i64 first_offset;
};

struct Header {
  u32 any_stop;
  // Set if the two passes over a row disagreed.
  u32 inconsistent;
  u64 stop_keys[STOP_SLOTS];
  // The length of each variable-width part of the result.
  u64 totals[MAX_NODES];
};

struct alignas(16) Chunk {
  u64 halves[2];
};

// A kernel declares only the nodes that it has, since a launch copies them all.
template <int NODES>
struct ParamsWith {
  Header* header;
  // For each row: 0, or 1 more than its stop's slot.
  u8* stop_codes;
  // For each slot: the kind, then the text.
  u8* stop_texts;
  // For each variable-width part: where each row ends within its tile, and where each tile starts.
  u32* row_ends;
  u32* tile_starts;
  // Each string or binary result of up to DRAFT_BYTES: the first chunk of every row, then the second, and so
  // on.
  Chunk* drafts;
  // With no bytes, each thread has a small arena on its stack.
  u8* arenas;
  u32 arena_bytes;
  u32 rows;
  Node nodes[NODES];
};

static_assert(sizeof(Header) == 1416 && sizeof(ParamsWith<MAX_NODES>) == 3648,
              "src/abi.rs asserts the same sizes");
