/* Linux: frames are found by the system's unwinder, and stack maps by the section headers in each image's file. */
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <unistd.h>

/* The unwinder's interface, which the ABI fixes. Its context is a frame. */
int _Unwind_Backtrace(int (*)(Frame *, void *), void *);
Word _Unwind_GetIP(Frame *), _Unwind_GetCFA(Frame *), _Unwind_GetGR(Frame *, int);

/* The C library's `_start` is shorter than this. */
enum { ENTRY_BYTES = 64 };

typedef struct {
  Roots *roots;
  Word last_address;
} Walk;

static Word frame_register(Frame *frame, unsigned number) {
  /* The unwinder gives the canonical frame address of the callee, which is this frame's stack pointer. */
  bool is_stack_pointer = number == (sizeof(Word) == 8 ? 7 : 4);
  return is_stack_pointer ? _Unwind_GetCFA(frame) : _Unwind_GetGR(frame, number);
}

static int visit_frame(Frame *frame, void *context) {
  Walk *walk = context;
  walk->last_address = _Unwind_GetIP(frame);
  gather(walk->roots, frame, walk->last_address);
  return 0;
}

static void walk_stack(Roots *roots) {
  Walk walk = {roots, 0};
  _Unwind_Backtrace(visit_frame, &walk);
  /* The outermost frame says that it has no return address, but in a static program the entry's table is not found. */
  bool is_at_entry = walk.last_address - getauxval(AT_ENTRY) < ENTRY_BYTES;
  if (walk.last_address && !is_at_entry) fail("cannot walk the stack: a function on it has no unwind table", "");
}

static void add_sections(const char *file, const struct dl_phdr_info *loaded, Image image) {
  const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)file;
  const ElfW(Shdr) *sections = (const ElfW(Shdr) *)(file + header->e_shoff);
  add_table(image, NULL, 0);
  for (size_t i = 0; i < header->e_shnum; i++)
    if (!strcmp(file + sections[header->e_shstrndx].sh_offset + sections[i].sh_name, ".llvm_stackmaps"))
      add_table(image, (const char *)(loaded->dlpi_addr + sections[i].sh_addr), sections[i].sh_size);
}

/* Returns false unless the file is the one that was loaded, and still has its section headers. */
static bool read_image(const char *path, const struct dl_phdr_info *loaded, Image image) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  size_t size = lseek(descriptor, 0, SEEK_END), segments = loaded->dlpi_phnum * sizeof(ElfW(Phdr));
  char *file = mmap(NULL, size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  close(descriptor);
  if (file == MAP_FAILED) return false;
  const ElfW(Ehdr) *header = (const ElfW(Ehdr) *)file;
  bool is_same = size >= segments && header->e_phoff <= size - segments && header->e_shnum > 0 &&
                 !memcmp(file + header->e_phoff, loaded->dlpi_phdr, segments);
  if (is_same) add_sections(file, loaded, image);
  munmap(file, size);
  return is_same;
}

static int visit_image(struct dl_phdr_info *loaded, size_t size, void *context) {
  (void)size, (void)context;
  Image image = {(Word)loaded->dlpi_phdr, 0};
  for (size_t i = 0; i < loaded->dlpi_phnum; i++) image.fingerprint = 31 * image.fingerprint + loaded->dlpi_phdr[i].p_memsz;
  /* The kernel's own library has no file. */
  if (is_known_image(image) || image.base - getauxval(AT_SYSINFO_EHDR) < 4096) return 0;
  const char *path = *loaded->dlpi_name ? loaded->dlpi_name : program_invocation_name;
  bool is_read = (!*loaded->dlpi_name && read_image("/proc/self/exe", loaded, image)) || read_image(path, loaded, image);
  if (!is_read) fail("cannot look for stack maps in ", path);
  return 0;
}

static void list_images(void) { dl_iterate_phdr(visit_image, NULL); }

/* By the first collection a file may have been replaced, or the working directory changed. */
__attribute__((constructor)) static void read_images_early(void) {
  lock_maps();
  find_tables();
  unlock_maps();
}

static char *map_pages(size_t size) {
  char *start = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return start == MAP_FAILED ? NULL : start;
}

static void unmap_pages(char *start, size_t size) { munmap(start, size); }

static void revoke_pages(char *start, size_t size) {
  mmap(start, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
}
