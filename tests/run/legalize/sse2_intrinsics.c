// The intrinsics of <emmintrin.h>, on two sets of operands.
// targets: x86_64 i686
#include <emmintrin.h>
#include <stdio.h>

typedef union { __m128i i; __m128 s; __m128d d; unsigned words[4]; } Chunk;

static unsigned digest;

static void mix(Chunk chunk) {
    for (int i = 0; i < 4; i++) digest = digest * 1000003 + chunk.words[i];
}

static void report(const char *group) {
    printf("%s %08x\n", group, digest);
    digest = 0;
}

#define INTS(name) mix((Chunk){.i = _mm_##name(a.i, b.i)});
#define SHIFTS(name) mix((Chunk){.i = _mm_##name(a.i, count)});
#define COUNTS(name) mix((Chunk){.i = _mm_##name(a.i, 5)}), mix((Chunk){.i = _mm_##name(a.i, n)});
#define FLOATS(name) mix((Chunk){.s = _mm_##name##s(s, t)}), mix((Chunk){.d = _mm_##name##d(d, e)});
#define ORDERS(name) mix((Chunk){.words = {_mm_##name##_ss(s, t), _mm_##name##_sd(d, e)}});
#define I(value) mix((Chunk){.i = _mm_##value});
#define S(value) mix((Chunk){.s = _mm_##value});
#define D(value) mix((Chunk){.d = _mm_##value});
#define N(value) mix((Chunk){.words = {_mm_##value}});

__attribute__((noinline)) void all(Chunk a, Chunk b, __m128 s, __m128 t, __m128d d, __m128d e, int n) {
    __m128i count = _mm_cvtsi32_si128(n);
    INTS(adds_epi8) INTS(adds_epu16) INTS(subs_epi16) INTS(subs_epu8) INTS(avg_epu8) INTS(avg_epu16) INTS(madd_epi16)
    INTS(max_epi16) INTS(min_epu8) INTS(mulhi_epi16) INTS(mulhi_epu16) INTS(mullo_epi16) INTS(mul_epu32)
    INTS(sad_epu8) INTS(andnot_si128) INTS(cmpgt_epi8) INTS(packs_epi16) INTS(packs_epi32) INTS(packus_epi16)
    INTS(unpackhi_epi8) INTS(unpacklo_epi16)
    report("integers");
    SHIFTS(sll_epi16) SHIFTS(sll_epi32) SHIFTS(sll_epi64) SHIFTS(srl_epi16) SHIFTS(srl_epi32) SHIFTS(srl_epi64)
    SHIFTS(sra_epi16) SHIFTS(sra_epi32)
    COUNTS(slli_epi16) COUNTS(slli_epi32) COUNTS(slli_epi64) COUNTS(srli_epi16) COUNTS(srli_epi32) COUNTS(srli_epi64)
    COUNTS(srai_epi16) COUNTS(srai_epi32)
    I(slli_si128(a.i, 3)) I(srli_si128(a.i, 9)) I(slli_epi32(a.i, 256))
    report("shifts");
    FLOATS(min_s) FLOATS(min_p) FLOATS(max_s) FLOATS(max_p) FLOATS(add_s) FLOATS(cmpeq_s) FLOATS(cmpnlt_s)
    FLOATS(cmpge_s) FLOATS(cmple_p) FLOATS(cmpunord_p) FLOATS(cmpngt_p) FLOATS(move_s) FLOATS(unpackhi_p)
    ORDERS(comieq) ORDERS(comineq) ORDERS(comilt) ORDERS(comile) ORDERS(comigt) ORDERS(comige) ORDERS(ucomieq)
    ORDERS(ucomineq) ORDERS(ucomilt) ORDERS(ucomige)
    report("floats");
    I(cvtps_epi32(s)) I(cvttps_epi32(s)) I(cvtpd_epi32(d)) I(cvttpd_epi32(d)) S(cvtpd_ps(d)) S(cvtsd_ss(s, d))
    S(cvtepi32_ps(a.i)) D(cvtepi32_pd(a.i)) D(cvtps_pd(s)) D(cvtss_sd(d, s)) S(cvtsi32_ss(s, n)) D(sqrt_sd(e, d))
    N(cvtss_si32(s)) N(cvttss_si32(s)) N(cvtsd_si32(d)) N(cvttsd_si32(d))
    N(movemask_epi8(a.i)) N(movemask_ps(t)) N(movemask_pd(e))
    // Estimates differ between processors, so only their leading digits count.
    __m128 scale = _mm_set1_ps(10);
    I(cvttps_epi32(_mm_rcp_ps(s) * scale)) I(cvttps_epi32(_mm_rcp_ss(s) * scale))
    I(cvttps_epi32(_mm_rsqrt_ps(s) * scale)) I(cvttps_epi32(_mm_rsqrt_ss(s) * scale))
    report("conversions");

    Chunk cell = b;
    _mm_maskmoveu_si128(a.i, b.i, (char *)&cell);
    _mm_sfence(), _mm_lfence(), _mm_mfence(), _mm_pause(), _mm_clflush(&cell);
    mix(cell);
    _mm_stream_si128(&cell.i, a.i), _mm_stream_si32((int *)&cell, n);
    mix(cell);
    _MM_SET_ROUNDING_MODE(_MM_ROUND_UP);
    N(getcsr() & _MM_ROUND_MASK)
    _MM_SET_ROUNDING_MODE(_MM_ROUND_NEAREST);
    report("effects");
}

int main(void) {
    Chunk a = {.words = {0x80017fff, 0x12345678, 0xfedcba98, 0x00ff80c1}};
    Chunk b = {.words = {0x7fff8000, 0xdeadbeef, 0x00000003, 0x80808181}};
    __m128 s = {1.5f, 2.7f, 0.3f, 70.1f};
    __m128d d = {3.5, -2.75};
    all(a, b, s, (__m128){2.5f, -1, 0.3f, 100}, d, (__m128d){3.5, -8}, 3);
    all(b, a, s, (__m128){__builtin_nanf(""), 9, -0.0f, 1}, d, (__m128d){__builtin_nan(""), 1}, 40);
}
