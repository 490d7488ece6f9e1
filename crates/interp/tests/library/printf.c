#include <stdarg.h>
#include <stdio.h>

struct pair { long long whole; double part; };
struct large { int words[9]; };

static void relay(const char *format, ...) {
    va_list list, again;
    char small[8];
    va_start(list, format);
    va_copy(again, list);
    printf("%d %s|", vsnprintf(small, sizeof small, format, list), small);
    vfprintf(stdout, format, again);
}

static double total(int count, ...) {
    va_list list;
    va_start(list, count);
    double sum = 0;
    while (count--) {
        struct pair pair = va_arg(list, struct pair);
        sum += pair.whole + pair.part + va_arg(list, struct large).words[8];
        sum += va_arg(list, long double);
    }
    return sum;
}

int main(void) {
    int integers[] = {0, 7, -42, 0x7fffffff};
    for (int i = 0; i < 4; i++) {
        int n = integers[i];
        printf("[%d|%5i|%-5d|%05d|%+d|% d|%.3d|%.0d|%8.3d]", n, n, n, n, n, n, n, n, n);
        printf("[%u|%#x|%#X|%#o|%hhd|%hu|%lld|%zu|%*d]\n", n, n, n, n, n, n, n * 99999LL, (size_t)i, -4, n);
    }
    double reals[] = {0, -0.0, 0.5, 2.5, 1e-5, 0.0001, 123456.5, 999999.5, 1e21, -1.0 / 0.0};
    for (int i = 0; i < 10; i++) {
        double x = reals[i];
        printf("[%f|%.0f|%#.0f|%010.2f|%e|%.2E|%g|%.10g|%G|%-12g|%Lf]\n", x, x, x, x, x, x, x, x, x, x, (long double)x);
    }
    printf("[%s|%6s|%-6s|%.2s|%.*s|%c|%3c|%%|%p]\n", "ab", "ab", "ab", "abc", 1, "abc", 'x', 'y', (void *)0);
    relay("%s and %d and %.1f\n", "one", 2, 3.0);
    struct large large = {.words[8] = 100};
    printf("%g\n", total(2, (struct pair){1, 0.5}, large, 0.25L, (struct pair){2, 0.125}, large, 8.0L));
    fputs("a", stdout), fputc('b', stdout), putchar('c'), fwrite("def", 1, 2, stdout), puts("");
    return 3;
}
