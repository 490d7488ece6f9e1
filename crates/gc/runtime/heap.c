/* A copying collector, after Cheney. It knows the stack only through `landfall_gc_visit_stack`.
 *
 * Objects are allocated upwards in one space. A collection copies those that can be reached to another, and then
 * allows twice their size to be allocated, so its cost for each byte allocated is bounded.
 */

enum {
  MIB = 1 << 20,
  /* The least that is allocated between collections. */
  SMALLEST_ALLOWANCE = 4 * MIB,
  /* Memory is cleared this far ahead of its use, so that it is still in the cache. */
  CLEARED_AT_ONCE = 16 << 10,
  /* Under stress, this many old spaces keep their addresses. */
  REVOKED_SPACES = 8,
};
#define LARGEST_OBJECT (SIZE_MAX / 4)

/* It comes just before the object, and `size` counts both. Once the object has been copied, `size` is zero. */
typedef struct {
  union {
    const char *layout;
    void *copy;
  };
  size_t size;
} Header;

typedef struct {
  char *start;
  size_t size;
} Space;

/* Each thread has its own, so that a second finds no room, and is noticed at no cost to the first. */
static _Thread_local struct {
  char *top, *cleared;
  bool owns_heap;
} thread;

static struct {
  atomic_flag is_owned;
  Space current, spare, revoked[REVOKED_SPACES];
  /* Where allocation must stop for a collection. */
  char *end;
  void ***globals;
  size_t global_count, limit, stress, allocations, collections;
} heap = {.is_owned = ATOMIC_FLAG_INIT};

/* A collection in progress. */
typedef struct {
  Space from;
  char *top;
  size_t copied;
} Copying;

static size_t least(size_t a, size_t b) { return a < b ? a : b; }
static size_t greatest(size_t a, size_t b) { return a > b ? a : b; }

/* A number from the environment, or zero. */
static size_t setting(const char *name) {
  char *text = getenv(name), *end;
  if (!text) return 0;
  size_t number = strtoul(text, &end, 10);
  if (*end || *text == '-') fail(name, " must be a whole number");
  return number;
}

static void claim_heap(void) {
  if (thread.owns_heap) return;
  if (atomic_flag_test_and_set(&heap.is_owned)) fail("a second thread used the collector, which supports only one", "");
  thread.owns_heap = true;
  heap.stress = setting("LANDFALL_GC_STRESS");
  size_t limit = setting("LANDFALL_GC_LIMIT");
  heap.limit = limit && limit < SIZE_MAX / MIB ? limit * MIB : SIZE_MAX;
}

/* An object of no bytes may be at the very end of its space. */
static bool holds(Space space, const void *reference) { return (Word)reference - (Word)space.start - 1 < space.size; }

static void *forward(void *reference, void *context) {
  Copying *copying = context;
  if (!holds(copying->from, reference)) {
    for (int i = 0; heap.stress && i < REVOKED_SPACES; i++)
      if (holds(heap.revoked[i], reference)) fail("found a stale reference: it was not a root when its object moved", "");
    return reference;
  }
  Header *header = (Header *)reference - 1;
  if (header->size) {
    /* Objects move by different distances, so that a pointer with the wrong base goes astray. */
    if (heap.stress && (copying->copied++ + heap.collections) % 3) copying->top += 8;
    Header *copy = memcpy(copying->top, header, header->size);
    copying->top += header->size;
    *header = (Header){.copy = copy + 1, .size = 0};
  }
  return header->copy;
}

static void forward_fields(Header *header, Copying *copying) {
  void **field = (void **)(header + 1), **end = (void **)((char *)header + header->size);
  const char *letter = header->layout, *repeated = "";
  while (field < end) {
    if (*letter == '*') repeated = ++letter;
    if (!*letter) letter = repeated;
    if (!*letter) break;
    if (*letter++ == 'r' && *field) *field = forward(*field, copying);
    field++;
  }
}

static void release(Space *space) {
  if (space->start) unmap_pages(space->start, space->size);
  *space = (Space){NULL, 0};
}

