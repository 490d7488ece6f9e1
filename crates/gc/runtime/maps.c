/* The stack maps of the process, in version 3 of LLVM's format, and an index of their records by return address. */

enum { IN_REGISTER = 1, DIRECT, INDIRECT, CONSTANT, LARGE_CONSTANT };
/* A safepoint's record begins with its convention, its flags, and the length of its "deopt" state. */
enum { LEADING_CONSTANTS = 3 };

typedef struct {
  uint8_t version, reserved[3];
  uint32_t function_count, constant_count, record_count;
} MapHeader;

typedef struct {
  uint64_t address, frame_size, record_count;
} MapFunction;

typedef struct {
  uint8_t kind, reserved;
  uint16_t size, base_register, also_reserved;
  int32_t offset;
} Location;

typedef struct {
  uint64_t id;
  uint32_t offset;
  uint16_t flags, count;
  Location locations[];
} Record;

/* An image, with a summary of its headers that tells it from an earlier one at the same address. */
typedef struct {
  Word base, fingerprint;
} Image;

/* A section of stack maps. An image that has none has an empty one, and one that was added by hand has no image. */
typedef struct {
  Image image;
  const char *start;
  size_t size;
  bool is_present;
} Table;

typedef struct {
  Word return_address;
  const Record *record;
} Site;

/* Threads may load code, and may each walk their own stack. */
static atomic_flag maps_lock = ATOMIC_FLAG_INIT;
static Table *tables;
static Site *sites;
static size_t table_count, site_count;
static bool index_is_stale;

static void lock_maps(void) {
  while (atomic_flag_test_and_set(&maps_lock)) {}
}

static void unlock_maps(void) { atomic_flag_clear(&maps_lock); }

static void add_table(Image image, const char *start, size_t size) {
  tables = with_room(tables, table_count, sizeof *tables);
  tables[table_count++] = (Table){image, start, size, true};
  index_is_stale |= size > 0;
}

static void drop_table(size_t position) {
  index_is_stale |= tables[position].size > 0;
  tables[position] = tables[--table_count];
}

static bool is_known_image(Image image) {
  bool is_known = false;
  for (size_t i = 0; i < table_count; i++)
    if (tables[i].image.base == image.base && tables[i].image.fingerprint == image.fingerprint)
      is_known = tables[i].is_present = true;
  return is_known;
}

/* Libraries come and go. */
static void find_tables(void) {
  for (size_t i = 0; i < table_count; i++) tables[i].is_present = !tables[i].image.base;
  list_images();
  for (size_t i = table_count; i-- > 0;)
    if (!tables[i].is_present) drop_table(i);
}

/* LLVM also puts the records of patch points in the section. */
static bool is_safepoint(const Record *record) {
  for (int i = 0; i < LEADING_CONSTANTS; i++)
    if (i >= record->count || record->locations[i].kind != CONSTANT) return false;
  return true;
}

static size_t padded(size_t size) { return (size + 7) & ~(size_t)7; }

/* Indexes the maps of one object file, and returns their end. */
static const char *index_object(const MapHeader *header) {
  if (header->version != 3) fail("a stack map is not in version 3 of the format", "");
  const MapFunction *functions = (const MapFunction *)(header + 1);
  const char *next = (const char *)(functions + header->function_count) + 8 * (size_t)header->constant_count;
  for (uint32_t i = 0; i < header->function_count; i++)
    for (size_t left = functions[i].record_count; left > 0; left--) {
      const Record *record = (const Record *)next;
      if (is_safepoint(record)) {
        sites = with_room(sites, site_count, sizeof *sites);
        sites[site_count++] = (Site){(Word)functions[i].address + record->offset, record};
      }
      next += padded(sizeof *record + record->count * sizeof(Location));
      size_t live_registers = ((const uint16_t *)next)[1];
      next += padded(4 + 4 * live_registers);
    }
  return next;
}

static int compare_sites(const void *a, const void *b) {
  Word first = ((const Site *)a)->return_address, second = ((const Site *)b)->return_address;
  return (first > second) - (first < second);
}

static void update_index(void) {
  find_tables();
  if (!index_is_stale) return;
  index_is_stale = false;
  site_count = 0;
  /* The linker puts one object's maps after another's, and may leave zeros between them. */
  for (size_t i = 0; i < table_count; i++)
    for (const char *start = tables[i].start, *next = start; (size_t)(next - start) < tables[i].size;)
      next = *next ? index_object((const MapHeader *)next) : next + 1;
  if (site_count) qsort(sites, site_count, sizeof *sites, compare_sites);
}

static const Record *find_record(Word return_address) {
  Site key = {return_address, NULL};
  const Site *site = site_count ? bsearch(&key, sites, site_count, sizeof key, compare_sites) : NULL;
  return site ? site->record : NULL;
}

void landfall_gc_add_maps(const void *start, size_t size) {
  lock_maps();
  add_table((Image){0, 0}, start, size);
  unlock_maps();
}

void landfall_gc_remove_maps(const void *start) {
  lock_maps();
  for (size_t i = table_count; i-- > 0;)
    if (!tables[i].image.base && tables[i].start == start) drop_table(i);
  unlock_maps();
}
