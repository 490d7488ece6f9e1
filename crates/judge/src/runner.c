/* Runs programs that are linked together, from the one that its argument numbers on. After each one's output it prints
   a line of a form feed and the program's status, or the negated number of its signal.

   The judge defines PROGRAMS, as a list of X(tag); SECONDS, as the limit for one; and COLLECTS, as whether the
   garbage collector is linked. */

int atoi(const char *), fflush(void *), printf(const char *, ...);

#define X(tag) int program##tag(int, char **);
PROGRAMS
#undef X
#define X(tag) program##tag,
static int (*const programs[])(int, char **) = {PROGRAMS};
enum { COUNT = sizeof programs / sizeof *programs };

#ifdef _WIN32
/* The collector belongs to one thread. */
enum { TOGETHER = COLLECTS ? 1 : COUNT };

/* A process costs too much under Wine, so a program gets a thread, and its `exit` is renamed. */
void *__stdcall CreateThread(void *, __SIZE_TYPE__, unsigned(__stdcall *)(void *), void *, unsigned, void *);
unsigned __stdcall WaitForSingleObject(void *, unsigned);
int __stdcall GetExitCodeThread(void *, int *);
void __stdcall ExitThread(int);
void _exit(int);

void exit_program(int status) { ExitThread(status); }

static unsigned __stdcall start(void *index) { return programs[*(int *)index](0, 0); }

static int run(int index, char **words) {
  enum { RESERVE_STACK = 0x10000, TIMED_OUT = 124 };
  void *thread = CreateThread(0, 8 << 20, start, &index, RESERVE_STACK, 0);
  int status;
  /* This is time by the clock, so it leaves room for a busy machine. */
  if (WaitForSingleObject(thread, 10000 * SECONDS)) _exit(TIMED_OUT);
  GetExitCodeThread(thread, &status);
  return status;
}
#else
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
void exit(int), landfall_gc_collect(void);
enum { TOGETHER = COUNT };

static int run(int index, char **words) {
  int status;
#if COLLECTS
  landfall_gc_collect(); /* so that the stack maps are read only once */
#endif
  if (!fork()) {
    setrlimit(RLIMIT_CPU, &(struct rlimit){SECONDS, SECONDS + 1});
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    exit(programs[index](1, words));
  }
  wait(&status);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}
#endif

int main(int count, char **words) {
  for (int first = atoi(words[1]), index = first; index < COUNT && index - first < TOGETHER; index++) {
    printf("\f%d\n", run(index, words));
    fflush(0);
  }
  return 0;
}
