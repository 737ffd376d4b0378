/* Runs a bundle of `udftwin pack` on Arrow arrays. Link with -ludftwin. docs/c.md has an example. */

#ifndef UDFTWIN_H
#define UDFTWIN_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The layouts and the guard are fixed by the Arrow C data interface, so any Arrow header may come first. */
#ifndef ARROW_C_DATA_INTERFACE
#define ARROW_C_DATA_INTERFACE

#define ARROW_FLAG_DICTIONARY_ORDERED 1
#define ARROW_FLAG_NULLABLE 2
#define ARROW_FLAG_MAP_KEYS_SORTED 4

struct ArrowSchema {
  const char* format;
  const char* name;
  const char* metadata;
  int64_t flags;
  int64_t n_children;
  struct ArrowSchema** children;
  struct ArrowSchema* dictionary;
  void (*release)(struct ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  int64_t length;
  int64_t null_count;
  int64_t offset;
  int64_t n_buffers;
  int64_t n_children;
  const void** buffers;
  struct ArrowArray** children;
  struct ArrowArray* dictionary;
  void (*release)(struct ArrowArray*);
  void* private_data;
};

#endif

/* A loaded bundle. Threads may share it; each needs 1 MiB of free stack. */
typedef struct UdftwinFunction UdftwinFunction;

/* After any status but UDFTWIN_OK, nothing was written, and udftwin_error says why. */
typedef enum {
  UDFTWIN_OK = 0,
  /* The UDF throws on a row, as its original does. */
  UDFTWIN_THREW = 1,
  /* The bundle is damaged or has changed, or the arguments do not fit. */
  UDFTWIN_BAD_INPUT = 2,
  /* The bundle or a row needs what this machine lacks, or the conversion failed. */
  UDFTWIN_CANNOT_RUN = 3,
} UdftwinStatus;

/* Flags of udftwin_load. With neither CPU nor GPU, each batch runs where it is faster. */
enum {
  /* Loads a bundle that has changed since it was verified. No verdict then speaks for its results. */
  UDFTWIN_ALLOW_CHANGED = 1,
  UDFTWIN_CPU = 2,
  /* Loading fails without a GPU. */
  UDFTWIN_GPU = 4,
};

/* It runs the bundle's code, so load only what you would run. */
UdftwinStatus udftwin_load(const char* folder, uint32_t flags, UdftwinFunction** function);

/* Takes NULL too. Results stay valid. */
void udftwin_free(UdftwinFunction* function);

/* `args` becomes a struct with a field for each argument, and `result` a field with the UDF's name.
 * The caller releases both. */
UdftwinStatus udftwin_signature(const UdftwinFunction* function, struct ArrowSchema* args,
                                struct ArrowSchema* result);

/* Runs the rows of `count` arrays of one length, whose schemas are `types`. It only borrows those. They must
 * be valid Arrow data, and may be in any encoding, or of any type that Spark would cast.
 *
 * `result` gets a value for each row. If `exceptions` is NULL, a row that throws fails the call. Otherwise it
 * gets a string array ("u") with the class that each row threw, or null. The caller releases both. */
UdftwinStatus udftwin_call(const UdftwinFunction* function, size_t count, const struct ArrowArray args[],
                           const struct ArrowSchema types[], struct ArrowArray* result,
                           struct ArrowArray* exceptions);

/* The message of this thread's last failure, in UTF-8. It lasts until the next one. */
const char* udftwin_error(void);

#ifdef __cplusplus
}
#endif

#endif
