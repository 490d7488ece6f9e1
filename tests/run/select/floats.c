// Every comparison as a value, a branch and a choice; conversions; and values that cross edges.
// targets: x86_64 i686
// clang: -O1 -fno-math-errno -ffp-contract=off
#include <string.h>
#include "digest.h"

static volatile double values[] = {0.0, -0.0, 1.5, -2.75, 1e9, __builtin_inf(), __builtin_nan("")};

static void note_float(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  note(value == value ? bits : 1);
}

#define USES(test) note(test); if (test) note(2); note(test ? i : j); note_float(test ? a : b); note_float(test ? b : a);
#define CHECK(name, type, root) \
  __attribute__((noinline)) static void name(type a, type b, int i, int j) { \
    USES(a == b) USES(a != b) USES(a < b) USES(a <= b) USES(a > b) USES(a >= b) USES(!(a < b)) USES(!(a <= b)) \
    USES(!(a > b)) USES(!(a >= b)) USES(__builtin_isunordered(a, b)) USES(__builtin_islessgreater(a, b)) \
    for (int n = 0; n < i; n++) { type old = a; a = b; b = old / 3 - a; } \
    note_float(-a * b + root(a < 0 ? -a : a) + i + (type)((int64_t)j << 40)); \
    if (a > -2e9 && a < 2e9) note((int)a + (int64_t)(a * 1024)); \
  }
CHECK(single, float, __builtin_sqrtf)
CHECK(twice, double, __builtin_sqrt)
CHECK(extended, long double, __builtin_sqrtl)

#define RUN(name) \
  for (int i = 0; i < 7; i++) \
    for (int j = 0; j < 7; j++) name(values[i], values[j], i, j); \
  report(#name);

int main(void) { RUN(single) RUN(twice) RUN(extended) }
