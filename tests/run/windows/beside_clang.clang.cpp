extern "C" int printf(const char *, ...);

struct Trace {
  Trace(int id) : id(id) {}
  Trace(const Trace &other) : id(other.id + 100) {}
  __attribute__((noinline)) ~Trace() { printf("~%d\n", id); }
  int id;
};
struct Mixed { char tag; double weight; };

thread_local int depth = 10;

Mixed __stdcall theirs(Trace trace, float scale, long long wide, void (*back)(int)) {
  if (wide >> 32 == 2) back(2);
  try {
    back(wide >> 32);
  } catch (int value) {
    throw Trace(value + 40);
  }
  return {'m', scale * trace.id};
}
