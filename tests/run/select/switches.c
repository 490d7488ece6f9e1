// Tables, bit tests, ranges and trees, at the ends of each type.
// targets: x86_64 i686
// clang: -w
#include "digest.h"

#define SWITCH(name, type, cases) \
  __attribute__((noinline)) static void name(type x) { \
    int result = 0; \
    switch (x) { cases } \
    note(result); \
  }
#define TO(value) note(value); result = value; break;

SWITCH(dense, int, case -2: TO(1) case -1: TO(2) case 0: TO(3) case 2: TO(4) case 3 ... 6: TO(5) case 9: result = 6;)
SWITCH(bits, unsigned char, case 9: case 10: case 13: case 32: case 60: TO(1) case 34: case 39: case 47: TO(2) default: TO(3))
SWITCH(bytes, signed char, case -128: TO(1) case -127: TO(2) case -1: TO(3) case 0: TO(4) case 126: TO(5) case 127: TO(6))
SWITCH(complete, unsigned char, case 0 ... 63: TO(1) case 64 ... 127: TO(2) case 128 ... 191: TO(3) case 192 ... 255: TO(4))
SWITCH(sparse, uint32_t, case 1: TO(1) case 255: TO(2) case 256: TO(3) case 257: TO(4) case 258: TO(5) case 65536: TO(6)
       case 0x7fffffff: TO(7) case 0x80000000: TO(8) case 0x80000001: TO(9) case 0xffffffff: TO(10))
SWITCH(wide, int64_t, case INT64_MIN: TO(1) case INT64_MIN + 1: TO(2) case INT64_MAX: TO(3) case 0xffffffff: TO(4)
       case 0x100000000: TO(5) case 0x100000001: TO(6) case 0x100000003: TO(7) case -1: TO(8))
SWITCH(certain, unsigned, case 0: TO(1) case 1: TO(2) case 2: TO(3) case 4: TO(4) case 7: TO(5) default: __builtin_unreachable();)

__attribute__((noinline)) static void threaded(const unsigned char *code) {
  static const void *const labels[] = {&&add, &&twice, &&stop};
  static const int offsets[] = {0, &&twice - &&add, &&stop - &&add};
  int value = 1;
  goto *labels[*code++];
add:
  value += 3;
  goto *(&&add + offsets[*code++]);
twice:
  value *= 2;
  goto *labels[*code++];
stop:
  printf("%d\n", value);
}

#define RUN(name) \
  for (int i = 0; i < SAMPLES; i++) name(sample(i)); \
  for (int i = -300; i < 300; i++) name(i); \
  report(#name);

int main(void) {
  RUN(dense) RUN(bits) RUN(bytes) RUN(complete) RUN(sparse) RUN(wide)
  for (int i = 0; i < 8; i++)
    if (0x97 >> i & 1) certain(i);
  report("certain");
  threaded((const unsigned char[]){0, 1, 1, 0, 0, 1, 2});
}
