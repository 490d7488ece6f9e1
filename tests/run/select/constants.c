// Division and multiplication by constants agree with the same by variables.
// targets: x86_64 i686
// clang: -fwrapv -w
#include "digest.h"

#define CHECK(type, constant) \
  for (int i = 0; i < SAMPLES; i++) { \
    volatile type divisor = (type)(constant); \
    type x = sample(i), d = divisor; \
    if (d == 0 || (d == (type)-1 && (type)-1 < 0 && x != 0 && x == (type)-x)) continue; \
    type q = x / (type)(constant), r = x % (type)(constant), p = x * (type)(constant); \
    if (q != (type)(x / d) || r != (type)(x % d) || p != (type)(x * d)) printf(#type " " #constant " %d\n", i); \
    note(q + (uint64_t)r); \
  }
#define ALL(constant) \
  CHECK(int8_t, constant) CHECK(uint16_t, constant) CHECK(int32_t, constant) CHECK(uint32_t, constant) \
  CHECK(int64_t, constant) CHECK(uint64_t, constant) report(#constant);

struct Twelve { int a[3]; } twelves[9];
struct Twelve *volatile last = twelves + 8;

int main(void) {
  ALL(1) ALL(-1) ALL(2) ALL(-2) ALL(3) ALL(7) ALL(-7) ALL(10) ALL(14) ALL(17) ALL(24) ALL(31) ALL(64) ALL(641)
  ALL(1000000007) ALL(0x7fffffff) ALL(0x80000000) ALL(0x80000001) ALL(0x100000001) ALL(INT64_MAX) ALL(INT64_MIN)
  printf("%d %d\n", (int)(last - twelves), (int)(twelves - last));
}
