// Each function is defined twice, once by each compiler, and each compiler calls the other's.
#include <stdarg.h>
#include <stdio.h>

#define JOIN2(a, b) a##_##b
#define JOIN(a, b) JOIN2(a, b)
#define BOTH(result, name, parameters) \
  result JOIN(THEIRS, name) parameters; \
  result JOIN(OURS, name) parameters
#define CALL(name) JOIN(THEIRS, name)

typedef float Floats __attribute__((vector_size(16)));
typedef struct { char a; short b; } Tiny;
typedef struct { long long a; double b; } Mixed;
typedef struct { float a, b, c; } Three;
typedef struct { int a[90]; } Large;
typedef struct { _Alignas(32) int a[3]; } Aligned;

BOTH(signed char, narrow, (signed char a, unsigned char b, short c, unsigned short d, _Bool e)) {
  printf("%d %d %d %d %d\n", a, b, c, d, e);
  return a - 1;
}

BOTH(long long, integers, (int a, long long b, int c, long long d, int e, long long f, signed char g, long long h)) {
  printf("%d %lld %d %lld %d %lld %d %lld\n", a, b, c, d, e, f, g, h);
  return b - h;
}

BOTH(float, floats, (float a, double b, int c, double d, double e, float f, double g, double h, double i, float j, double k)) {
  printf("%g %g %d %g %g %g %g %g %g %g %g\n", a, b, c, d, e, f, g, h, i, j, k);
  return a + j;
}

BOTH(long double, extended, (int a, long double b, double c, long double d)) { return a + b * c - d; }
BOTH(_Complex long double, complex, (_Complex long double a)) { return a + a; }
BOTH(_Float16, half, (int a, _Float16 b, _Float16 c)) { return a + b * c; }
BOTH(__float128, quad, (int a, __float128 b, __float128 c)) { return a + b / c; }
BOTH(Floats, vectors, (Floats a, int b, Floats c, Floats d, Floats e)) { return a * (float)b + c - d * e; }
BOTH(Tiny, tiny, (Tiny a, Tiny b)) { return (Tiny){a.a + b.a, a.b - b.b}; }
BOTH(Mixed, mixed, (Mixed a, Three b)) { return (Mixed){a.a + b.a, a.b * b.c}; }
BOTH(Three, three, (Three a)) { return (Three){a.c, a.b, a.a}; }

BOTH(Large, large, (int a, Large b, Aligned c, int d)) {
  b.a[89] += a + b.a[0] + c.a[2] * d;
  return b;
}

BOTH(double, variadic, (const char *kinds, double first, ...)) {
  va_list list, copy;
  va_start(list, first);
  va_copy(copy, list);
  for (; *kinds; kinds++)
    first = first * 2 + (*kinds == 'i' ? va_arg(copy, int) : *kinds == 'd' ? va_arg(copy, double)
                         : *kinds == 'L' ? (double)va_arg(copy, long double) : va_arg(copy, Mixed).b);
  va_end(copy);
  va_end(list);
  return first;
}

#ifdef __x86_64__
#define FIRST __attribute__((ms_abi))
#define SECOND __attribute__((preserve_most))
#define THIRD __attribute__((preserve_none))
#define FOURTH __attribute__((preserve_all))

BOTH(__int128, wide, (__int128 a, int b, __int128 c, __int128 d, int e, int f, __int128 g)) { return a + b * c - d + e * f + g; }

BOTH(FIRST double, microsoft_variadic, (int count, ...)) {
  __builtin_ms_va_list list;
  __builtin_ms_va_start(list, count);
  double sum = 0;
  while (count--) sum = sum * 3 + __builtin_va_arg(list, double);
  return sum;
}
#else
#define FIRST __attribute__((stdcall))
#define SECOND __attribute__((fastcall))
#define THIRD __attribute__((thiscall))
#define FOURTH __attribute__((regparm(3)))
#endif

#define CONVENTION(name, attribute) \
  BOTH(attribute long long, name, (int a, int b, double c, long long d, Three e, float f, Floats g, int h)) { \
    printf("%d %d %g %lld %g %g %g %d\n", a, b, c, d, e.c, f, g[3], h); \
    return d + h; \
  }
CONVENTION(first, FIRST)
CONVENTION(second, SECOND)
CONVENTION(third, THIRD)
CONVENTION(fourth, FOURTH)

void JOIN(OURS, calls)(void) {
  Floats v = {1, 2, 3, 4};
  Three t = {1.5f, 2.5f, 3.5f};
  Mixed x = {1LL << 40, 0.25};
  Large l = {{7, [89] = 9}};
  printf("%d\n", CALL(narrow)(-100, 200, -30000, 60000, 1));
  printf("%lld\n", CALL(integers)(1, -(2LL << 33), 3, 4, 5, 6, -7, 8LL << 35));
  printf("%g\n", CALL(floats)(1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11));
  printf("%.18Lg\n", CALL(extended)(1, 1.0L / 3, 2, 0.125L));
  _Complex long double z = CALL(complex)(__builtin_complex(1.5L, -4.0L));
  printf("%Lg %Lg\n", __real__ z, __imag__ z);
  printf("%g %g\n", (double)CALL(half)(1, 1.5, 2.5), (double)CALL(quad)(1, 3, 4));
  Floats w = CALL(vectors)(v, 3, v + 1, v + 2, v + 3);
  printf("%g %g\n", w[0], w[3]);
  Tiny y = CALL(tiny)((Tiny){1, 2}, (Tiny){3, 400});
  printf("%d %d\n", y.a, y.b);
  Mixed u = CALL(mixed)(x, t);
  printf("%lld %g %g\n", u.a, u.b, CALL(three)(t).a);
  printf("%d\n", CALL(large)(1, l, (Aligned){{1, 2, 3}}, 100).a[89]);
  printf("%d\n", l.a[89]);
  printf("%g\n", CALL(variadic)("idiLdddmddiiiidd", 1, 2, 3.0, 4, 5.0L, 6.0, 7.0, 8.0, x, 9.0, 1.0, 2, 3, 4, 5, 6.0, 7.0));
#ifdef __x86_64__
  __int128 big = (__int128)1 << 100, sum = CALL(wide)(big, 2, big + 3, 4, 5, 6, -big);
  if (sum != 2 * big + 32 || CALL(microsoft_variadic)(5, 1.0, 2.0, 3.0, 4.0, 5.0) != 179) puts("wrong");
#endif
  for (int i = 0; i < 2; i++) {
    printf("%lld\n", CALL(first)(i, 2, 3, 4LL << 32, t, 6, v, 8) + CALL(second)(i, 2, 3, 4, t, 6, v, 8));
    printf("%lld\n", CALL(third)(i, 2, 3, 4LL << 32, t, 6, v, 8) + CALL(fourth)(i, 2, 3, 4, t, 6, v, 8));
  }
}
