/* Ending the program. A collection cannot stop half way, so nothing here is reported to the caller. */

enum { FAILURE_STATUS = 71 };

static _Noreturn void fail(const char *message, const char *detail) {
  fflush(NULL);
  const char *parts[] = {"landfall gc: ", message, detail, "\n"};
  for (int i = 0; i < 4; i++) fputs(parts[i], stderr);
  fflush(stderr);
  _Exit(FAILURE_STATUS);
}

/* An array with room for one more item. Its capacity is not stored: it is a power of two, and at least 64. */
static void *with_room(void *items, size_t count, size_t item_size) {
  bool is_full = !items || (count >= 64 && !(count & (count - 1)));
  if (is_full && !(items = realloc(items, (count < 64 ? 64 : 2 * count) * item_size)))
    fail("out of memory: ", "there is none for the collector's own tables");
  return items;
}
