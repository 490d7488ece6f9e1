// Copies and fills of each length touch just their bytes.
// targets: x86_64 i686
#include <string.h>
#include "digest.h"

static unsigned char bytes[700];

__attribute__((noinline)) static void scramble(void) {
  for (int i = 0; i < sizeof bytes; i++) note(bytes[i]), bytes[i] = digest >> 20;
}

#define LENGTH(n) \
  memcpy(bytes + 1, bytes + 350, n); scramble(); memmove(bytes + 3, bytes + 1, n); scramble(); \
  memmove(bytes + 1, bytes + 4, n); scramble(); memset(bytes + 1, 0, n); scramble(); \
  memset(bytes + 1, 0xa5, n); scramble(); memset(bytes + 1, bytes[0], n); scramble(); \
  __builtin_memcpy_inline(bytes, bytes + 333, n); __builtin_memset_inline(bytes + 340, bytes[1], n); scramble(); report(#n);

int main(void) {
  LENGTH(0) LENGTH(1) LENGTH(3) LENGTH(4) LENGTH(7) LENGTH(8) LENGTH(11) LENGTH(15) LENGTH(16) LENGTH(17) LENGTH(22)
  LENGTH(24) LENGTH(31) LENGTH(64) LENGTH(65) LENGTH(128) LENGTH(300)
}
