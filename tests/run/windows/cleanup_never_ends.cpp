// The search for a handler must get past a cleanup that never returns, or the cleanup would not run at all.
// Each such cleanup here starts the next case, so each case throws a type of its own.
extern "C" int printf(const char *, ...) noexcept;
extern "C" [[noreturn]] void exit(int) noexcept;

[[noreturn]] __attribute__((noinline)) void next() noexcept;
volatile int throws = 1;
template <class T> __attribute__((noinline)) void fail() { if (throws) throw T(); }

struct Leaves { ~Leaves() { printf("left\n"); next(); } };
struct Declared { [[noreturn]] __attribute__((noinline)) ~Declared() { printf("declared\n"); next(); } };
struct Maybe { bool leaves; ~Maybe() { if (leaves) { printf("chosen\n"); next(); } } };
struct Plain { ~Plain() { printf("not reached\n"); } };

void inlined_destructor() {
  try {
    try { Plain outer; Leaves inner; fail<int>(); } catch (float) { printf("wrong type\n"); }
  } catch (int) { printf("not reached\n"); }
}

void declared_not_to_return() {
  try { Declared guard; fail<short>(); } catch (short) { printf("not reached\n"); }
}

static inline __attribute__((always_inline)) void maybe(bool leaves) { Maybe guard{leaves}; fail<long>(); }
void chosen_by_an_argument() {
  try { maybe(true); } catch (long) { printf("not reached\n"); }
}

void in_a_handler() {
  try {
    try { fail<double>(); } catch (double) {
      try { Leaves guard; fail<char>(); } catch (float) { printf("wrong type\n"); }
    }
  } catch (char) { printf("not reached\n"); }
}

static inline void guarded() { Leaves guard; fail<bool>(); }
void in_a_callee() {
  try { guarded(); } catch (...) { printf("not reached\n"); }
}

void (*const cases[])() = {inlined_destructor, declared_not_to_return, chosen_by_an_argument, in_a_handler, in_a_callee};
int done;

void next() noexcept {
  if (done < 5) cases[done++]();
  exit(0);
}

int main() { next(); }
