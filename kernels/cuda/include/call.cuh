// Calls the author's `row`, with the writer if the result is built in one, and with the arena if it asks.

template <class... Args>
__device__ __forceinline__ auto with_arena(int, Arena& arena, Args&... args)
    -> decltype(row(args..., arena)) {
  return row(args..., arena);
}

template <class... Args>
__device__ __forceinline__ auto with_arena(long, Arena&, Args&... args) {
  return row(args...);
}

template <class T, class... Args>
__device__ __forceinline__ Row<T> with_writer(ValueOut<T>&, Arena& arena, Args... args) {
  return with_arena(0, arena, args...);
}

template <class W, class... Args>
__device__ __forceinline__ Row<> with_writer(W& out, Arena& arena, Args... args) {
  return with_arena(0, arena, args..., out);
}
