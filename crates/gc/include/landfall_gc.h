/* Landfall's runtime for garbage collection: a walker of the stack, and a copying collector on top of it.
 *
 * `landfall build --gc` links it. If it cannot go on, it says why on standard error and exits with status 71.
 */
#ifndef LANDFALL_GC_H
#define LANDFALL_GC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* ---- The walker, which any collector may use alone ---- */

/* Is given a reference to the start of an object, never null, and returns where the object is to be. */
typedef void *landfall_gc_visitor(void *reference, void *context);

/* Offers each root in the calling thread's frames to `visitor`, and puts the answer in its place. A derived pointer
 * moves with its base. Every root is read before any is offered, and one object may be offered many times. */
void landfall_gc_visit_stack(landfall_gc_visitor *visitor, void *context);

/* Tells the walker of a relocated `.llvm_stackmaps` section that the system's loader did not load, or takes that back.
 * It finds those of the executable and of its libraries by itself. */
void landfall_gc_add_maps(const void *start, size_t size);
void landfall_gc_remove_maps(const void *start);

/* ---- The collector, which belongs to the first thread that calls it ----
 *
 * LANDFALL_GC_STRESS=N  in the environment moves every object at each Nth allocation, and revokes the old addresses.
 * LANDFALL_GC_LIMIT=N   ends the program if a collection finds more than N MiB of live objects.
 */

/* An object of zeros, aligned to 8 bytes. Any object may move during the call.
 *
 * `layout` has a letter for each word: `r` for a reference, and `.` for anything else. The letters after a `*` repeat
 * to the end of the object, so ".*r" is a length and then references. The string must outlive the object.
 *
 * A reference is null, or the start of an object, or an address outside the heap, which is left as it is. */
void *landfall_gc_allocate(const char *layout, size_t bytes);

/* Collects now. */
void landfall_gc_collect(void);

/* Makes a word outside the heap a root, or takes that back. Removing the latest is quickest. Neither moves anything. */
void landfall_gc_add_root(void **root);
void landfall_gc_remove_root(void **root);

#ifdef __cplusplus
}
#endif

#endif
