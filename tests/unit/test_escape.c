#include <locale.h>
#include <string.h>
#include <wchar.h>

#include "common/base/escape.h"
#include "property.h"

static LpTexts texts;

static const char *escaped(const char *raw)
{
    return lp_text(&texts, lp_intern_escaped(&texts, raw));
}

static void known_spellings(void)
{
    static const char *const pairs[][2] = {
        {"std::map<int, \"x\">", "std::map<int, \"x\">"},
        {"caf\xc3\xa9 \xf0\x9f\x98\x80", "caf\xc3\xa9 \xf0\x9f\x98\x80"},
        {"a\nfn=(1)\r\033[2J", "a\\x0afn=(1)\\x0d\\x1b[2J"},
        {" a b ", "\\x20a b\\x20"},
        {"C:\\dir\\x41", "C:\\dir\\x5cx41"},
        {"cut\xc3", "cut\\xc3"},
        {"\xc0\xaf", "\\xc0\\xaf"},          /* overlong */
        {"\xed\xa0\x80", "\\xed\\xa0\\x80"}, /* a surrogate */
        {"\xc2\x9b", "\\xc2\\x9b"},          /* a terminal's CSI */
        {"\xe2\x80\xa8", "\\xe2\\x80\\xa8"}, /* a line separator */
    };
    for (size_t i = 0; i < LP_LENGTH(pairs); i++)
        REQUIRE(!strcmp(escaped(pairs[i][0]), pairs[i][1]));
}

static void any_text_is_safe_and_comes_back(void)
{
    char raw[RANDOM_TEXT_SIZE];
    const char *safe = escaped(random_text(raw));
    wchar_t wide[4 * RANDOM_TEXT_SIZE];
    size_t count = mbstowcs(wide, safe, LP_LENGTH(wide));
    REQUIRE(count < LP_LENGTH(wide) && wide[0] != ' ' && wide[count - 1] != ' ');
    for (size_t i = 0; i < count; i++)
        REQUIRE(wide[i] >= ' ' && (wide[i] < 0x7f || wide[i] > 0x9f) && wide[i] != 0x2028);

    char *back = lp_unescape(safe);
    REQUIRE(!strcmp(back, raw));
    lp_free(back);
    REQUIRE(lp_text(&texts, lp_intern_sanitized(&texts, safe, strlen(safe))) == safe);
}

int main(void)
{
    REQUIRE(setlocale(LC_CTYPE, "C.UTF-8"));
    lp_texts_init(&texts);
    known_spellings();
    for_seeds(20000, any_text_is_safe_and_comes_back);
    lp_texts_free(&texts);
    return 0;
}
