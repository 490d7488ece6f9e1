/* The filter beyond a __finally that exits is asked first, and its answer is what makes the __finally run. */
int printf(const char *, ...);
_Noreturn void exit(int);
void __stdcall RaiseException(unsigned long, unsigned long, unsigned long, const void *);

int main(void) {
  __try {
    __try {
      __try { RaiseException(0xE0000001, 0, 0, 0); }
      __finally { printf("finally\n"); exit(0); }
    } __except (printf("declined\n"), 0) { printf("not reached\n"); }
  } __except (printf("accepted\n"), 1) { printf("not reached\n"); }
  return 1;
}
