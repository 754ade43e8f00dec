#include <locale.h>
#include <string.h>

#include "common/base/escape.h"
#include "common/names/abbreviation.h"
#include "common/names/columns.h"
#include "common/names/forms.h"
#include "common/names/short_names.h"
#include "property.h"

#define STRING "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >"

typedef struct {
    const char *full, *expected; /* NULL stands for the full name */
} Case;

static void require_text(const char *got, Case wanted)
{
    const char *expected = wanted.expected ? wanted.expected : wanted.full;
    if (strcmp(got, expected) != 0)
        fprintf(stderr, "%s gave %s\n", wanted.full, got);
    REQUIRE(!strcmp(got, expected));
}

static void require_set(const Case *cases, size_t count, bool is_users_text)
{
    LpShortNames set;
    lp_short_names_init(&set);
    for (size_t i = 0; i < count; i++)
        lp_short_names_add(&set, cases[i].full, is_users_text);
    lp_short_names_settle(&set);
    for (size_t i = 0; i < count; i++) {
        require_text(lp_short_name(&set, cases[i].full), cases[i]);
        REQUIRE(!*cases[i].full ||
                lp_abbreviates(lp_short_name(&set, cases[i].full), cases[i].full));
    }
    lp_short_names_free(&set);
}

static void names_alone(void)
{
    static const Case cases[] = {
        {STRING "::append(char const*)", "std::string::append"},
        {"std::__1::vector<int, A<int> >::~vector[abi:v15]()", "std::vector::~vector"},
        {"main::{lambda(int)#1}::operator()(int) const", "main::{lambda#1}::operator()"},
        {"int f(int) const::{lambda()#2}::operator()<int>(int) &&", "f::{lambda#2}::operator()"},
        {"S<char>& operator<< <char>(S<char>&, int)", "operator<<"},
        {"operator new[](unsigned long)@@GLIBCXX_3.4", "operator new[]"},
        {"A::operator unsigned long() const", "A::operator unsigned long"},
        {"std::enable_if<(N)<(8), int>::type (anonymous namespace)::f<3>(void (*)(int))", "f"},
        {"non-virtual thunk to A<int>::f() [clone .cold]", "non-virtual thunk to A::f"},
        {"f.isra.0.part.1.constprop.2.lto_priv.0.__uniq.77.llvm.88.cold", "f"},
        {"<alloc::vec::Vec<T,A> as core::clone::Clone>::clone", "alloc::vec::Vec::clone"},
        {"core::str::<impl str>::trim::h0123456789abcdef.llvm.5", "core::str::trim"},
        {"<a[0123456789abcdef]::B<fn() -> u8>>::f::<u8>::{closure#0}", "a::B::f::{closure#0}"},
        {"<T as a::Into<U>>::into", "<T as a::Into>::into"},
        {"A::operator char const*() const", "A::operator char const*"},
        {"<&() as a::Debug>::fmt", NULL},
        {"prog.cold+0x1234", NULL},
        {"(dynamic loader)", NULL},
        {"main.(*T).f", NULL},
        {"main.part", NULL},
        {"__m_MOD_f", NULL},
        {"read file(s)", NULL},
        {"phase(2)", NULL},
        {"", NULL},
    };
    for (size_t i = 0; i < LP_LENGTH(cases); i++)
        require_set(&cases[i], 1, false);
    require_set(&(Case){"load<all>(config)", NULL}, 1, true);
}

static void names_together(void)
{
    static const Case cases[] = {
        {"f(int)", NULL},
        {"f(int, long)", NULL},
        {"g(int)", "g"},
        {"g(int) [clone .cold]", "g [clone .cold]"},
        {"V<int, A<int> >::add(int)", "V<int, ...>::add"},
        {"V<P<a, b>, A<P<a, b> > >::add(P<a, b>)", "V<P<..., b>, ...>::add"},
        {"V<P<a, c>, A<P<a, c> > >::add(P<a, c>)", "V<P<..., c>, ...>::add"},
        {"V<int>::at(int)", "V::at"},
        {"V<int>::at(int) const", "V::at(int) const"},
        {"<a::B<T> as c::Debug>::fmt::h0123456789abcdef", "<a::B as c::Debug>::fmt"},
        {"<a::B<T> as c::Display>::fmt::h1123456789abcdef", "<a::B as c::Display>::fmt"},
    };
    require_set(cases, LP_LENGTH(cases), false);
}

static void deep_differences_show(void)
{
    static const char *const leaves[] = {"Left", "Right"};
    static const size_t depths[] = {250, 20000};
    for (size_t d = 0; d < LP_LENGTH(depths); d++) {
        LpShortNames set;
        lp_short_names_init(&set);
        LpWriter names[2] = {{0}};
        for (size_t i = 0; i < 2; i++) {
            for (size_t n = 0; n <= 2 * depths[d]; n++)
                lp_write(&names[i], n < depths[d] ? "W<" : n == depths[d] ? leaves[i] : ">");
            lp_write_bytes(&names[i], "::f()", sizeof "::f()");
            lp_short_names_add(&set, names[i].bytes, false);
        }
        lp_short_names_settle(&set);
        for (size_t i = 0; i < 2; i++) {
            const char *brief = lp_short_name(&set, names[i].bytes);
            REQUIRE(strstr(brief, leaves[i]) && strlen(brief) <= LP_SHORT_NAME_COLUMNS);
            lp_free(names[i].bytes);
        }
        lp_short_names_free(&set);
    }
}

enum { STABLE = 4 };

