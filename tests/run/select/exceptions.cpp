// Catches, cleanups, filters and rethrows, with values that live across them.
// targets: x86_64 i686
// clang: -std=c++14
extern "C" int printf(const char *, ...);

struct Base { int code; };
struct Derived : Base {};
struct Noisy {
  int id;
  ~Noisy() { printf("drop %d\n", id); }
};

__attribute__((noinline)) static int fail(int kind, int a, int b, int c, int d, int e, int f, int g) {
  Noisy noisy{kind};
  if (kind == 0) throw a + b + c + d + e + f + g;
  if (kind == 1) throw Derived{};
  if (kind == 2) throw 2.5;
  if (kind == 3) throw "text";
  return kind;
}

__attribute__((noinline)) static int filtered(int kind) throw(int, Base, double, const char *) {
  Noisy outer{10};
  try {
    return fail(kind, 1, 2, 3, 4, 5, 6, 7);
  } catch (double value) {
    printf("again %g\n", value);
    throw;
  }
}

int main() {
  double total = 0.5;
  for (int kind = 0, step = 0; kind < 5; kind++) {
    try {
      step = kind * 3;
      step += filtered(kind);
      step += filtered(4);
    } catch (int value) {
      total += value;
    } catch (const Base &base) {
      total += 100 + base.code;
    } catch (...) {
      total *= 2;
    }
    printf("%d %g\n", step, total);
  }
}
