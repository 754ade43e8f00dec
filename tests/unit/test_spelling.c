/* How names and numbers are spelt. */
#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

#include "command/spelling.h"
#include "common/base/escape.h"
#include "common/base/format.h"
#include "property.h"

static void require_safe(const char *text)
{
    wchar_t wide[4 * RANDOM_TEXT_SIZE];
    size_t length = mbstowcs(wide, text, LP_LENGTH(wide));
    REQUIRE(length != (size_t)-1 && length > 0);
    REQUIRE(wide[0] != L' ' && wide[length - 1] != L' ');
    for (size_t i = 0; i < length; i++)
        REQUIRE(!iswcntrl((wint_t)wide[i]));
}

static void escaping_is_safe_and_undone(void)
{
    char raw[RANDOM_TEXT_SIZE];
    LpTexts texts;
    lp_texts_init(&texts);
    LpText escaped = lp_intern_escaped(&texts, random_text(raw));
    const char *text = lp_text(&texts, escaped);

    require_safe(text);
    require_safe(lp_text(&texts, lp_intern_sanitized(&texts, raw, strlen(raw))));
    REQUIRE(lp_intern_sanitized(&texts, text, strlen(text)) == escaped);
    char *unescaped = lp_unescape(text);
    REQUIRE(!strcmp(unescaped, raw));
    lp_free(unescaped);
    lp_texts_free(&texts);
}

static void escapes_only_what_it_must(void)
{
    static const char *const pairs[][2] = {
        {"operator<< (a \"b\") \\n caf\xc3\xa9", "operator<< (a \"b\") \\n caf\xc3\xa9"},
        {" a\nb ", "\\x20a\\x0ab\\x20"},
        {"\\x41", "\\x5cx41"},
        {"\xc0\xaf \xed\xa0\x80 \xf4\x90\x80\x80",
         "\\xc0\\xaf \\xed\\xa0\\x80 \\xf4\\x90\\x80\\x80"},
        {"", ""},
    };
    LpTexts texts;
    lp_texts_init(&texts);
    for (size_t i = 0; i < LP_LENGTH(pairs); i++)
        REQUIRE(!strcmp(lp_text(&texts, lp_intern_escaped(&texts, pairs[i][0])), pairs[i][1]));
    lp_texts_free(&texts);
}

static void numbers_agree_with_printf(void)
{
    char expected[32];
    uint64_t value = random_figure(64);
    snprintf(expected, sizeof expected, "0x%" PRIx64, value);
    REQUIRE(!strcmp(lp_hexadecimal(value).text, expected));
    snprintf(expected, sizeof expected, "%" PRIu64, value);
    REQUIRE(!strcmp(lp_decimal(value).text, expected));

    LpWriter writer = {0};
    lp_write_decimal(&writer, value);
    REQUIRE(writer.size == strlen(expected) && !memcmp(writer.bytes, expected, writer.size));
    lp_free(writer.bytes);

    uint64_t part = value ? random_bits() % value : 0;
    double exact = value ? 100.0 * (double)part / (double)value : 0;
    double error = strtod(lp_percentage(part, value).text, NULL) - exact;
    REQUIRE(error > -0.00501 && error < 0.00501);
}

static void numbers_at_their_edges(void)
{
    const struct {
        LpNumber got;
        const char *expected;
    } cases[] = {
        {lp_grouped(0), "0"},
        {lp_grouped(999), "999"},
        {lp_grouped(1000), "1,000"},
        {lp_grouped(UINT64_MAX), "18,446,744,073,709,551,615"},
        {lp_percentage(UINT64_MAX, UINT64_MAX), "100.00"},
        {lp_seconds(4), "0.00000000"},
        {lp_seconds(1999999995), "2.00000000"},
        {lp_seconds(UINT64_MAX), "18446744073.70955162"},
        {lp_duration(999), "999 ns"},
        {lp_duration(999949), "999.9 us"},
        {lp_duration(999950), "1.0 ms"},
        {lp_duration(7200000000000), "7200.0 s"},
        {lp_byte_size(1023), "1023 B"},
        {lp_byte_size(1536), "1.5 KiB"},
        {lp_byte_size(UINT64_MAX), "16.0 EiB"},
    };
    for (size_t i = 0; i < LP_LENGTH(cases); i++)
        REQUIRE(!strcmp(cases[i].got.text, cases[i].expected));
}

int main(void)
{
    REQUIRE(setlocale(LC_CTYPE, "C.UTF-8"));
    for_seeds(20000, escaping_is_safe_and_undone);
    for_seeds(20000, numbers_agree_with_printf);
    escapes_only_what_it_must();
    numbers_at_their_edges();
    REQUIRE(lp_edit_distance("kitten", "sitting") == 3 && lp_edit_distance("falt", "FLAT") == 1);
    return 0;
}
