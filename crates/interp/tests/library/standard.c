#include <ctype.h>
#include <math.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct padded { char letter; int low : 3, high : 9; };

static jmp_buf way_out;

static int ascending(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }
static void farewell(void) { puts("at exit"); }
__attribute__((constructor)) static void first(void) { puts("constructor"); }
__attribute__((destructor)) static void last(void) { puts("destructor"); }

static struct padded half_made(void) {
    struct padded made;
    made.high = -77;
    return made;
}

static int descend(int depth) {
    char room[depth % 8 + 1];
    room[depth % 8] = 1;
    if (depth == 0)
        longjmp(way_out, 9);
    return descend(depth - 1) + room[depth % 8];
}

static void strings(void) {
    char text[32], *end, *copy = strdup("one, two");
    strncat(strcat(strcpy(text, copy), "!"), "?!?", 2);
    printf("%s %zu %s %s %s\n", text, strlen(text), strchr(text, 'o'), strrchr(text, 'o'), strstr(text, "tw"));
    printf("%zu %zu %s\n", strspn(text, "neo"), strcspn(text, " "), (char *)memchr(text, ',', 9));
    printf("%d %d %d\n", strcmp(text, copy) > 0, strncmp(text, copy, 8), memcmp(copy, "ond", 3) > 0);
    memmove(text + 1, strncpy(text, "abc", 6), 3);
    printf("%s %d %d %d %c\n", text, !!isalpha(text[0]), !!isspace(text[0]), !!ispunct(copy[3]), toupper(text[2]));
    printf("%d %lld", atoi(" -12x"), strtoll("0x1fz", &end, 0));
    printf(" %s %g\n", end, strtod("2.5e2x", NULL));
    free(copy);
}

int main(int count, char **arguments) {
    atexit(farewell);
    strings();
    int *numbers = realloc(calloc(3, sizeof(int)), 9 * sizeof(int)), key = 4;
    for (int i = 3; i < 9; i++)
        numbers[i] = i * 5 % 7;
    qsort(numbers, 9, sizeof(int), ascending);
    printf("%d %d %td\n", numbers[0], numbers[8], (int *)bsearch(&key, numbers, 9, sizeof(int), ascending) - numbers);
    double x = count + 1.75, whole;
    int exponent;
    printf("%g %g %g %g %g %ld", sqrt(x), pow(x, 3), sinf(x), fmod(x, 2), hypot(x, 1), lround(x));
    printf(" %g %g %g", frexp(x, &exponent), modf(x, &whole), ldexp(x, -2));
    printf(" %d %g %d\n", exponent, whole, half_made().high);
    if (setjmp(way_out) == 9)
        exit(arguments[count] == NULL ? 5 : 6);
    return descend(30000);
}