static void require_form(unsigned form, const char *full, const char *expected)
{
    LpWriter out = {0};
    if (form == STABLE)
        lp_write_stable_name(&out, full);
    else
        lp_write_bare_name(&out, full, form);
    lp_write_char(&out, '\0');
    require_text(out.bytes, (Case){full, expected});
    lp_free(out.bytes);
}

static void other_forms(void)
{
    require_form(0, "int ns::f<T>(T) const", "ns::f");
    require_form(LP_KEEP_TEMPLATES, "int ns::f<A<T> >(T) const", "ns::f<A<T> >");
    require_form(LP_KEEP_SPELLING, STRING "::size() const", "std::__cxx11::basic_string::size");
    require_form(LP_KEEP_SPELLING | LP_KEEP_TEMPLATES, STRING "::size()", STRING "::size");
    require_form(STABLE, "int f<T>(" STRING ") const [clone .llvm.1]",
                 "int f<T>(" STRING ") const");
    require_form(STABLE, "f() [clone ._omp_fn.0] [clone .cold]", "f() [clone ._omp_fn.0]");
    require_form(STABLE, "f._omp_fn.0.isra.0", "f._omp_fn.0");
    require_form(STABLE, "<a::B<T> as c::D>::f::h0123456789abcdef", "<a::B<T> as c::D>::f");
    require_form(STABLE, "a[0123456789abcdef]::f::<b[fedcba987654321]::C>", "a::f::<b::C>");
}

static void abbreviations_exclude_others(void)
{
    REQUIRE(lp_abbreviates("f<int, ...>", "void f<int, long>(int)"));
    REQUIRE(!lp_abbreviates("f<int, ...>", "void f<long, int>(int)"));
    REQUIRE(!lp_abbreviates("f(int)", "f(unsigned int)"));
    REQUIRE(!lp_abbreviates("f(int)", "f(int, long)"));
    REQUIRE(!lp_abbreviates("f(int) const", "f(int)"));
    REQUIRE(!lp_abbreviates("f", "f(int)::{lambda()#1}::operator()() const"));
}

static void write_random_name(LpWriter *out)
{
    static const char *const pieces[] = {"f",
                                         "a::",
                                         "<",
                                         ">",
                                         "(",
                                         ")",
                                         ", ",
                                         " ",
                                         " const",
                                         " as ",
                                         "::",
                                         "{",
                                         "}",
                                         "[",
                                         "]",
                                         "~",
                                         "operator",
                                         "<int>",
                                         "(int)",
                                         ".cold",
                                         " [clone .part.1]",
                                         "::h0123456789abcdef",
                                         " #1",
                                         "[abi:x]",
                                         "__1::",
                                         "std::basic_string<char>",
                                         "a_long_name_that_takes_up_a_lot_of_room",
                                         "\x01\x02\x03\x04\x05\x06",
                                         "\xe6\x97\xa5\xe6\x9c\xac\xc3\xa9"};
    char text[RANDOM_TEXT_SIZE];
    out->size = 0;
    for (uint32_t count = random_below(12); count; count--)
        lp_write(out,
                 random_below(30) ? pieces[random_below(LP_LENGTH(pieces))] : random_text(text));
    lp_write_char(out, '\0');
}

/* Every other set is escaped, as a profile's names are, and then no cut may spoil that. */
static void any_names_fit_and_differ(void)
{
    LpTexts fulls, briefs;
    LpShortNames set, reversed;
    LpWriter name = {0};
    bool is_escaped = property_seed % 2;
    lp_texts_init(&fulls), lp_texts_init(&briefs);
    lp_short_names_init(&set), lp_short_names_init(&reversed);
    set.columns = reversed.columns =
        property_seed % 3 ? LP_SHORT_NAME_COLUMNS : LP_FEWEST_NAME_COLUMNS;
    for (unsigned i = 0; i < 200; i++) {
        write_random_name(&name);
        for (char *at = name.bytes; is_escaped && (at = strchr(at, '\\'));)
            *at = '/';
        (is_escaped ? lp_intern_escaped : lp_intern)(&fulls, name.bytes);
    }
    uint32_t count = fulls.strings.count;
    for (LpText i = 0; i < count; i++) {
        lp_short_names_add(&set, lp_text(&fulls, i), false);
        lp_short_names_add(&reversed, lp_text(&fulls, count - 1 - i), false);
    }
    lp_short_names_settle(&set), lp_short_names_settle(&reversed);
    for (LpText i = 0; i < count; i++) {
        const char *brief = lp_short_name(&set, lp_text(&fulls, i));
        REQUIRE(lp_columns(brief) <= set.columns && lp_intern(&briefs, brief) == i);
        REQUIRE(!*brief || lp_abbreviates(brief, lp_text(&fulls, i)));
        REQUIRE(!strcmp(brief, lp_short_name(&reversed, lp_text(&fulls, i))));
        REQUIRE(!is_escaped || mbstowcs(NULL, brief, 0) != (size_t)-1);
        for (const char *at = brief; is_escaped && (at = strchr(at, '\\')); at++)
            REQUIRE(at[1] == 'x' && strspn(at + 2, "0123456789abcdef") >= 2);
    }
    lp_free(name.bytes);
    lp_texts_free(&fulls), lp_texts_free(&briefs);
    lp_short_names_free(&set), lp_short_names_free(&reversed);
}

int main(void)
{
    REQUIRE(setlocale(LC_CTYPE, "C.UTF-8"));
    names_alone();
    names_together();
    deep_differences_show();
    other_forms();
    abbreviations_exclude_others();
    for_seeds(200, any_names_fit_and_differ);
    return 0;
}
