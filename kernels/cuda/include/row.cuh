// How a row ends, and the scratch memory that it may use.

enum class StopKind : u8 { Throw = 0, Defer = 1, Fault = 2, Null, None };

// A row's end without a value. What the row has written so far is dropped.
struct Stop {
  StopKind kind;
  // A string literal.
  const char* text;
};

__device__ inline Stop null() { return {StopKind::Null, nullptr}; }

// Takes the exception's full class name, or Spark's error condition.
__device__ inline Stop throws(const char* name) { return {StopKind::Throw, name}; }

__device__ inline Stop defer(const char* reason) { return {StopKind::Defer, reason}; }

// The host runs these rows again with a larger arena.
__device__ inline Stop arena_full() { return defer("the arena is full"); }

struct Done {};

// Ends a value that was built in a writer.
__device__ inline Done done() { return {}; }

// What a row function returns: a value or a stop.
template <class T = Done>
struct [[nodiscard]] Row {
  Stop stop;
  T value;

  __device__ Row(T value) : stop{StopKind::None, nullptr}, value(value) {}
  __device__ Row(Stop stop) : stop(stop), value{} {}
  __device__ bool stopped() const { return stop.kind != StopKind::None; }
};

// Passes on the stop of a Row, if it has one.
#define TRY(...)                                        \
  do {                                                  \
    const auto try_result_ = (__VA_ARGS__);             \
    if (try_result_.stopped()) return try_result_.stop; \
  } while (false)

// A value or null.
template <class T>
struct Opt {
  bool present;
  T value;

  __device__ Opt() : present(false), value{} {}
  __device__ Opt(T value) : present(true), value(value) {}
  __device__ explicit operator bool() const { return present; }
  __device__ const T& operator*() const { return value; }
  __device__ const T* operator->() const { return &value; }
};

// Memory that lasts for one row. A row function gets it by declaring a last parameter `Arena&`.
class Arena {
 public:
  __device__ Arena(u8* start, u32 bytes) : next_(start), left_(bytes) {}

  // Uninitialised room for `count` values, or null: then return arena_full().
  template <class T>
  __device__ T* take(u64 count) {
    if (left_ == 0 || count > left_ / sizeof(T)) return nullptr;
    const u32 bytes = (count * sizeof(T) + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    T* taken = reinterpret_cast<T*>(next_);
    next_ += bytes;
    left_ -= bytes;
    return taken;
  }

  __device__ u32 left() const { return left_; }

 private:
  static constexpr u32 ALIGNMENT = 16;
  u8* next_;
  u32 left_;
};
