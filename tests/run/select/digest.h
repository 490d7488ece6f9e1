// Folds many results into one line of output, and gives values that no compiler can know.
#include <stdint.h>
#include <stdio.h>

static uint64_t digest;

__attribute__((noinline)) static void note(uint64_t value) { digest = (digest ^ value ^ value >> 32) * 0x100000001b3 + 1; }

static void report(const char *name) {
  printf("%s %016llx\n", name, (unsigned long long)digest);
  digest = 0;
}

// Each power of two, its neighbours and their negations, and some numbers with mixed bits.
enum { SAMPLES = 64 * 8 };
static volatile uint64_t one = 1;

__attribute__((noinline)) static uint64_t sample(int i) {
  uint64_t value = i % 4 == 3 ? 0x9e3779b97f4a7c15 * i >> i / 8 : (one << i / 8) + i % 4 - 1;
  return i & 4 ? -value : value;
}
