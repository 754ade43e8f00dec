/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/wording.h"

#include <math.h>
#include <stdarg.h>

#include "command/detail/growth/notation.h"
#include "common/profile/labels.h"
#include "hosted/host.h"

enum { NAME_COLUMNS = 64, MOST_CALLERS = 4 };

typedef struct {
    const LpProfile *profile;
    const LpSizes *sizes;
    LpWriter out;
} Teller;

static Teller begin(const LpGrowth *growth)
{
    return (Teller){&growth->measures->sum, &growth->measures->sizes, {0}};
}

__attribute__((format(printf, 2, 3))) static void say(Teller *teller, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = lp_vprinted(format, arguments);
    va_end(arguments);
    lp_write(&teller->out, text);
    lp_free(text);
}

static char *finish(Teller *teller)
{
    lp_write_char(&teller->out, '\0');
    LpWriter shortened = lp_shorten_labels(&teller->out, NULL, NAME_COLUMNS);
    lp_free(teller->out.bytes);
    return shortened.bytes;
}

static void say_name(Teller *teller, LpText name)
{
    lp_write_name_label(&teller->out, lp_profile_text(teller->profile, name), LP_LABEL_FUNCTION);
}

/* "list.c:17", or without a line "0x1234 in append", or without an address "append". */
static void say_spot(Teller *teller, const LpLink *link)
{
    if (link->place.line) {
        lp_write_file_and_line(&teller->out, teller->profile, link->place);
        return;
    }
    if (link->address)
        say(teller, "%s in ", lp_hexadecimal(link->address).text);
    say_name(teller, link->function);
}

static void say_spot_and_function(Teller *teller, const LpLink *link)
{
    say_spot(teller, link);
    if (link->place.line) {
        say(teller, " in ");
        say_name(teller, link->function);
    }
}

static bool is_foreign_work(const LpLink *link)
{
    return link->kind != LP_LINK_CALL && link->callee;
}

/* Names a link as the subject of a sentence. `is_spot_known` leaves out its line. */
static void say_subject(Teller *teller, const LpLink *link, bool is_spot_known)
{
    bool is_own_work = link->kind >= LP_LINK_INSTRUCTIONS && !link->callee;
    if (link->kind == LP_LINK_LOOP)
        say(teller, link->callee ? "the loop in " : "the loop");
    else if (link->kind == LP_LINK_RECURSION)
        say(teller, "the recursion of ");
    if (link->kind == LP_LINK_RECURSION || is_own_work)
        say_name(teller, link->function);
    else if (is_foreign_work(link))
        say_name(teller, link->callee);

    if (link->kind == LP_LINK_CALL) {
        say(teller, !link->place.line && link->address ? "the call at " : "");
        say_spot(teller, link);
    } else if (!is_spot_known && !is_own_work && (link->place.line || link->address)) {
        say(teller, " at ");
        say_spot(teller, link);
    }
}

static void say_action(Teller *teller, const LpLink *link, const LpSeries *count, LpShape fastest)
{
    static const char *const words[][2] = {
        [LP_LINK_CALL] = {"runs", "times"},
        [LP_LINK_LOOP] = {"makes", "passes"},
        [LP_LINK_RECURSION] = {"takes", "steps"},
        [LP_LINK_CALLBACKS] = {"calls back", "times"},
        [LP_LINK_INSTRUCTIONS] = {"runs", "instructions"},
        [LP_LINK_SYSTEM_CALLS] = {"makes", "system calls"},
        [LP_LINK_BYTES] = {"moves", "bytes through the kernel"},
    };
    say(teller, " %s %s %s", words[link->kind][0],
        lp_formula_text(teller->sizes, count, fastest).text, words[link->kind][1]);
}

static const LpLink *inner_end(const LpGrowthCause *cause)
{
    return &cause->chain.links[cause->chain.inner];
}

char *lp_tell_where(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    say_spot_and_function(&teller, inner_end(cause));
    if (is_foreign_work(inner_end(cause))) {
        say(&teller, ", through ");
        say_name(&teller, inner_end(cause)->callee);
    }
    return finish(&teller);
}

static bool runs_once(const LpSizes *sizes, const LpLink *link)
{
    return lp_last_of(sizes, &link->passes) < 1.5;
}

