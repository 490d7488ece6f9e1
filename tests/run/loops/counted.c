// Loops that are unrolled in part, or whose addresses are rebuilt, at every length around a group's.
// targets: x86_64 i686
#include <stdio.h>

#define KERNEL __attribute__((noinline)) unsigned

struct point { unsigned x, y, z; };
static unsigned words[256];
static unsigned char bytes[256];
static struct point points[32];

KERNEL sum(const unsigned *p, int n) {
  unsigned total = 0;
  for (int i = 0; i < n; i++) total += p[i];
  return total;
}

KERNEL downwards(const unsigned char *p, long n) {
  unsigned hash = 1;
  while (n-- > 0) hash = hash * 31 + p[n];
  return hash;
}

KERNEL by_threes(const unsigned *p, int n) {
  unsigned bits = 0;
  int i = 1;
  for (; i <= n; i += 3) bits ^= p[i];
  return bits + i;
}

KERNEL by_pointer(const struct point *p, const struct point *end) {
  unsigned total = 0;
  for (; p != end; p++) total += p->y;
  return total;
}

KERNEL odd_stride(const struct point *p, long n) {
  unsigned total = 0;
  for (long i = 0; i < n; i++) total += p[i + 1].z - p[i].x;
  return total;
}

KERNEL column(const unsigned *p, long rows, long width, long x) {
  unsigned total = 0;
  for (long y = 0; y < rows; y++) total += p[y * width + x];
  return total;
}

KERNEL mirrored(unsigned char *p, long n) {
  for (long i = 0; i < n; i++) p[100 + i] += p[n - i];
  return p[100];
}

// Each iteration reads what the one before wrote, and two phis trade places.
KERNEL carried(unsigned *p, unsigned short n) {
  unsigned a = 1, b = 2;
  for (unsigned short i = 0; i != n; i++) {
    unsigned old = a;
    p[i + 1] += p[i], a = b, b = old;
  }
  return p[n] + 3 * a + b;
}

KERNEL wrapping(unsigned start, unsigned end) {
  unsigned product = 1;
  do product *= start | 1;
  while (++start != end);
  return product;
}

KERNEL search(const unsigned char *p, long n, unsigned char wanted) {
  long i = 0;
  while (i < n && p[i++] != wanted) {}
  return i;
}

int main(void) {
  for (unsigned i = 0; i < 256; i++) words[i] = i * 2654435761u, bytes[i] = words[i] >> 24;
  for (unsigned i = 0; i < 32; i++) points[i] = (struct point){words[i], words[i + 32], words[i + 64]};
  for (int n = 0; n < 14; n++) {
    printf("%x %x %x %x ", sum(words + 1, n), downwards(bytes, n), by_threes(words, 2 * n), by_pointer(points, points + n));
    printf("%x %x %x ", odd_stride(points, n), column(words, n, 7, 3), search(bytes, n, bytes[9]));
    printf("%x ", mirrored(bytes, n));
    printf("%x %x\n", carried(words + 128, n), wrapping(-5, n - 4));
  }
}
