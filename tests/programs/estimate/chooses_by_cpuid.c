/* Mixes bits with the SHA instructions if CPUID shows them, and else in plain C. The argument says
   how many rounds to mix. Apart from that, the program formats some numbers. */
#include <cpuid.h>
#include <immintrin.h>
#include <stdio.h>
#include <stdlib.h>

__attribute__((target("sha"), noinline)) static unsigned mix_with_sha(unsigned rounds)
{
    __m128i state = _mm_set1_epi32(1), key = _mm_set1_epi32(rounds);
    while (rounds--) {
        state = _mm_sha256rnds2_epu32(state, state, key);
        key = _mm_sha256msg1_epu32(key, state);
        state = _mm_sha256rnds2_epu32(state, state, key);
        key = _mm_sha256msg2_epu32(key, state);
    }
    return _mm_cvtsi128_si32(state);
}

__attribute__((noinline)) static unsigned mix_plainly(unsigned rounds)
{
    unsigned state = 1;
    while (rounds--)
        state = (state << 7 | state >> 25) + rounds;
    return state;
}

int main(int argc, char **argv)
{
    unsigned unused, features = 0, rounds = argc > 1 ? atoi(argv[1]) : 0;
    char text[16];
    for (int i = 0; i < 20000; i++)
        snprintf(text, sizeof text, "%d", i);
    __get_cpuid_count(7, 0, &unused, &features, &unused, &unused);
    printf("%u\n", features & bit_SHA ? mix_with_sha(rounds) : mix_plainly(rounds));
}
