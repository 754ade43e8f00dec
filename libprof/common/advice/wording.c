/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/wording.h"

#include "common/advice/language.h"
#include "common/advice/profiled_functions.h"
#include "common/advice/silences.h"
#include "common/advice/traits.h"
#include "common/names/source_names.h"
#include "common/profile/labels.h"

typedef struct {
    LpWriter *out;
    const LpProfile *profile;
    const LpAdvice *advice;
} Sentence;

static void write_count(const Sentence *sentence, uint64_t count, const char *after)
{
    lp_write(sentence->out, lp_grouped(count).text);
    lp_write(sentence->out, after);
}

/* Uses the name that the user wrote, such as sscanf for __isoc99_sscanf. */
static void write_function(const Sentence *sentence)
{
    uint32_t function = sentence->advice->function;
    LpSourceNames names = lp_source_names(lp_function_name(sentence->profile, function));
    if (lp_is_programs_own_code(sentence->profile, function))
        lp_write(sentence->out, "the program's own code");
    else
        lp_write(sentence->out,
                 names.count ? names.names[0] : lp_function_name(sentence->profile, function));
    lp_write(sentence->out, sentence->advice->has_other_functions ? " and others" : "");
}

static void write_calls(const Sentence *sentence)
{
    uint64_t calls = sentence->advice->calls;
    write_count(sentence, calls, calls == 1 ? " call of " : " calls of ");
    write_function(sentence);
}

static void write_share(const Sentence *sentence)
{
    const LpAdvice *advice = sentence->advice;
    if (advice->wasteful == advice->examined)
        lp_write(sentence->out, "All ");
    else
        write_count(sentence, advice->wasteful, " of ");
    write_count(sentence, advice->examined, "");
}

static void write_samples(const Sentence *sentence)
{
    const LpAdvice *advice = sentence->advice;
    if (advice->wasteful == advice->calls) {
        lp_write(sentence->out, advice->calls == 1 ? "it" : "each");
    } else if (advice->wasteful == advice->examined) {
        lp_write(sentence->out, advice->examined == 1 ? "the " : "all ");
        write_count(sentence, advice->examined, " sampled");
    } else {
        write_share(sentence);
        lp_write(sentence->out, " sampled");
    }
}

static void write_wasteful(const Sentence *sentence)
{
    write_count(sentence, sentence->advice->wasteful, "");
}

static void write_times(const Sentence *sentence)
{
    if (sentence->advice->wasteful == 1)
        lp_write(sentence->out, "Once");
    else
        write_count(sentence, sentence->advice->wasteful, " times");
}

static void write_examined(const Sentence *sentence)
{
    write_count(sentence, sentence->advice->examined, "");
}

static uint64_t average_amount(const LpAdvice *advice)
{
    return lp_divide_rounded(advice->amount, advice->wasteful);
}

static void write_number(const Sentence *sentence)
{
    write_count(sentence, average_amount(sentence->advice), "");
}

static void write_size(const Sentence *sentence)
{
    enum { KIB = 1024 };
    uint64_t bytes = average_amount(sentence->advice);
    if (bytes < KIB)
        write_count(sentence, bytes, bytes == 1 ? " byte" : " bytes");
    else
        lp_write(sentence->out, lp_byte_size(bytes).text);
}

static void write_duration(const Sentence *sentence)
{
    lp_write(sentence->out, lp_duration(average_amount(sentence->advice)).text);
}

static void write_subject_count(const Sentence *sentence)
{
    const LpAdvice *advice = sentence->advice;
    write_count(sentence, advice->subject_count, " ");
    lp_write(sentence->out, advice->subject_count == 1 ? advice->kind->subject_nouns.singular
                                                       : advice->kind->subject_nouns.plural);
}

static void write_subjects(const Sentence *sentence)
{
    const LpAdvice *advice = sentence->advice;
    for (uint32_t i = 0; i < advice->subject_count && i < LP_NAMED_SUBJECTS; i++) {
        lp_write(sentence->out, !i ? "" : i + 1 < advice->subject_count ? ", " : " and ");
        lp_write(sentence->out, lp_profile_text(sentence->profile, advice->subjects[i]));
    }
    if (advice->subject_count > LP_NAMED_SUBJECTS) {
        lp_write(sentence->out, " and ");
        write_count(sentence, advice->subject_count - LP_NAMED_SUBJECTS, " more");
    }
}