/* A sentence that starts with an article gets its capital. A name keeps its spelling. */
static char *finish_sentence(Teller *teller)
{
    char *text = finish(teller);
    if (lp_starts_with(text, "the "))
        *text = 'T';
    return text;
}

/* No count within a cause grows faster than the cause does. */
static LpShape fastest_shape(const LpGrowthCause *cause)
{
    return lp_is_steep(cause) ? cause->fit.shape : (LpShape){LP_GROWS_AS_POWER, 1.2};
}

char *lp_tell_ends(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    const LpLink *inner = inner_end(cause);
    const LpLink *outer =
        cause->chain.outer == LP_NONE ? NULL : &cause->chain.links[cause->chain.outer];
    LpSeries length = inner->passes;
    LpShape fastest = fastest_shape(cause);
    bool is_repeated = outer && !runs_once(teller.sizes, outer);
    if (outer) {
        say_subject(&teller, outer, false);
        if (!is_repeated) {
            say(&teller, " runs once, and ");
        } else {
            say_action(&teller, outer, &outer->passes, fastest);
            say(&teller, ", and each time ");
        }
        length = lp_series_quotient(&inner->passes, &outer->passes);
        if (fastest.kind == LP_GROWS_AS_POWER)
            fastest.parameter =
                fmax(1, fastest.parameter - round(lp_log_slope(teller.sizes, &outer->passes)));
    }
    bool is_on_same_line = outer && lp_is_same_spot(outer, inner);
    if (is_on_same_line && inner->kind == LP_LINK_LOOP && !inner->callee)
        say(&teller, "the inner loop on that line");
    else
        say_subject(&teller, inner, is_on_same_line);
    say_action(&teller, inner, &length, fastest);

    /* A profile has only sums, so it cannot tell many middling calls from a single long one. */
    say(&teller, is_repeated ? " on average." : ".");
    return finish_sentence(&teller);
}

char *lp_tell_repeaters(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    const LpGrowthChain *chain = &cause->chain;
    uint32_t at = chain->outer;
    while (at != LP_NONE && (at = lp_repeater_of(chain, teller.sizes, at)) != LP_NONE) {
        const LpLink *link = &chain->links[at];
        LpSeries length = lp_series_quotient(&link->passes, &link->entries);
        say(&teller, teller.out.size ? ", within " : "That is within ");
        say_subject(&teller, link, false);
        say(&teller, ", which");
        say_action(&teller, link, &length, fastest_shape(cause));
    }
    say(&teller, teller.out.size ? "." : "");
    return finish(&teller);
}

char *lp_tell_shares(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    say(&teller, "It takes %s of the time at n = %s, and %s (%s) at n = %s.",
        lp_rough_share(lp_share_now(growth, cause)).text,
        lp_size_text(lp_largest_size(teller.sizes)).text,
        lp_rough_share(lp_share_projected(growth, cause)).text,
        lp_rough_duration(cause->projected_ns).text, lp_size_text(growth->at).text);
    return finish(&teller);
}

static char *tell_release(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    if (cause->has_release) {
        say(&teller, "Its time includes that of ");
        say_name(&teller, cause->release.callee);
        say(&teller, " at ");
        say_spot(&teller, &cause->release);
        say(&teller, ", in the same loop.");
    }
    return finish(&teller);
}

static char *tell_takeover(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    if (cause->takeover > teller.sizes->at[0])
        say(&teller, "It costs more than all else from about n = %s.",
            lp_rough_count(cause->takeover).text);
    else if (cause->takeover > 0)
        say(&teller, "It costs more than all else even at n = %s.",
            lp_size_text(cause->takeover).text);
    return finish(&teller);
}

char *lp_tell_callers(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    const LpGrowthChain *chain = &cause->chain;
    unsigned shown = 0;
    for (uint32_t i = chain->outer == LP_NONE ? 0 : chain->outer; i--;) {
        if (chain->links[i].kind != LP_LINK_CALL || lp_is_in_foreign_loop(chain, i))
            continue;
        say(&teller, shown ? " < " : "Called from ");
        if (shown++ == MOST_CALLERS) {
            say(&teller, "...");
            break;
        }
        say_name(&teller, chain->links[i].function);
        if (chain->links[i].place.line) {
            say(&teller, " (");
            say_spot(&teller, &chain->links[i]);
            say(&teller, ")");
        }
    }
    return finish(&teller);
}

