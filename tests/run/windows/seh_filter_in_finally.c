/* A filter inside a __finally block reads a local two frames up. */
// For i686, clang 22 emits IR that stores the exception code through the wrong frame.
// targets: x86_64-windows
int printf(const char *, ...);
#define NOINLINE __attribute__((noinline))
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);
NOINLINE void raise_code(unsigned long code) { RaiseException(code, 0, 0, 0); }

int main(void) {
  int depth = 1;
  __try { ++depth; } __finally {
    __try { raise_code(0xE0000004); } __except (printf("filter %d\n", depth), 1) { printf("handler %lX\n", _exception_code()); }
  }
  printf("= %d\n", depth);
  return 0;
}
