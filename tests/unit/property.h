/* Seeded random numbers for property tests, and a check that names the seed when it fails. */
#ifndef LP_PROPERTY_H
#define LP_PROPERTY_H

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint64_t property_seed, property_state;

#define REQUIRE(condition) ((condition) ? (void)0 : property_failed(__FILE__, __LINE__, #condition))

static inline _Noreturn void property_failed(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: with seed %" PRIu64 ": %s\n", file, line, property_seed, condition);
    abort();
}

static inline void for_seeds(uint64_t count, void property(void))
{
    for (property_seed = 1; property_seed <= count; property_seed++) {
        property_state = property_seed;
        property();
    }
}

/* SplitMix64 */
static inline uint64_t random_bits(void)
{
    uint64_t bits = property_state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline uint32_t random_below(uint32_t limit)
{
    return (uint32_t)(random_bits() % limit);
}

/* Of at most `bits` bits, and as likely to be small as large. */
static inline uint64_t random_figure(unsigned bits)
{
    unsigned kept = random_below(bits + 1);
    return kept ? random_bits() >> (64 - kept) : 0;
}

enum { RANDOM_TEXT_SIZE = 128 };

/* Never empty, and rich in what a format or a terminal might trip over. */
static inline char *random_text(char *text)
{
    static const char *const pieces[] = {
        "a",   "main", " ",        "\t",           "\n",           "\r",
        "\"",  "\\",   "\\x",      "41",           "00",           "/",
        "/./", "(1)",  "'2",       "#libprof",     "\033",         "???",
        ",",   "\xc3", "\xc3\xa9", "\xe2\x80\xa8", "\xef\xbb\xbf", "\xf0\x9f\x98\x80",
    };
    char *at = text;
    for (uint32_t count = 1 + random_below(8); count; count--) {
        if (random_below(8))
            at += sprintf(at, "%s", pieces[random_below(sizeof pieces / sizeof *pieces)]);
        else
            *at++ = (char)(1 + random_below(255));
    }
    *at = '\0';
    return text;
}

#endif
