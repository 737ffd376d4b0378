// Holds libudftwin to its header. It runs beside two bundles of ipv4_to_long: `b`, and `changed`.

#include <assert.h>
#include <stdio.h>
#include <string.h>
#include <udftwin.h>

static void must_not_release(struct ArrowArray*) { assert(false); }

static bool error_has(const char* text) { return strstr(udftwin_error(), text) != nullptr; }

int main() {
  UdftwinFunction* function = nullptr;
  assert(udftwin_load("changed", 0, &function) == UDFTWIN_BAD_INPUT && error_has("(udf.toml)") && !function);
  assert(udftwin_load("changed", UDFTWIN_ALLOW_CHANGED, &function) == UDFTWIN_OK);
  udftwin_free(function);
  udftwin_free(nullptr);
  assert(udftwin_load(nullptr, 0, &function) == UDFTWIN_BAD_INPUT);
  assert(udftwin_load("b", UDFTWIN_CPU | UDFTWIN_GPU, &function) == UDFTWIN_BAD_INPUT);
  assert(udftwin_load("b", UDFTWIN_GPU, &function) == UDFTWIN_CANNOT_RUN && error_has("has no kernel"));
  assert(udftwin_load("b", UDFTWIN_CPU, &function) == UDFTWIN_OK);

  struct ArrowSchema args, returns;
  assert(udftwin_signature(function, &args, &returns) == UDFTWIN_OK);
  assert(args.n_children == 1 && strcmp(args.children[0]->name, "ip") == 0);
  assert(strcmp(returns.name, "ipv4_to_long") == 0 && strcmp(returns.format, "l") == 0);

  int32_t offsets[] = {0, 1, 8, 9};
  const void* buffers[] = {nullptr, offsets, "-0.0.1.2x"};
  struct ArrowArray ips = {
      .length = 2, .offset = 1, .n_buffers = 3, .buffers = buffers, .release = must_not_release};
  struct ArrowArray result, exceptions;
  assert(udftwin_call(function, 1, &ips, args.children[0], &result, nullptr) == UDFTWIN_THREW);
  assert(error_has("java.lang.IllegalArgumentException at index 1"));
  assert(udftwin_call(function, 0, &ips, args.children[0], &result, nullptr) == UDFTWIN_BAD_INPUT);
  assert(udftwin_call(function, 1, &ips, args.children[0], &result, &exceptions) == UDFTWIN_OK);
  udftwin_free(function);

  assert(result.length == 2 && result.null_count == 1 && ((const int64_t*)result.buffers[1])[0] == 258);
  assert(exceptions.null_count == 1 && memcmp(exceptions.buffers[2], "java.lang.Illegal", 17) == 0);
  result.release(&result);
  exceptions.release(&exceptions);
  args.release(&args);
  returns.release(&returns);
  puts("all hold");
}
