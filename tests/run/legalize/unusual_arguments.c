// Types that are split, promoted or widened cross calls to and from code that clang compiled.
// targets: x86_64 i686
#include <stdio.h>

#define OURS(name) landfall_##name
#define THEIRS(name) clang_##name
#include "unusual_arguments.h"

int main(void) {
    landfall_call_all();
    clang_call_all();
}
