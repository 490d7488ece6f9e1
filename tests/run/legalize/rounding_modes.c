// Constrained floating point obeys the rounding mode that is in force when it runs.
// targets: x86_64 i686
// link: -lm
// clang: -frounding-math -fno-math-errno
#include <fenv.h>
#include <math.h>
#include <stdio.h>

int main(void) {
    const int modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < 4; i++) {
        volatile double one = 1, three = 3;
        volatile int odd = -16777217;
        fesetround(modes[i]);
        double third = one / three;
        int mode = __builtin_flt_rounds();
        printf("%d %a %a %a %a %ld %d\n", mode, third, (float)third, (float)odd, sqrt(three), lrint(-third), third < one);
    }
}
