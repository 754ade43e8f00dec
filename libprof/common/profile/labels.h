/* SPDX-License-Identifier: GPL-2.0-or-later */
/* How every report, the summary included, names a function and a place in the source. */
#ifndef LP_PROFILE_LABELS_H
#define LP_PROFILE_LABELS_H

#include "common/base/format.h"
#include "common/names/short_names.h"
#include "common/profile/profile.h"

/* Returns the full name, for output that programs read. The result lasts as long as the profile. */
const char *lp_function_name(const LpProfile *profile, uint32_t function);

/* A label is a function's name in output that people read. How short the name can be depends on the
   other names that are shown with it. So a label is first written in full, between control bytes
   that no escaped text contains. It may be part of any cell or sentence. The code that prints the
   text then calls lp_shorten_labels. */
typedef enum {
    LP_LABEL_FUNCTION = 1,
    LP_LABEL_INLINED, /* is followed by " (inlined)" */
    LP_LABEL_REGION,  /* is the user's own text, and so is only cut if it is too wide */
} LpLabelKind;

#define LP_INLINED_MARK " (inlined)"

LpLabelKind lp_label_kind(const LpFunction *function);
void lp_write_name_label(LpWriter *out, const char *name, LpLabelKind kind);
void lp_write_label(LpWriter *out, const LpProfile *profile, uint32_t function);

/* Returns a copy of `text`, which may hold zeros, with short names in place of its labels. No two
   short names look alike, and none looks like a label in `others`, which may be NULL. `columns` is
   as in LpShortNames. The caller frees the result's bytes. */
LpWriter lp_shorten_labels(const LpWriter *text, const LpWriter *others, size_t columns);

/* Does the work of lp_shorten_labels in two steps, for many texts that share one set of labels. A
   label that is not in the set is shortened without regard to the others. */
typedef struct {
    LpShortNames real, inlined; /* LP_INLINED_MARK tells these two sets apart */
    LpWriter name;
} LpShortener;

void lp_shortener_init(LpShortener *shortener, const LpWriter *text, const LpWriter *others,
                       size_t columns);
LpWriter lp_shorten_with(LpShortener *shortener, const LpWriter *text);
void lp_shortener_free(LpShortener *shortener);

/* Short names, with their marks, that tell all of a profile's functions apart. */
typedef struct {
    const char **of; /* for each function */
    char *bytes;
} LpShortLabels;

LpShortLabels lp_short_labels(const LpProfile *profile);
/* As lp_short_labels, but only for the functions whose `shown` flag is set. The others get "". */
LpShortLabels lp_short_labels_of(const LpProfile *profile, const bool *shown);
void lp_short_labels_free(LpShortLabels *labels);

/* If a label in `text` is a mere address, such as prog+0x1100, returns a sentence on how to get
   that object's names and lines, which the caller frees. Otherwise it returns NULL. */
char *lp_advice_on_missing_names(const LpWriter *text);

/* Writes "main.c:12". */
void lp_write_file_and_line(LpWriter *out, const LpProfile *profile, LpPlace place);

/* "main.c:12", or the object's base name where there is no line, or "". The caller frees it. */
char *lp_place_text(const LpProfile *profile, uint32_t function, LpPlace place);

static inline LpPlace lp_function_start(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    return (LpPlace){function->key.file, function->line};
}

static inline const char *lp_plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
