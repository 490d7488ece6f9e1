// Patterns that become one instruction, next to the ones that must not.
// targets: x86_64 i686
// clang: -O1 -fwrapv -fno-strict-aliasing
#include <string.h>
#include "digest.h"

#define CASE(name, type, body) \
  __attribute__((noinline)) uint64_t name##_##type(type a, type b, type *p, type *q) { \
    enum { BITS = 8 * sizeof(type) }; \
    type r; \
    body; \
  }
#define CASES(X, type) \
  X(update, type, *p += a; *q ^= 5; p[1] -= b; p[2] = a - p[2]; return 0) \
  X(stale_load, type, r = *p; *q = a; return (type)(r + b)) \
  X(stale_update, type, r = *p | a; *q = b; *p = r; return 0) \
  X(stale_compare, type, r = *p; *q = a; if (r < b) note(1); return 0) \
  X(scaled, type, return (type)(a + b * 4 + 100) + (uint64_t)p[(a & 1) + 1]) \
  X(masks, type, if (*p & (type)0x4000) note(1); if (a & (type)0x8000000000) note(2); if (a & b) note(3); return a & 0xff) \
  X(bit, type, if (a >> (b & (BITS - 1)) & 1) note(1); return (a & (type)1 << (*p & (BITS - 1))) == 0) \
  X(flags, type, r = a - b; if (r < 0) note(1); r = a + *p; if (r == 0) note(2); return r) \
  X(junction, type, if ((a < b) & (*p != 3) | (a == 7)) note(1); return a > 1000 && b <= *q) \
  X(choice, type, r = a < b ? *p : b; return r + (uint64_t)(a < b ? a : 7)) \
  X(overflow, type, if (__builtin_add_overflow(a, *p, &r)) note(r); if (__builtin_sub_overflow(a, b, &r)) note(r); \
    return __builtin_mul_overflow(a, b, &r) + 2 * (uint64_t)r) \
  X(shifts, type, return (type)(a >> (b & 7)) + (uint64_t)(type)(a << (-b & (BITS - 1))) + (*p >> 3)) \
  X(rotations, type, return __builtin_rotateleft32(a, b) + __builtin_rotateright64(a, 13) + __builtin_bswap32(*p)) \
  X(counts, type, return (31 - __builtin_clz(a | 1)) + 64 * __builtin_ctzll(b | 1ULL << 63) + __builtin_clzll(a | 1)) \
  X(carried, type, uint32_t i = a; for (int n = 0; n < (b & 3); n++) { note(i); i = i * 5 + (uint32_t)*p; } return i) \
  X(equal_bytes, type, return (memcmp(p, q, 3) == 0) + 2 * (memcmp(p, p + 3, 3 * sizeof r) != 0))
#define RUN(name, type, body) \
  for (int i = 0; i < SAMPLES; i += 3) \
    for (int j = i % 7; j < SAMPLES; j += j < 24 ? 1 : 37) { \
      type cells[6] = {sample(j ^ 5), i, j, sample(j ^ 5), i, j & ~1}; \
      note(name##_##type(sample(i), sample(j), cells, cells + (i & 1) * 3)); \
      for (int k = 0; k < 4; k++) note(cells[k]); \
    } \
  report(#name " " #type);
#define TYPES(X) CASES(X, int8_t) CASES(X, uint16_t) CASES(X, int32_t) CASES(X, uint32_t) CASES(X, int64_t) CASES(X, uint64_t)

TYPES(CASE)

int main(void) { TYPES(RUN) }
