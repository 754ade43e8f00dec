/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/labels.h"

enum { LABEL_END = LP_LABEL_REGION + 1 };

const char *lp_function_name(const LpProfile *profile, uint32_t function)
{
    return lp_profile_text(profile, lp_profile_function(profile, function)->key.name);
}

LpLabelKind lp_label_kind(const LpFunction *function)
{
    if (function->is_region)
        return LP_LABEL_REGION;
    return function->is_inlined ? LP_LABEL_INLINED : LP_LABEL_FUNCTION;
}

void lp_write_name_label(LpWriter *out, const char *name, LpLabelKind kind)
{
    lp_write_char(out, (char)kind);
    lp_write(out, name);
    lp_write_char(out, LABEL_END);
}

void lp_write_label(LpWriter *out, const LpProfile *profile, uint32_t function)
{
    lp_write_name_label(out, lp_function_name(profile, function),
                        lp_label_kind(lp_profile_function(profile, function)));
}

static void write_short_name(LpWriter *out, LpShortNames *set, const char *full, bool is_region)
{
    if (lp_short_names_has(set, full)) {
        lp_write(out, lp_short_name(set, full));
        return;
    }
    LpShortNames alone;
    lp_short_names_init(&alone);
    alone.columns = set->columns;
    lp_short_names_add(&alone, full, is_region);
    lp_short_names_settle(&alone);
    lp_write(out, lp_short_name(&alone, full));
    lp_short_names_free(&alone);
}

/* If `out` is NULL, adds each label's name to the shortener. Otherwise copies the text to `out`,
   with short names in place of the labels. */
static void scan_labels(LpShortener *shortener, const LpWriter *text, LpWriter *out)
{
    for (size_t at = 0; at < text->size; at++) {
        char kind = text->bytes[at];
        if (kind < LP_LABEL_FUNCTION || kind > LP_LABEL_REGION) {
            if (out)
                lp_write_char(out, kind);
            continue;
        }
        shortener->name.size = 0;
        while (++at < text->size && text->bytes[at] != LABEL_END)
            lp_write_char(&shortener->name, text->bytes[at]);
        lp_write_char(&shortener->name, '\0');
        LpShortNames *set = kind == LP_LABEL_INLINED ? &shortener->inlined : &shortener->real;
        if (out) {
            write_short_name(out, set, shortener->name.bytes, kind == LP_LABEL_REGION);
            lp_write(out, kind == LP_LABEL_INLINED ? LP_INLINED_MARK : "");
        } else {
            lp_short_names_add(set, shortener->name.bytes, kind == LP_LABEL_REGION);
        }
    }
}

void lp_shortener_init(LpShortener *shortener, const LpWriter *text, const LpWriter *others,
                       size_t columns)
{
    *shortener = (LpShortener){0};
    lp_short_names_init(&shortener->real);
    lp_short_names_init(&shortener->inlined);
    shortener->real.columns = shortener->inlined.columns = columns;
    scan_labels(shortener, text, NULL);
    if (others)
        scan_labels(shortener, others, NULL);
    lp_short_names_settle(&shortener->real);
    lp_short_names_settle(&shortener->inlined);
}

void lp_shortener_free(LpShortener *shortener)
{
    lp_short_names_free(&shortener->real);
    lp_short_names_free(&shortener->inlined);
    lp_free(shortener->name.bytes);
}

LpWriter lp_shorten_with(LpShortener *shortener, const LpWriter *text)
{
    LpWriter out = {0};
    scan_labels(shortener, text, &out);
    return out;
}

LpWriter lp_shorten_labels(const LpWriter *text, const LpWriter *others, size_t columns)
{
    LpShortener shortener;
    lp_shortener_init(&shortener, text, others, columns);
    LpWriter out = lp_shorten_with(&shortener, text);
    lp_shortener_free(&shortener);
    return out;
}

LpShortLabels lp_short_labels(const LpProfile *profile)
{
    return lp_short_labels_of(profile, NULL);
}

LpShortLabels lp_short_labels_of(const LpProfile *profile, const bool *shown)
{
    LpWriter full = {0};
    for (uint32_t i = 0; i < profile->functions.count; i++) {
        if (!shown || shown[i])
            lp_write_label(&full, profile, i);
        lp_write_char(&full, '\0');
    }
    LpWriter text = lp_shorten_labels(&full, NULL, LP_SHORT_NAME_COLUMNS);
    lp_free(full.bytes);
    LpShortLabels labels = {lp_allocate(profile->functions.count, sizeof *labels.of), text.bytes};
    for (size_t i = 0, at = 0; at < text.size; at += lp_length(text.bytes + at) + 1)
        labels.of[i++] = text.bytes + at;
    return labels;
}

void lp_short_labels_free(LpShortLabels *labels)
{
    lp_free(labels->of);
    lp_free(labels->bytes);
}

/* Returns the size of "prog" in "prog+0x1100", and 0 for any other name. It is also 0 for generated
   code, which has such names but no file. */
static size_t size_of_unnamed_object(const char *name, size_t size)
{
    size_t end = size, mark = lp_length("+0x");
    while (end && ((name[end - 1] >= '0' && name[end - 1] <= '9') ||
                   (name[end - 1] >= 'a' && name[end - 1] <= 'f')))
        end--;
    bool is_address = end < size && end > mark && lp_starts_with(name + end - mark, "+0x");
    return is_address && !lp_starts_with(name, "(anonymous)") ? end - mark : 0;
}

char *lp_advice_on_missing_names(const LpWriter *text)
{
    for (size_t at = 0; at < text->size; at++) {
        if (text->bytes[at] != LP_LABEL_FUNCTION)
            continue;
        const char *name = text->bytes + at + 1;
        while (at < text->size && text->bytes[at] != LABEL_END)
            at++;
        size_t size =
            at < text->size ? size_of_unnamed_object(name, (size_t)(text->bytes + at - name)) : 0;
        if (!size)
            continue;
        LpWriter advice = {0};
        lp_write_bytes(&advice, name, size);
        lp_write(&advice, " is stripped. For names and lines, use a -g build, a debug package, or "
                          "a report's --debug-dir.");
        lp_write_char(&advice, '\0');
        return advice.bytes;
    }
    return NULL;
}

void lp_write_file_and_line(LpWriter *out, const LpProfile *profile, LpPlace place)
{
    lp_write(out, lp_basename(lp_profile_text(profile, place.file)));
    lp_write_char(out, ':');
    lp_write_decimal(out, place.line);
}

char *lp_place_text(const LpProfile *profile, uint32_t function, LpPlace place)
{
    LpText object = lp_profile_function(profile, function)->key.object;
    LpWriter text = {0};
    if (place.line && place.file != LP_UNKNOWN)
        lp_write_file_and_line(&text, profile, place);
    else if (object != LP_UNKNOWN)
        lp_write(&text, lp_basename(lp_profile_text(profile, object)));
    lp_write_char(&text, '\0');
    return text.bytes;
}
