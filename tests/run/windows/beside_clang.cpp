// Calls and exceptions cross to clang's object and back. Both define `Trace`, so the linker picks one of each comdat.
// clang: -fstack-protector-all
extern "C" int printf(const char *, ...);

struct Trace {
  Trace(int id) : id(id) {}
  Trace(const Trace &other) : id(other.id + 100) {}
  __attribute__((noinline)) ~Trace() { printf("~%d\n", id); }
  int id;
};
struct Mixed { char tag; double weight; };

Mixed __stdcall theirs(Trace trace, float scale, long long wide, void (*back)(int));
extern thread_local int depth;
Trace lasting(1);
// Within a handler, clang would leave the funclet bundle off the call that initializes the variable.
static int reached() { return depth; }

void ours(int value) {
  Trace trace(3);
  ++depth;
  if (value) throw value;
}

int main() {
  for (long long wide = 0; wide < 3; ++wide) {
    try {
      Mixed mixed = theirs(Trace(2), 1.5f, wide << 32, ours);
      printf("%c %g\n", mixed.tag, mixed.weight);
    } catch (const Trace &trace) {
      printf("caught %d at %d\n", trace.id, reached());
    } catch (int value) {
      printf("passed %d at %d\n", value, reached());
    }
  }
}