/* A space of at least `needed` bytes, and with room to grow if that can be had. */
static Space next_space(size_t needed) {
  size_t roomy = heap.stress ? 64 << 10 : 2 * SMALLEST_ALLOWANCE;
  while (roomy / 2 < needed && roomy <= LARGEST_OBJECT) roomy *= 2;
  if (heap.spare.size >= greatest(roomy, needed) && heap.spare.size / 4 <= roomy) {
    Space spare = heap.spare;
    heap.spare = (Space){NULL, 0};
    return spare;
  }
  release(&heap.spare);
  Space space = {roomy >= needed ? map_pages(roomy) : NULL, roomy};
  /* With no room to spare, every allocation would collect. */
  size_t tight = needed + needed / 8;
  if (!space.start && tight >= needed) space = (Space){map_pages(tight), tight};
  if (!space.start) fail("out of memory: ", "the system has no more for the heap");
  return space;
}

static void retire(Space space) {
  Space *place = heap.stress ? &heap.revoked[heap.collections % REVOKED_SPACES] : &heap.spare;
  release(place);
  *place = space;
  if (heap.stress && space.start) revoke_pages(space.start, space.size);
}

/* Leaves room for `wanted` bytes. */
static void collect(size_t wanted) {
  const char *over_limit = "the live objects would exceed LANDFALL_GC_LIMIT";
  if (wanted > heap.limit) fail("out of memory: ", over_limit);
  size_t used = (Word)thread.top - (Word)heap.current.start;
  Space to = next_space((heap.stress ? 2 * used : used) + wanted);
  Copying copying = {heap.current, to.start, 0};
  landfall_gc_visit_stack(forward, &copying);
  for (size_t i = 0; i < heap.global_count; i++) *heap.globals[i] = forward(*heap.globals[i], &copying);
  for (char *next = to.start; next < copying.top;) {
    /* The gaps that stress leaves are zeros. */
    Header *header = (Header *)next;
    if (header->layout) forward_fields(header, &copying);
    next += header->layout ? header->size : 8;
  }

  size_t live = copying.top - to.start, taken = live + wanted;
  if (taken > heap.limit) fail("out of memory: ", over_limit);
  retire(heap.current);
  heap.current = to;
  heap.collections++;
  size_t allowance = greatest(SMALLEST_ALLOWANCE, least(2 * live, heap.limit - taken));
  heap.end = to.start + taken + least(allowance, to.size - taken);
  thread.top = thread.cleared = copying.top;
}

static size_t size_with_header(size_t bytes) { return padded(sizeof(Header) + bytes); }

static void *place_object(const char *layout, size_t size) {
  Header *header = (Header *)thread.top;
  thread.top += size;
  *header = (Header){.layout = layout ? layout : "", .size = size};
  return header + 1;
}

__attribute__((noinline)) static void *allocate_slowly(const char *layout, size_t bytes) {
  claim_heap();
  if (bytes > LARGEST_OBJECT) fail("out of memory: ", "an object is too large for the address space");
  size_t size = size_with_header(bytes);
  if (size > (Word)heap.end - (Word)thread.top || (heap.stress && ++heap.allocations % heap.stress == 0)) collect(size);
  /* Under stress no room is left over, so that every allocation comes here. */
  char *cleared = thread.top + least(size + (heap.stress ? 0 : CLEARED_AT_ONCE), heap.end - thread.top);
  memset(thread.cleared, 0, cleared - thread.cleared);
  thread.cleared = cleared;
  return place_object(layout, size);
}

void *landfall_gc_allocate(const char *layout, size_t bytes) {
  size_t size = size_with_header(bytes);
  bool fits = bytes <= LARGEST_OBJECT && size <= (Word)thread.cleared - (Word)thread.top;
  return fits ? place_object(layout, size) : allocate_slowly(layout, bytes);
}

void landfall_gc_collect(void) {
  claim_heap();
  collect(0);
}

void landfall_gc_add_root(void **root) {
  claim_heap();
  heap.globals = with_room(heap.globals, heap.global_count, sizeof *heap.globals);
  heap.globals[heap.global_count++] = root;
}

void landfall_gc_remove_root(void **root) {
  claim_heap();
  for (size_t i = heap.global_count; i-- > 0;)
    if (heap.globals[i] == root) {
      heap.globals[i] = heap.globals[--heap.global_count];
      return;
    }
  fail("landfall_gc_remove_root was given a word that is not a root", "");
}