/* kinds.h has an example of each field. */
static const struct {
    const char *name;
    void (*write)(const Sentence *sentence);
} fields[] = {
    {"{function}", write_function}, {"{calls}", write_calls},
    {"{share}", write_share},       {"{samples}", write_samples},
    {"{wasteful}", write_wasteful}, {"{number}", write_number},
    {"{size}", write_size},         {"{subject_count}", write_subject_count},
    {"{subject}", write_subjects},  {"{examined}", write_examined},
    {"{duration}", write_duration}, {"{times}", write_times},
};

/* Fills in the field with which `text` starts, and returns the length of the field's name. */
static size_t write_field(const Sentence *sentence, const char *text)
{
    size_t i = 0;
    while (i + 1 < LP_LENGTH(fields) && !lp_starts_with(text, fields[i].name))
        i++;
    LP_ASSERT(lp_starts_with(text, fields[i].name));
    fields[i].write(sentence);
    return lp_length(fields[i].name);
}

char *lp_evidence_text(const LpProfile *profile, const LpAdvice *advice)
{
    LpWriter out = {0};
    Sentence sentence = {&out, profile, advice};
    bool skips = false;
    const char *evidence = advice->operation ? advice->operation->evidence : NULL;
    for (const char *at = evidence ?: advice->kind->evidence; *at; at++) {
        if (*at == '[' || *at == ']')
            skips = *at == '[' && !advice->subject_count;
        else if (*at == '{' && !skips)
            at += write_field(&sentence, at) - 1;
        else if (!skips)
            lp_write_char(&out, *at);
    }
    lp_write_char(&out, '\0');
    return out.bytes;
}

static void write_place(LpWriter *out, const LpProfile *profile, const LpAdvice *advice,
                        bool with_function)
{
    LpOwnLine line = advice->line;
    if (line.function == LP_NONE) {
        bool is_loader = lp_profile_function(profile, advice->function)->kind == LP_LOADER;
        lp_write(out, is_loader ? "start-up" : "an unknown caller");
        return;
    }
    char *place = lp_place_text(profile, line.function, line.place);
    if (!line.place.line && lp_starts_with(lp_function_name(profile, line.function), place))
        *place = '\0'; /* a function without a symbol has its object in its name already */
    lp_write(out, place);
    if (with_function) {
        lp_write(out, !*place ? "" : line.place.line ? " in " : ", in ");
        lp_write_label(out, profile, line.function);
    }
    lp_free(place);
    if (advice->lines > 1) {
        lp_write(out, ", and ");
        lp_write(out, lp_grouped(advice->lines - 1).text);
        lp_write(out, " other place");
        lp_write(out, lp_plural(advice->lines - 1));
    }
}

void lp_write_advice_place(LpWriter *out, const LpProfile *profile, const LpAdvice *advice)
{
    write_place(out, profile, advice, true);
}

void lp_write_advice_line(LpWriter *out, const LpProfile *profile, const LpAdvice *advice)
{
    write_place(out, profile, advice, !advice->line.place.line);
}

const char *lp_remedy(const LpProfile *profile, const LpAdvice *advice)
{
    static const LpRowFinding no_row;
    const LpFindingKind *kind = advice->kind;
    if (advice->operation && advice->operation->remedy)
        return advice->operation->remedy;
    if (advice->variant != LP_UNKNOWN) {
        const char *name = lp_profile_text(profile, advice->variant);
        bool is_known = kind->variant.name && lp_equal(name, kind->variant.name);
        return is_known ? kind->variant.remedy : lp_finding_kind_named("")->remedy;
    }
    const LpRowFinding *row =
        lp_row_finding(lp_row_of_function(profile, advice->function), kind->name) ?: &no_row;
    if (row->joint_remedy && advice->has_other_functions && advice->through == LP_UNKNOWN)
        return row->joint_remedy;
    const char *c_remedy = row->remedy ?: kind->remedy;

    LpLanguage language = lp_language_of_line(profile, advice->line);
    if (language == LP_LANGUAGE_RUST)
        return row->rust_remedy ?: kind->rust_remedy ?: kind->remedy;
    if (language == LP_LANGUAGE_C)
        return c_remedy;
    if (lp_line_calls_c_function(profile, lp_own_line(profile, advice->context)) &&
        advice->through == LP_UNKNOWN)
        return row->cxx_remedy ?: c_remedy;
    return row->cxx_remedy ?: kind->cxx_remedy ?: c_remedy;
}

