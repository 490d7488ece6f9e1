// Each side defines a function for each type, and calls the other's. There are enough operands to reach the stack.

typedef _BitInt(24) narrow;
typedef unsigned _BitInt(48) middle;
typedef _BitInt(100) wide;
typedef _BitInt(300) huge;
typedef long long pair;
typedef _Float16 half;
typedef __float128 quad;
typedef short shorts __attribute__((vector_size(4)));
typedef float floats __attribute__((vector_size(8)));
typedef int three __attribute__((ext_vector_type(3)));
typedef double doubles __attribute__((vector_size(32)));
typedef _Float16 halves __attribute__((vector_size(16)));

#ifdef __SIZEOF_INT128__
typedef __int128 double_word;
#else
typedef long long double_word;
#endif

#define SCALARS(X) X(narrow) X(middle) X(wide) X(huge) X(pair) X(double_word) X(half) X(quad)
#define VECTORS(X) X(shorts) X(floats) X(three) X(doubles) X(halves)

#define DEFINE(T)                                                             \
    T THEIRS(T)(int, T, T, T, int, T, T, T, T, T, T, T);                      \
    T OURS(T)(int x, T a, T b, T c, int y, T d, T e, T f, T g, T h, T i, T j) { \
        return x == 1 && y == 2 ? a * b - c + d * e - f + g * h - i * j : a;  \
    }
SCALARS(DEFINE)
VECTORS(DEFINE)

#define CALL(T, V) THEIRS(T)(1, V(-3), V(5), V(7), 2, V(11), V(-13), V(17), V(2), V(4), V(6), V(9))
#define PLAIN(n) n
#define LANES(n) ((Vector){n, 1 - n})
#define SHOW_SCALAR(T) printf(#T " %lld\n", (long long)CALL(T, PLAIN));
#define SHOW_VECTOR(T)                                                  \
    {                                                                   \
        typedef T Vector;                                               \
        T result = CALL(T, LANES);                                      \
        printf(#T " %.0f %.0f\n", (double)result[0], (double)result[1]); \
    }

void OURS(call_all)(void) {
    SCALARS(SHOW_SCALAR)
    VECTORS(SHOW_VECTOR)
}

void THEIRS(call_all)(void);
