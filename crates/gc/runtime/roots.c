/* The roots on the stack.
 *
 * All are read before any is written, since a word may be listed more than once: as the base of several pointers, or
 * by a funclet and again by the frame that it runs over.
 */

typedef struct {
  void *place;
  Word base, displacement;
} Root;

struct Roots {
  Root *all;
  size_t count;
};

/* Only i686 lists memory by a word that holds its address. Elsewhere a constant in a pair means null. */
#ifdef __i386__
enum { HAS_SIGNPOSTS = true };
#else
enum { HAS_SIGNPOSTS = false };
#endif

/* A reference in a packed structure may have any alignment. */
static Word read_word(const void *place) {
  Word word;
  memcpy(&word, place, sizeof word);
  return word;
}

static void add_stack_root(Roots *roots, const char *base_place, char *place) {
  Word base = read_word(base_place);
  if (!base) return;
  roots->all = with_room(roots->all, roots->count, sizeof *roots->all);
  roots->all[roots->count++] = (Root){place, base, read_word(place) - base};
}

static char *place_of(Frame *frame, const Location *location) {
  if (location->kind == IN_REGISTER) fail("a stack map keeps a reference in a register, which is not supported", "");
  return (char *)(frame_register(frame, location->base_register) + location->offset);
}

static void gather(Roots *roots, Frame *frame, Word return_address) {
  const Record *record = find_record(return_address);
  if (!record) return;
  const Location *next = record->locations + LEADING_CONSTANTS, *end = record->locations + record->count;
  for (next += next[-1].offset; next < end;) {
    const Location *base = next++;
    if (base->kind == DIRECT) {
      char *place = place_of(frame, base);
      add_stack_root(roots, place, place);
      continue;
    }
    const Location *derived = next++;
    if (base->kind >= CONSTANT) continue;
    char *base_place = place_of(frame, base);
    if (derived->kind < CONSTANT) {
      for (size_t lane = 0; lane < derived->size; lane += sizeof(Word))
        add_stack_root(roots, base_place + lane, place_of(frame, derived) + lane);
    } else if (HAS_SIGNPOSTS) {
      char *place = (char *)read_word(base_place) + derived->offset;
      add_stack_root(roots, place, place);
    }
  }
}

void landfall_gc_visit_stack(landfall_gc_visitor *visitor, void *context) {
  Roots roots = {NULL, 0};
  lock_maps();
  update_index();
  walk_stack(&roots);
  unlock_maps();
  for (size_t i = 0; i < roots.count; i++) {
    Word moved = (Word)visitor((void *)roots.all[i].base, context) + roots.all[i].displacement;
    memcpy(roots.all[i].place, &moved, sizeof moved);
  }
  free(roots.all);
}
