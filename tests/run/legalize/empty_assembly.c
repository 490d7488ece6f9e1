// Empty statements hand each input to the output that shares its place, whatever its size and its register.
// targets: x86_64 i686
int printf(const char *, ...);
typedef int Lanes __attribute__((vector_size(16)));

__attribute__((noinline)) static int jumps(int number) {
  __asm__ goto("" : "+r"(number) : : : elsewhere);
  return number + 1;
elsewhere:
  return number;
}

// The input is wider than the output that it is tied to.
__attribute__((noinline)) static int neighbour(void) {
  int pair[2] = {0, 5};
  __asm__("" : "=g"(pair[0]) : "0"(pair));
  return *(volatile int *)&pair[1];
}

int main(int count, char **words) {
  printf("%d\n", neighbour());
  long long wide = (long long)count << 40, copy;
  long double extended = count;
  double real = 2.5 * count;
  Lanes lanes = {1, 2, 3, count};
  int a = count, c, narrow;
  _Bool flag = count;
  __asm__ volatile("" : "+r"(wide), "+a"(a), "+x"(lanes), "+q"(flag));
  __asm__("/* nothing */" : "=r"(copy) : "0"(wide + 1));
  __asm__("" : "=c"(c) : "c"(a + 6));
  __asm__("" : "=r"(narrow) : "0"(words == 0 ? 0L : 9L));
  __asm__ volatile("" : "+t"(extended));
  __asm__ volatile("" : "+m,r"(real) : : "memory");
  __asm__ volatile("" : : "g"(wide * 3), "x"(real), "r"(flag), "i"(4), "m"(extended));
  printf("%lld %lld %d %d %d %Lg %g %d %d %d\n", wide, copy, a, c, narrow, extended, real, lanes[3], flag, jumps(count));
}
