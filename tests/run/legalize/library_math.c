// Arithmetic that calls the runtime, whose functions differ from target to target.
// targets: x86_64 i686 x86_64-windows i686-windows
// link: -lm
// clang: -fno-math-errno
int printf(const char *, ...);

int main(void) {
    volatile long long a = -123456789012345, b = 5000000011;
    volatile float x = 7.75f, y = 2;
    volatile int n = 3;
    unsigned long long u = a;
    printf("%lld %lld %llu %llu\n", a / b, a % b, u / b, u % b);
    printf("%.1f %.1f %.1f %lld %llu\n", (double)a, (float)b, (float)u / 1e12f, (long long)(x * -1e12), (unsigned long long)(x * 2e18) >> 32);
    int exponent;
    float fraction = __builtin_frexpf(x, &exponent);
    printf("%.4f %d %.4f %.4f %.4f\n", fraction, exponent, __builtin_ldexpf(x, n), __builtin_fmodf(x, y), __builtin_powif(y, n));
    printf("%.4f %.4f %.4f %.4f\n", __builtin_floorf(x), __builtin_sinf(x), __builtin_powf(x, y), __builtin_roundf(x));
}
