/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A kind of finding: its name, its sentences, and how much evidence it needs.

   Each kind is defined in findings/kinds/NAME.c, and make lists them all. A kind finds its waste in
   one of two ways. It watches the running program, with an LpDetector
   (collector/detection/detector.h), or it examines a finished profile, with `examine_profile`. */
#ifndef LP_FINDINGS_KINDS_H
#define LP_FINDINGS_KINDS_H

#include "common/advice/profile_findings.h"

struct LpOperationUse;
struct LpOperationUses;
struct LpUseVerdict;

/* Which of a kind's findings, from different call paths, are shown as one. */
typedef enum {
    /* Those on one line of the user's code. */
    LP_GROUP_BY_LINE,

    /* Those on one line that call the same library function. Look-ups such as gettext are grouped
       across lines, by their function and subject, since one table of answers serves them all. */
    LP_GROUP_BY_LINE_AND_FUNCTION,

    /* Those with one subject, such as one unbuffered stream. */
    LP_GROUP_BY_SUBJECT,
} LpFindingGrouping;

/* What a remedy saves if foreign code makes the wasteful call for the user's line. */
typedef enum {
    LP_SAVES_WASTE_ALONE, /* println! still formats its text when the writes are gathered */
    LP_SAVES_WHOLE_CALL,  /* a string that is not made is not copied either */
    LP_SAVES_LIBC_CALLS,  /* a C++ stream that is parted from stdio makes no calls of it at all */
} LpSavingReach;

/* A remedy that replaces all others where the run shows that those would not be safe, or would not
   work. A detector chooses it by its name. Profiles hold that name, so it must stay. */
typedef struct {
    const char *name;
    const char *remedy; /* for every language */
} LpRemedyVariant;

/* A record has this in place of a variant's name if the run suggests that the pattern is meant. */
#define LP_DELIBERATE "deliberate"

typedef struct {
    const char *name;  /* such as "repeated-call". Profiles and reports hold it, so it must stay */
    const char *title; /* a heading of a few words */

    /* A sentence that says what was seen. These fields in it are filled in:

         {function}       "getenv"
         {calls}          "4,000 calls of getenv"
         {wasteful}       "90": the examined calls, or system calls, that were wasteful
         {times}          "90 times" or "Once": the same, to begin a sentence
         {examined}       "96": all that were examined
         {share}          "90 of 96", or "All 96": the same, out of all that were examined
         {samples}        "90 of 96 sampled", "all 96 sampled" or "each"
         {number}, {size} "2,048" and "2.0 KiB": the average amount of a wasteful call
         {duration}       "41.2 ms": the same, for an amount in nanoseconds
         {subject}        "/etc/localtime": the paths or names concerned
         {subject_count}  "3 libraries were": their number, with one of `subject_nouns`

       Text in square brackets is left out if the finding has no subject. The rest must be a
       whole sentence, in which no word refers to that text. */
    const char *evidence;
    struct {
        const char *singular, *plural;
    } subject_nouns;

    /* What to do, by the language of the user's line. Each language takes the first that is given:

         C      the row's `remedy`, the kind's `remedy`
         C++    the row's `cxx_remedy`, the kind's `cxx_remedy`, and then as for C
         Rust   the row's `rust_remedy`, the kind's `rust_remedy`, the kind's `remedy`

       The row is that of the wasteful function: see known_functions.h. A C++ line that calls a C
       function itself passes over the kind's `cxx_remedy`. A kind must have a `rust_remedy` if its
       `remedy` names anything of C. */
    const char *remedy, *cxx_remedy, *rust_remedy;
    LpRemedyVariant variant; /* optional */

    LpFindingGrouping grouping;

    /* The remedy belongs in the code that uses an allocated block. If a small function allocates
       the block and hands it on, the finding stands on the line that calls that function. */
    bool is_mended_where_block_is_used;

    /* The remedy belongs where the format of a printf is written. If a function passes a format on,
       the finding stands on the line that calls that function. */
    bool is_mended_in_format;

    /* The remedy changes the line for all its callers. So a call path that the detector rules out
       is recorded as a counterexample, which cancels the line's findings: see shared_lines.h. */
    bool must_hold_on_every_path;

    /* The remedy works even if another library makes the calls, as a setting of malloc does. */
    bool is_mended_from_outside;

    /* Generic code, such as a hash table, repeats cheap calls as a matter of course. So a finding
       about such calls is shown only if it saves a large part of the run. */
    bool cheap_calls_are_ordinary;

    /* The share of the run that a finding must save to be shown by default. Without it, the
       share is 5%. A remedy that is a small and safe edit is worth making for less. */
    uint32_t least_percent_shown;

    /* Containers, parsers and the like show this pattern. In a stripped program they cannot be told
       from the user's own code, so a finding there is doubtful. */
    bool is_common_in_libraries;

    /* A finding is doubtful unless three in four of the examined calls are wasteful. */
    bool needs_most_calls;

    /* A drawn finding covers the watched findings inside its call, unless this is set. */
    bool leaves_calls_in_place;

    /* The kind sees only a symptom. Its finding is dropped if another kind names the cause. */
    bool yields_to_other_kinds;

    LpSavingReach saves;

    /* The waste is a wait, so the remedy saves elapsed time and no CPU time. Such findings are
       measured, and are listed apart: see collector/detection/stalls.h. */
    bool saves_elapsed_time;

    /* The remedy replaces a loop around the call, so a short function may be the place to mend. */
    bool is_mended_in_its_loop;

    /* Optional: the name of a kind whose findings on the same line have the same cause. */
    const char *covers_kind;

    /* The rest of this paragraph is for a kind with a detector. A call path has a finding if at
       least this many of its examined calls are wasteful, and at least this share of them. */
    uint32_t least_wasteful, least_percent;
    bool is_sampled; /* it examines samples of library calls, rather than every system call */

    /* A few calls cost far more than the rest, and samples would miss them. So the saving of a
       wasteful call is taken to be the average cost of all the path's calls. */
    bool saves_average_cost;

    /* Optional: C library functions to sample, besides those whose rows name this kind. The list
       ends with NULL. For a function without a row, a sample has the raw arguments and result. */
    const char *const *libc_functions;

    /* Optional: draws findings from a finished profile, and gives each to lp_add_profile_finding.
       It runs whenever findings are shown, in the summary at exit and in the command. What it adds
       is never written to a file, so merged files cannot count it twice. If the profile has
       `finding` records of this kind, they are shown only as far as this function adds them. */
    void (*examine_profile)(const LpProfile *profile, LpProfileFindings *findings);

    /* Optional: judges a use of an operation whose row names this kind (see operations.h). It
       leaves the verdict as it is if it sees no waste. */
    void (*judge_use)(const struct LpOperationUses *uses, const struct LpOperationUse *use,
                      struct LpUseVerdict *verdict);
} LpFindingKind;

/* All the kinds, in the order of their files' names. The list ends with NULL. */
extern const LpFindingKind *const lp_finding_kinds[];

/* A later release may have written a name that this one does not know. The result is then a kind
   whose sentences say so. */
const LpFindingKind *lp_finding_kind_named(const char *name);

#endif
