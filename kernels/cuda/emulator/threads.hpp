// CUDA's threads on the host. Each thread of a block is a fiber, which runs until it waits at a barrier;
// blocks run one after another.

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <ucontext.h>
#include <unistd.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/common_interface_defs.h>
#else
#define __sanitizer_start_switch_fiber(...) (void)0
#define __sanitizer_finish_switch_fiber(...) (void)0
#endif

struct Dim {
  unsigned x;
};

static Dim threadIdx, blockIdx, gridDim;

namespace threads {

constexpr int BLOCK = 256, WARP = 32, HOST = BLOCK;
constexpr size_t STACK_BYTES = 256 << 10, GUARD_BYTES = 64 << 10;

[[noreturn]] inline void fail(const char* what) {
  fprintf(stderr, "%s\n", what);
  _exit(1);
}

// swapcontext makes a system call each time, so it only starts a fiber; _longjmp does the switching.
struct Fiber {
  jmp_buf resume;
  const void* stack;
  size_t stack_bytes;
};

static Fiber fibers[BLOCK + 1];
static int running = HOST;
static int ready[BLOCK + 1], ready_count;
static void (*kernel)();

inline void switch_to(int next) {
  const int self = running;
  if (next == self) return;
  [[maybe_unused]] void* fake_stack = nullptr;
  if (_setjmp(fibers[self].resume) == 0) {
    running = next;
    threadIdx.x = next;
    __sanitizer_start_switch_fiber(&fake_stack, fibers[next].stack, fibers[next].stack_bytes);
    _longjmp(fibers[next].resume, 1);
  }
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

struct Barrier {
  int waiting[BLOCK + 1];
  int count;

  // The last to arrive goes straight on, and the others follow in reverse order. So threads run in a
  // different order after each barrier, and code that relies on one order is likely to fail.
  void wait_for(int parties) {
    if (count + 1 == parties) {
      memcpy(ready + ready_count, waiting, count * sizeof(int));
      ready_count += count;
      count = 0;
      return;
    }
    waiting[count++] = running;
    if (ready_count == 0) fail("deadlock: not every thread reached a barrier or a warp operation");
    switch_to(ready[--ready_count]);
  }
};

static Barrier block_barrier, warp_barriers[BLOCK / WARP], between_blocks;

// Shows each lane what every lane of its warp passed in. Two buffers take turns, so one barrier is enough.
inline const unsigned long long* exchange(unsigned mask, unsigned long long value) {
  static unsigned long long buffers[2][BLOCK];
  static bool turns[BLOCK];
  if (mask != 0xFFFFFFFF) fail("the emulator runs warp operations on full warps only");
  const int self = running;
  unsigned long long* buffer = buffers[turns[self] ^= true];
  buffer[self] = value;
  warp_barriers[self / WARP].wait_for(WARP);
  return buffer + self / WARP * WARP;
}

inline void fiber_main() {
  __sanitizer_finish_switch_fiber(nullptr, &fibers[HOST].stack, &fibers[HOST].stack_bytes);
  ready[ready_count++] = running;
  switch_to(HOST);
  while (true) {
    between_blocks.wait_for(BLOCK + 1);
    kernel();
    between_blocks.wait_for(BLOCK + 1);
  }
}

inline void start_fiber(int thread) {
  void* memory =
      mmap(nullptr, GUARD_BYTES + STACK_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
  if (memory == MAP_FAILED || mprotect(memory, GUARD_BYTES, PROT_NONE) != 0) fail("no memory for stacks");
  ucontext_t context;
  getcontext(&context);
  fibers[thread].stack = context.uc_stack.ss_sp = static_cast<char*>(memory) + GUARD_BYTES;
  fibers[thread].stack_bytes = context.uc_stack.ss_size = STACK_BYTES;
  context.uc_link = nullptr;
  makecontext(&context, fiber_main, 0);
  [[maybe_unused]] void* fake_stack = nullptr;
  if (_setjmp(fibers[HOST].resume) == 0) {
    running = thread;
    __sanitizer_start_switch_fiber(&fake_stack, fibers[thread].stack, STACK_BYTES);
    setcontext(&context);
  }
  __sanitizer_finish_switch_fiber(fake_stack, nullptr, nullptr);
}

inline void launch(unsigned blocks, void (*body)()) {
  if (!kernel) {
    for (int thread = 0; thread < BLOCK; thread++) start_fiber(thread);
  }
  kernel = body;
  gridDim.x = blocks;
  // A GPU promises no order of blocks, so avoid the one that code would assume.
  for (unsigned block = blocks; block-- > 0;) {
    blockIdx.x = block;
    between_blocks.wait_for(BLOCK + 1);
    between_blocks.wait_for(BLOCK + 1);
  }
}

}  // namespace threads
