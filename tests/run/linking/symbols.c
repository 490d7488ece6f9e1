// What a linker or the loader has to provide: orders of constructors, bounds of sections, and each kind of symbol.
// clang: -fcommon
// targets: x86_64 i686
#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((constructor)) static void usual(void) { puts("usual"); }
__attribute__((constructor(200))) static void later(void) { puts("200"); }
__attribute__((constructor(101))) static void early(void) { puts("101"); }
__attribute__((destructor(101))) static void last(void) { puts("last"); }
__attribute__((destructor)) static void destructor(void) { puts("destructor"); }
static void at_exit(void) { puts("at exit"); }

__attribute__((section("numbers"), used)) static int one = 1, two = 2;
extern int __start_numbers[], __stop_numbers[];
extern void missing(void) __attribute__((weak));
int common;
_Alignas(8192) char aligned[3];

static int chosen(void) { return 5; }
static void *choose(void) { return chosen; }
int indirect(void) __attribute__((ifunc("choose")));
int (*volatile pointer)(void) = indirect;

_Thread_local int *own = &common;
__attribute__((tls_model("initial-exec"))) _Alignas(64) static _Thread_local int counter = 10;
static _Thread_local char zeros[100];

static void *count(void *unused) {
  counter += ++zeros[99];
  void *volatile address = &counter;
  printf("%d %d %d\n", counter, own == &common, (int)((size_t)address % 64));
  return unused;
}

int main(void) {
  atexit(at_exit);
  void *volatile address = aligned;
  volatile double angle = 0;
  printf("%d %d %d\n", (int)(__stop_numbers - __start_numbers), missing == NULL, (int)((size_t)address % 8192));
  fprintf(stdout, "%d %d %g\n", indirect(), pointer(), cos(angle));
  for (int i = 0; i < 2; i++) {
    pthread_t thread;
    pthread_create(&thread, NULL, count, NULL);
    pthread_join(thread, NULL);
    count(NULL);
  }
}
