/* Windows: stack maps are found by the section headers of each module, which are loaded with it.
 *
 * A funclet's record speaks of the frame that it runs over, through the frame pointer that the two share.
 */
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
/* This needs the header above. */
#include <psapi.h>

#ifdef _WIN64

struct Frame {
  CONTEXT context;
};

static Word frame_register(Frame *frame, unsigned number) {
  /* The context has the registers in the order of their encodings. */
  static const uint8_t encodings[16] = {0, 2, 1, 3, 6, 7, 5, 4, 8, 9, 10, 11, 12, 13, 14, 15};
  return read_word((char *)&frame->context + offsetof(CONTEXT, Rax) + 8 * encodings[number % 16]);
}

/* While a cleanup runs, the frames that the exception has left are still here. Every walk sees them, so they stay valid. */
static void walk_stack(Roots *roots) {
  Frame frame;
  RtlCaptureContext(&frame.context);
  for (Word address; (address = frame.context.Rip);) {
    gather(roots, &frame, address);
    DWORD64 image, establisher;
    void *handler_data;
    RUNTIME_FUNCTION *function = RtlLookupFunctionEntry(address, &image, NULL);
    if (function) {
      RtlVirtualUnwind(UNW_FLAG_NHANDLER, image, address, function, &frame.context, &handler_data, &establisher, NULL);
    } else {
      /* Only a leaf may lack a table, and one is on the stack only if it has faulted. */
      frame.context.Rip = read_word((void *)frame.context.Rsp);
      frame.context.Rsp += 8;
    }
  }
}

#else

/* What a prologue leaves at the frame pointer. */
struct Frame {
  Frame *caller;
  Word return_address;
};

static Word frame_register(Frame *frame, unsigned number) {
  if (number != 5) fail("a stack map has a root that is not found from the frame pointer", "");
  return (Word)frame;
}

/* There are no unwind tables, so this follows the chain of frame pointers for as long as it leads up the stack. From a
 * funclet it goes straight to the function's own frame, past the system's frames and those that have been left. */
static void walk_stack(Roots *roots) {
  ULONG_PTR bottom, top;
  GetCurrentThreadStackLimits(&bottom, &top);
  for (Frame *callee = __builtin_frame_address(0);; callee = callee->caller) {
    Word caller = (Word)callee->caller;
    if (caller <= (Word)callee || caller > top - sizeof(Frame) || caller % sizeof(Word)) break;
    gather(roots, callee->caller, callee->return_address);
  }
}

#endif

static void visit_module(const char *base) {
  const IMAGE_NT_HEADERS *headers = (const IMAGE_NT_HEADERS *)(base + ((const IMAGE_DOS_HEADER *)base)->e_lfanew);
  Image image = {(Word)base, headers->FileHeader.TimeDateStamp + headers->OptionalHeader.SizeOfCode};
  if (is_known_image(image)) return;
  add_table(image, NULL, 0);
  const IMAGE_SECTION_HEADER *sections = IMAGE_FIRST_SECTION(headers);
  /* An image keeps only eight bytes of a name. */
  for (size_t i = 0; i < headers->FileHeader.NumberOfSections; i++)
    if (!memcmp(sections[i].Name, ".llvm_st", 8))
      add_table(image, base + sections[i].VirtualAddress, sections[i].Misc.VirtualSize);
}

static void list_images(void) {
  static HMODULE *modules;
  static DWORD room;
  DWORD needed;
  for (;;) {
    if (!K32EnumProcessModules(GetCurrentProcess(), modules, room, &needed)) fail("cannot list the modules", "");
    if (needed <= room) break;
    if (!(modules = realloc(modules, room = needed))) fail("out of memory: ", "there is none for a list of the modules");
  }
  for (size_t i = 0; i < needed / sizeof *modules; i++) visit_module((const char *)modules[i]);
}

static char *map_pages(size_t size) { return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE); }

static void unmap_pages(char *start, size_t size) {
  (void)size;
  VirtualFree(start, 0, MEM_RELEASE);
}

static void revoke_pages(char *start, size_t size) { VirtualFree(start, size, MEM_DECOMMIT); }
