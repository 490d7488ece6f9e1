// Four threads lose no update, and each has its own thread-local variables under every model.
// targets: x86_64 i686
// clang: -fPIC
// link: -pthread
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

static _Atomic unsigned char byte;
static _Atomic short half;
static _Atomic int word, lock;
static _Atomic long long wide;
static int guarded;

__thread int general = 1;
static __thread int local[3] = {0, 0, 2};
__thread __attribute__((tls_model("initial-exec"))) int initial[4];
__thread __attribute__((tls_model("local-exec"))) long long exec = 4;

static void *work(void *result) {
  for (int i = 0; i < 5000; i++) {
    byte += 3;
    atomic_fetch_sub(&half, i);
    wide += 1LL << 31;
    for (int seen = word; !atomic_compare_exchange_weak(&word, &seen, seen + 2);) {}
    while (atomic_exchange_explicit(&lock, 1, memory_order_acquire)) sched_yield();
    guarded++;
    atomic_thread_fence(memory_order_seq_cst);
    lock = 0;
    general++, local[i % 3]++, initial[i % 4]++, exec++;
  }
  *(int *)result = general + local[2] + initial[3] + exec;
  return result;
}

int main(void) {
  pthread_t threads[4];
  int results[4];
  for (int i = 0; i < 4; i++) pthread_create(&threads[i], 0, work, &results[i]);
  for (int i = 0; i < 4; i++) pthread_join(threads[i], 0), printf("%d ", results[i]);
  printf("\n%d %d %d %lld %d %d\n", byte, half, word, wide, guarded, general);
}
