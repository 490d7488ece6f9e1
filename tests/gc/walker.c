/* A collector of two objects, which takes only the walker. */
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#include "landfall_gc.h"

typedef int Function(void (*)(void), int *, int *, bool);
static int old[2][2], moved[2][2] = {{1, 40}, {2, 3}};

static void *move(void *reference, void *context) {
  if (context != old || (reference != old[0] && reference != old[1])) abort();
  return moved[reference == old[1]];
}

static void collect(void) { landfall_gc_visit_stack(move, old); }

static void call(Function *function) { printf("%d\n", function(collect, old[0], old[1], true)); }

#ifdef LOADS_LIBRARIES
int main(int count, char **paths) {
  for (int i = 1; i < count; i++) {
    void *library = dlopen(paths[i], RTLD_NOW);
    call(dlsym(library, "sum_across"));
    dlclose(library);
  }
}
#else
Function sum_across;
int main(void) { call(sum_across); }
#endif