char *lp_silence_text(const LpProfile *profile, const LpAdvice *advice)
{
    LpTraits traits = {.kind = *advice->kind->name ? advice->kind->name : "*"};
    char *caller = NULL, *called = NULL;
    const char *file = lp_file_trait(profile, advice->line);
    if (file && advice->lines <= 1) {
        traits.of[LP_TRAIT_FILE] = lp_basename(file);
        caller = lp_caller_trait(profile, advice->function_name);
    } else if (advice->subject_count == 1 || (advice->subject_count && !file)) {
        traits.of[LP_TRAIT_SUBJECT] = lp_profile_text(profile, advice->subjects[0]);
    }

    bool is_narrow = caller || traits.of[LP_TRAIT_SUBJECT];
    if (file && !advice->has_other_functions &&
        (!is_narrow || advice->kind->grouping == LP_GROUP_BY_LINE_AND_FUNCTION))
        called = lp_called_trait(profile, advice->kind, advice->function, advice->through);
    traits.of[LP_TRAIT_IN] = caller;
    traits.of[LP_TRAIT_CALLS] = called;

    LpWriter out = {0};
    lp_write_silence(&out, &traits);
    lp_write_char(&out, '\0');
    lp_free(caller);
    lp_free(called);
    return out.bytes;
}

const char *lp_reason_for_hold(LpHold hold)
{
    static const char *const reasons[LP_HOLDS] = {
        [LP_HELD_AS_MINOR] = "too small to be worth the trouble",
        [LP_HELD_AS_OUT_OF_REACH] = "inside a library or a container",
        [LP_HELD_AS_DELIBERATE] = "probably deliberate",
        [LP_HELD_AS_DOUBTFUL] = "where the remedy may not fit",
        [LP_HELD_AS_SILENCED] = ("silenced in " LP_SILENCE_FILE),
    };
    return reasons[hold];
}

char *lp_held_back_text(const LpAdviceList *list)
{
    if (!list->held_count)
        return NULL;
    uint32_t counts[LP_HOLDS] = {0};
    for (uint32_t i = 0; i < list->held_count; i++)
        counts[list->items[list->count + i].hold]++;

    LpWriter out = {0};
    lp_write(&out, lp_grouped(list->held_count).text);
    lp_write(&out, list->held_count == 1 ? " finding is held back" : " findings are held back");
    const char *separator = ": ";
    for (LpHold hold = 0; hold < LP_HOLDS; hold++) {
        if (!counts[hold])
            continue;
        lp_write(&out, separator);
        lp_write(&out, lp_grouped(counts[hold]).text);
        lp_write_char(&out, ' ');
        lp_write(&out, lp_reason_for_hold(hold));
        separator = ", ";
    }
    lp_write_bytes(&out, ".", sizeof ".");
    return out.bytes;
}

LpNumber lp_saving_share(const LpAdviceList *list, const LpAdvice *advice)
{
    uint64_t saving_ns = advice->elapsed_saving_ns ?: advice->saving_ns;
    uint64_t total_ns = advice->elapsed_saving_ns ? list->elapsed_ns : list->total_ns;
    if (saving_ns < total_ns / 1000)
        return (LpNumber){"<0.1%"};
    LpNumber share = lp_percentage(saving_ns, total_ns);
    size_t end = lp_length(share.text) - lp_length(share.text[1] == '.' ? "0" : ".00");
    __builtin_memcpy(share.text + end, "%", sizeof "%");
    return share;
}
