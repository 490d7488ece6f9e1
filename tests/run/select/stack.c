// Dynamic and over-aligned allocas, probes, the protector, shared slots, `setjmp` and empty assembly.
// targets: x86_64 i686
// clang: -fstack-protector-strong -fstack-clash-protection
#include <setjmp.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>

__attribute__((noinline)) static int sum(const void *start, int length, int a, int b, int c, int d, int e, int f) {
  int total = a + b + c + d + e + f;
  for (int i = 0; i < length; i++) total += ((const char *)start)[i];
  return total;
}

__attribute__((noinline)) static void dynamic(int length) {
  _Alignas(128) char fixed[3] = {1, 2, 3};
  char *kept = __builtin_alloca_with_align(length, 512);
  memset(kept, 2, length);
  int total = 0;
  for (int i = 0; i < 2000; i++) {
    char scratch[length + i];
    memset(scratch, 1, sizeof scratch);
    total += sum(scratch + i, 9, 1, 2, 3, 4, 5, 6);
  }
  printf("%d %d %d\n", total, sum(kept, length, 0, 0, 0, 0, 0, fixed[2]), (int)((uintptr_t)fixed % 128 + (uintptr_t)kept % 64));
}

__attribute__((noinline)) static void scopes(int rounds) {
  char outer[100000];
  memset(outer, 1, sizeof outer);
  for (int i = 0; i < rounds; i++) {
    char always[50];
    memset(always, 5, sizeof always);
    if (i & 1) {
      char odd[40];
      memset(odd, 2, sizeof odd);
      printf("%d ", sum(odd, sizeof odd, 0, 0, 0, 0, 0, 0));
    } else {
      _Alignas(32) char even[90];
      memset(even, 3, sizeof even);
      printf("%d ", sum(even, sizeof even, 0, 0, 0, 0, 0, (uintptr_t)even % 32));
    }
    printf("%d ", sum(always, sizeof always, 0, 0, 0, 0, 0, 0));
  }
  printf("%d\n", sum(outer, sizeof outer, 0, 0, 0, 0, 0, 0));
}

static jmp_buf resume;

__attribute__((noinline)) static void again(int unchanged) {
  volatile int rounds = 0;
  int scaled = unchanged * 7;
  if (setjmp(resume) < 3) {
    printf("%d %d\n", scaled, sum("ab", 2, rounds, rounds * 2, rounds * 3, 4, 5, 6));
    longjmp(resume, ++rounds);
  }
}

__attribute__((noinline)) static void hidden(int number, double real) {
  int stored = 5, copied;
  __asm__ volatile("" : "+r"(number), "+x"(real), "+m"(stored) : "g"(7) : "memory");
  __asm__("# nothing" : "=rm"(copied) : "0"(number + 1));
  printf("%d %g %d %d\n", number, real, stored, copied);
}

__attribute__((noinline)) static int knows_its_frame(void) {
  return ((void **)__builtin_frame_address(0))[1] == __builtin_return_address(0);
}

int main(int count, char **arguments) {
  dynamic(9000 + count);
  scopes(2 + count);
  again(count);
  hidden(count, 2.5);
  printf("%d\n", knows_its_frame());
}
