/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/finding_data.h"

#include "command/arithmetic.h"
#include "command/input/source_text.h"
#include "common/advice/wording.h"

enum { LINES_AROUND = 2 };

typedef struct {
    LpAdvice advice;
    const char *title, *share, *evidence, *remedy, *silence, *quote, *source_problem;
    uint32_t quote_line; /* the number of the first line in `quote` */
} Finding;

static const LpField fields[] = {
    LP_STRING(Finding, "kind", advice.kind_name),
    LP_NUMBER(Finding, "fn", advice.function),
    LP_NUMBER(Finding, "context", advice.context),
    LP_NUMBER(Finding, "caller", advice.line.function),
    LP_PLACE(Finding, advice.line.place),
    LP_NUMBER(Finding, "places", advice.lines),
    LP_NUMBER(Finding, "savingNs", advice.saving_ns),
    LP_NUMBER(Finding, "elapsedSavingNs", advice.elapsed_saving_ns),
    LP_STRING(Finding, "title", title),
    LP_STRING(Finding, "share", share),
    LP_STRING(Finding, "evidence", evidence),
    LP_STRING(Finding, "remedy", remedy),
    LP_STRING(Finding, "silence", silence),
    LP_STRING(Finding, "quote", quote),
    LP_NUMBER(Finding, "quoteLine", quote_line),
    LP_STRING(Finding, "sourceProblem", source_problem),
    {0},
};

static void quote_source(Finding *finding, LpDataWriter *out, const char *directory)
{
    LpOwnLine line = finding->advice.line;
    if (!line.place.line || line.place.file == LP_UNKNOWN)
        return;
    LpSourceText text = lp_read_source(out->profile, line.place.file, directory);
    if (text.problem)
        finding->source_problem = lp_keep_string(out, text.problem);
    if (line.place.line <= text.count) {
        finding->quote_line = 1 + (uint32_t)lp_excess(line.place.line, LINES_AROUND + 1);
        uint64_t last = lp_least(line.place.line + LINES_AROUND, text.count);
        LpWriter quote = {0};
        for (uint32_t number = finding->quote_line; number <= last; number++) {
            lp_write(&quote, number > finding->quote_line ? "\n" : "");
            lp_write(&quote, lp_source_line_text(&text, number));
        }
        finding->quote = lp_keep_written(out, &quote);
    }
    lp_source_text_free(&text);
}

void lp_write_finding_data(LpDataWriter *out, const LpPageOptions *options)
{
    LpAdviceList list = lp_gather_advice(out->profile);
    Finding *findings = lp_allocate(list.count, sizeof *findings);
    for (uint32_t i = 0; i < list.count; i++) {
        const LpAdvice *advice = &list.items[i];
        char *evidence = lp_evidence_text(out->profile, advice);
        char *silence = lp_silence_text(out->profile, advice);
        findings[i] = (Finding){
            *advice,
            .title = advice->kind->title,
            .share = lp_keep_string(out, lp_saving_share(&list, advice).text),
            .evidence = lp_keep_string(out, evidence),
            .remedy = lp_remedy(out->profile, advice),
            .silence = lp_keep_string(out, silence),
        };
        lp_free(silence);
        lp_free(evidence);
        if (!options->without_source)
            quote_source(&findings[i], out, options->source_directory);
    }
    char *held_back = lp_held_back_text(&list);
    lp_write_data_string(out, "heldBack", held_back);
    lp_free(held_back);
    lp_write_data_number(out, "estimatedNs", list.total_ns);
    lp_write_data_number(out, "stalledRunNs", list.elapsed_ns);
    lp_write_data_table(out, "findings", LP_ROWS(findings, list.count), fields);
    lp_free(findings);
    lp_free(list.items);
}
