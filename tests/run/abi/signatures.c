// targets: x86_64 i686
#define OURS landfall
#define THEIRS clang
#include "signatures.h"

void clang_calls(void);

int main(void) {
  landfall_calls();
  clang_calls();
}
