// The emulator as a device: a process with its own memory, which src/emulator.rs drives over standard input.
// Each buffer is a separate allocation of the exact size, so that AddressSanitizer sees any overrun.

#include <signal.h>
#include <sys/time.h>

namespace device {

using udf::u64;
using udf::u8;

enum Operation : u64 { RESERVE, UPLOAD, LAUNCH, DOWNLOAD };

struct Request {
  u64 frame_bytes;
  Operation operation;
  // A slot and its bytes, or a kernel and its blocks.
  u64 target;
  u64 count;
};

// Invalid as UTF-8, as a flag and as an offset, so that a slot left unwritten shows.
constexpr int JUNK = 0xFF;
constexpr int SLOTS = 8 + 3 * udf::MAX_NODES;

static void* buffers[SLOTS];
static udf::Params params;
static pid_t parent;

template <class Byte, class Call>
void transfer(Call call, Byte* bytes, u64 size) {
  while (size > 0) {
    const ssize_t moved = call(STDIN_FILENO, bytes, size);
    if (moved <= 0) _exit(0);
    bytes += moved;
    size -= moved;
  }
}

inline void receive(void* bytes, u64 size) { transfer(read, static_cast<u8*>(bytes), size); }

inline void reply(const void* bytes, u64 size) {
  transfer(write, reinterpret_cast<const u8*>(&size), sizeof size);
  transfer(write, static_cast<const u8*>(bytes), size);
}

inline void* allocate(const Request& request) {
  void*& buffer = buffers[request.target];
  free(buffer);
  if (posix_memalign(&buffer, 256, request.count) != 0) threads::fail("the emulator is out of memory");
  return memset(buffer, JUNK, request.count);
}

// A kernel in an endless loop never reads the end of its input, so a timer looks for the parent instead.
inline void exit_with_parent() {
  parent = getppid();
  struct sigaction action = {};
  action.sa_handler = [](int) {
    if (getppid() != parent) _exit(1);
  };
  action.sa_flags = SA_RESTART;
  sigaction(SIGALRM, &action, nullptr);
  const itimerval each_second = {{1, 0}, {1, 0}};
  setitimer(ITIMER_REAL, &each_second, nullptr);
}

}  // namespace device

int main() {
  using namespace device;
  static_assert(threads::BLOCK == udf::TILE_ROWS);
  void (*const kernels[])() = {[] { udf::udftwin_measure(params); }, [] { udf::udftwin_scan(params); },
                               [] { udf::udftwin_write(params); }};
  exit_with_parent();
  while (true) {
    Request request;
    receive(&request, sizeof request);
    switch (request.operation) {
      case RESERVE:
      case UPLOAD: {
        void* buffer = allocate(request);
        if (request.operation == UPLOAD) receive(buffer, request.count);
        reply(&buffer, sizeof buffer);
        break;
      }
      case LAUNCH:
        udf::ParamsWith<udf::MAX_NODES> all;
        receive(&all, sizeof all);
        memcpy(&params, &all, sizeof params);
        threads::launch(request.count, kernels[request.target]);
        reply(nullptr, 0);
        break;
      case DOWNLOAD:
        reply(buffers[request.target], request.count);
        break;
    }
  }
}