static char *tell_other_ends(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    for (uint32_t i = 0; i < cause->other_end_count; i++) {
        say(&teller, i ? ", " : "It is also reached from ");
        say_spot(&teller, &cause->other_ends[i]);
    }
    say(&teller, cause->other_end_count ? "." : "");
    return finish(&teller);
}

/* Proposes sizes that lie past the step or the bend, and that go on in the user's own way. */
static void say_telling_sizes(Teller *teller)
{
    const LpSizes *sizes = teller->sizes;
    double size = lp_largest_size(sizes);
    bool is_narrow = size < 4 * sizes->at[sizes->count - LP_FEWEST_SIZES];
    bool may_be_exponential = is_narrow && size < 100;
    double step = size - sizes->at[sizes->count - 2];
    for (unsigned i = 0; i < LP_FEWEST_SIZES; i++) {
        say(teller, "%s%.0f", i ? "," : "--sizes=", size);
        size += may_be_exponential ? step : size;
    }
}

char *lp_tell_doubt(const LpGrowth *growth, const LpGrowthCause *cause)
{
    Teller teller = begin(growth);
    if (!cause->is_doubtful)
        return finish(&teller);
    if (cause->fit.doubt == LP_DOUBT_IS_SHORT)
        say(&teller,
            "Its loop grows longer, but is still short, as in a hash table that has yet to grow. ");
    else if (cause->fit.doubt == LP_DOUBT_FLATTENS)
        say(&teller, "It grows faster than %s here, but is slowing. ",
            lp_shape_text(cause->fit.shape).text);
    else
        say(&teller, "It rises faster than %s up to n = %s, which may be a mere step. ",
            lp_shape_text(cause->fit.shape).text, lp_size_text(lp_largest_size(teller.sizes)).text);
    say(&teller, "To tell, try ");
    say_telling_sizes(&teller);
    say(&teller, ".");
    return finish(&teller);
}

LpTellCause *const lp_sentences_of_cause[] = {
    lp_tell_ends,    lp_tell_repeaters, lp_tell_shares, tell_takeover, tell_release,
    lp_tell_callers, tell_other_ends,   lp_tell_doubt,  NULL,
};

char *lp_tell_outcome(const LpGrowth *growth)
{
    Teller teller = begin(growth);
    uint32_t steep = 0, doubtful = 0;
    for (const LpGrowthCause *cause = growth->causes; cause < growth->causes + growth->count;
         cause++) {
        steep += lp_is_steep(cause);
        doubtful += !lp_is_steep(cause) && cause->is_doubtful;
    }
    if (steep)
        say(&teller, "%s cause%s faster than n log n.", lp_grouped(steep).text,
            steep == 1 ? " grows" : "s grow");
    else if (!doubtful)
        say(&teller, "Nothing that matters at n = %s grows faster than n log n.",
            lp_size_text(growth->at).text);
    else
        say(&teller, "Nothing is seen to grow faster than n log n, but these sizes leave a doubt.");
    return finish(&teller);
}

char *lp_tell_what_is_missing(const LpGrowth *growth)
{
    Teller teller = begin(growth);
    const LpMeasures *measures = growth->measures;
    if (lp_last_of(teller.sizes, &measures->total_ns) < 1.001 * measures->total_ns.at[0] &&
        !growth->count) {
        say(&teller, "The cost hardly changes with the size. Does the program use its input? To "
                     "give it standard input, run sh -c './program <input-{}'.");
    } else if (!measures->has_line_detail) {
        say(&teller, "Make the profiles with --detail=line to have their loops named.");
    } else if (growth->count && lp_is_steep(growth->causes)) {
        say_name(&teller, inner_end(growth->causes)->function);
        char *advice = lp_advice_on_missing_names(&teller.out);
        teller.out.size = 0;
        say(&teller, "%s", advice ? advice : "");
        lp_free(advice);
    }
    return finish(&teller);
}
