/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The extensions of x86 that Valgrind, from 3.18 to 3.27, leaves out of its answer to CPUID, and
   the bytes with which their instructions begin. Code is searched without being decoded, so any
   bytes may match a pattern by chance. Only a dense run of matches counts: LEAST_MATCHES of them,
   each within WIDEST_GAP bytes of the one before. */
#include "common/cpu/cpu.h"

#include <cpuid.h>

enum { LEAST_MATCHES = 4, WIDEST_GAP = 96 };

typedef enum { LEAF_1_ECX, LEAF_7_EBX, LEAF_7_ECX, CPUID_WORDS } CpuidWord;

/* Four bytes of code, with the first in the most significant position. */
typedef struct {
    uint32_t mask, value;
} Pattern;

static const struct {
    const char *name;
    CpuidWord word;
    unsigned bit;
    Pattern patterns[2]; /* The second may be left out. */
} features[] = {
    {"SHA", LEAF_7_EBX, 29, {{0xfffff800, 0x0f38c800}}},
    {"AVX-512", LEAF_7_EBX, 16, {{0xff8c0760, 0x62800540}, {0xff8c8760, 0x62800440}}},
    {"ADX", LEAF_7_EBX, 19, {{0xffffff00, 0x0f38f600}}},
    {"VAES", LEAF_7_ECX, 9, {{0xff1f07fc, 0xc40205dc}}},
    {"VPCLMULQDQ", LEAF_7_ECX, 10, {{0xff1f07ff, 0xc4030544}}},
    {"GFNI", LEAF_7_ECX, 8, {{0xfffffe00, 0x0f3ace00}, {0xff1f03fe, 0xc40301ce}}},
#ifdef __i386__
    {"AES-NI", LEAF_1_ECX, 25, {{0xfffffc00, 0x0f38dc00}}},
    {"PCLMULQDQ", LEAF_1_ECX, 1, {{0xffffff00, 0x0f3a4400}}},
    {"SSE4.2", LEAF_1_ECX, 20, {{0xfffffffe, 0xf20f38f0}, {0xfffffc00, 0x0f3a6000}}},
    {"AVX", LEAF_1_ECX, 28, {{0xfffc8000, 0xc5fc0000}}},
#endif
};

LpCpuFeatures lp_cpu_hidden_features(void)
{
    unsigned words[CPUID_WORDS] = {0}, unused;
    __get_cpuid(1, &unused, &unused, &words[LEAF_1_ECX], &unused);
    __get_cpuid_count(7, 0, &unused, &words[LEAF_7_EBX], &words[LEAF_7_ECX], &unused);
    LpCpuFeatures hidden = 0;
    for (unsigned i = 0; i < LP_LENGTH(features); i++)
        hidden |= (words[features[i].word] >> features[i].bit & 1) << i;
    return hidden;
}

const char *lp_cpu_feature_name(unsigned feature)
{
    return features[feature].name;
}

static bool matches(Pattern pattern, uint32_t bytes)
{
    return pattern.mask && (bytes & pattern.mask) == pattern.value;
}

size_t lp_cpu_find_feature(unsigned feature, const uint8_t *code, size_t size)
{
    const Pattern *patterns = features[feature].patterns;
    uint32_t bytes = 0, run = 0;
    size_t last_match = 0;
    for (size_t i = 0; i < size; i++) {
        bytes = bytes << 8 | code[i];
        if (!matches(patterns[0], bytes) && !matches(patterns[1], bytes))
            continue;
        run = i - last_match <= WIDEST_GAP ? run + 1 : 1;
        last_match = i;
        if (run == LEAST_MATCHES)
            return i;
    }
    return size;
}
