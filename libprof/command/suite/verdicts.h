/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compares two suites test by test. Only one test's profiles are in memory at a time. */
#ifndef LP_VERDICTS_H
#define LP_VERDICTS_H

#include "command/analysis/changes.h"
#include "command/analysis/left_out.h"
#include "command/suite/test_profile.h"

/* The results before LP_TEST_NEW fail the gate. */
typedef enum {
    LP_TEST_ABNORMAL,
    LP_TEST_MISSING,
    LP_TEST_EMPTY, /* nothing was counted, as when --toggle-collect no longer matches */
    LP_TEST_GREW,
    LP_TEST_NEW,
    LP_TEST_RECOVERED, /* only the old run ended badly, so the two cannot be compared */
    LP_TEST_OK,
} LpTestResult;

typedef enum { LP_OF_COST, LP_OF_SYSTEM_CALLS, LP_OF_CALLS } LpMeasure;

/* The name of a function or a system call, which outlasts the profiles. The text LP_UNKNOWN means
   that there is none. */
typedef struct {
    LpText text;
    LpLabelKind kind;
} LpSuiteName;

enum { LP_MOST_PARTS = 3 };

/* A figure of a test that is past the limit. */
typedef struct {
    uint32_t key, test;
    LpMeasure measure;
    LpSuiteName function; /* the function whose figure it is; none if it is the whole test's */
    uint64_t figure[LP_SIDES];
    LpSuiteName caller, callee; /* as in LpBlame */
    LpPlace place;
    uint32_t rival_line;
    struct LpContributor {
        LpSuiteName name;
        uint64_t growth;
    } parts[LP_MOST_PARTS]; /* the functions or system calls that grew most */
} LpExcess;

typedef struct {
    LpText key; /* its name */
    LpTestResult result;
    LpOutcome outcomes[LP_SIDES];
    uint64_t cost[LP_SIDES], system_calls[LP_SIDES];
    uint32_t first_excess, excess_count;
    LpText new_libraries; /* the names of the libraries that only NEW loads, or LP_UNKNOWN */
    bool is_script, starts_valgrind;
} LpTest;

typedef struct {
    LpGate functions;     /* --max-increase, and the floors */
    double total_percent; /* negative if the totals are not judged */
    uint64_t system_calls_floor;
} LpLimits;

static inline bool lp_has_gate(const LpLimits *limits)
{
    return limits->total_percent >= 0 || limits->functions.percent >= 0;
}

/* This value of the cost floor asks for the metric's default floor. */
#define LP_USUAL_FLOOR UINT64_MAX

typedef struct {
    LpLimits limits;
    LpMetric metric;
    LpTexts texts;
    const LpHarness *harness;
    LpTable tests, excesses;
    /* The LpSystemCallChange records of the programs' own calls, summed over the tests that are
       compared. */
    LpTable system_calls;
    LpTable findings; /* of LpFindingChange, in the same tests */
} LpVerdicts;

static inline bool lp_is_compared(const LpTest *test)
{
    return test->result == LP_TEST_GREW || test->result == LP_TEST_OK;
}

/* The listing must be sorted. On failure this prints why and returns false. The caller must free
   the verdicts, even after a failure. */
bool lp_judge_suite(LpVerdicts *verdicts, const LpListing *listing, LpLimits limits,
                    LpIgnored *ignored, LpHarness *harness);

void lp_verdicts_free(LpVerdicts *verdicts);

#endif
