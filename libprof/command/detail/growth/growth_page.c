/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/growth_page.h"

#include "command/detail/growth/notation.h"
#include "command/detail/growth/plot.h"
#include "command/detail/growth/wording.h"

static const char head[] =
    "<!doctype html>\n"
    "<html lang='en'>\n"
    "<meta charset='utf-8'>\n"
    "<meta http-equiv='Content-Security-Policy'\n"
    "      content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
    "<title>libprof growth</title>\n"
    "<link rel='icon' href='data:,'>\n"
    "<style>\n"
    ":root {\n"
    "  color-scheme: light dark;\n"
    "  --rule: light-dark(#dcdfe4, #333842);\n"
    "  --faint: light-dark(#5f6874, #98a1af);\n"
    "  --accent: light-dark(#0b5cc2, #7db4ff);\n"
    "}\n"
    "body {\n"
    "  max-width: 1100px; margin: auto; padding: 16px; font: 14px/1.5 system-ui, sans-serif;\n"
    "  background: light-dark(#ffffff, #16181d); color: light-dark(#1c2026, #e2e5ea);\n"
    "}\n"
    "h1 { font-size: 20px; }\n"
    "h2 { font-size: 16px; margin-top: 0; }\n"
    "h2 span { color: var(--accent); margin-right: 0.5em; }\n"
    "th, td { padding: 0 20px 0 0; text-align: right; font-variant-numeric: tabular-nums; }\n"
    ".note { color: var(--faint); }\n"
    "section {\n"
    "  display: flex; flex-wrap: wrap; gap: 8px 24px; padding: 16px 0;\n"
    "  border-top: 1px solid var(--rule);\n"
    "}\n"
    "section > div { flex: 1 1 320px; overflow-wrap: anywhere; }\n"
    "section p { margin: 0.4em 0; }\n"
    "svg { width: 480px; max-width: 100%; }\n"
    "svg text { font-size: 11px; fill: var(--faint); stroke: none; }\n"
    ".grid { stroke: var(--rule); }\n"
    ".cause { stroke: var(--accent); fill: var(--accent); stroke-width: 2; }\n"
    ".rest { stroke: var(--faint); fill: var(--faint); stroke-width: 1.2; }\n"
    "polyline { fill: none; }\n"
    ".projected { stroke-dasharray: 5 4; }\n"
    "</style>\n";

/* Writes and frees a text, between two pieces of markup. An empty text is left out with them. */
static void write_told(FILE *stream, const char *before, char *text, const char *after)
{
    fputs(*text ? before : "", stream);
    for (const char *at = text; *at; at++) {
        if (*at == '<' || *at == '>' || *at == '&')
            fprintf(stream, "&#%d;", *at);
        else
            fputc(*at, stream);
    }
    fputs(*text ? after : "", stream);
    lp_free(text);
}

static void write_sizes(FILE *stream, const LpGrowth *growth)
{
    const LpMeasures *measures = growth->measures;
    fputs("<table>\n<tr><th>n<th>Instructions<th>Estimated time\n", stream);
    for (unsigned i = 0; i < measures->sizes.count; i++)
        fprintf(stream, "<tr><td>%s<td>%s<td>%s\n", lp_size_text(measures->sizes.at[i]).text,
                lp_grouped((uint64_t)measures->total_instructions.at[i]).text,
                lp_rough_duration(measures->total_ns.at[i]).text);
    fprintf(stream, "<tr><td>%s<td>%s<td>%s<td class='note'>projected\n</table>\n",
            lp_size_text(growth->at).text, lp_rough_count(growth->projected_instructions).text,
            lp_rough_duration(growth->projected_ns).text);
}

static void write_cause(FILE *stream, const LpGrowth *growth, const LpGrowthCause *cause)
{
    fprintf(stream, "<section>\n<div>\n<h2><span>%s%s</span> ",
            lp_shape_text(cause->fit.shape).text, cause->is_doubtful ? " or more" : "");
    write_told(stream, "", lp_tell_where(growth, cause), "");
    fputs("</h2>\n", stream);
    for (LpTellCause *const *tell = lp_sentences_of_cause; *tell; tell++)
        write_told(stream, "<p>", (*tell)(growth, cause), "</p>\n");
    fputs("</div>\n", stream);
    lp_write_plot(stream, growth, cause);
    fputs("</section>\n", stream);
}

void lp_write_growth_page(FILE *stream, const void *context)
{
    const LpGrowth *growth = context;
    fputs(head, stream);
    write_told(stream, "<h1>", lp_tell_outcome(growth), "</h1>\n");
    write_sizes(stream, growth);
    fputs("<p class='note'>The plots show estimated native time, on logarithmic axes. Points come "
          "from the runs, and dashed lines are projected.</p>\n",
          stream);
    write_told(stream, "<p class='note'>", lp_tell_what_is_missing(growth), "</p>\n");
    for (uint32_t i = 0; i < growth->count; i++)
        write_cause(stream, growth, &growth->causes[i]);
    fputs("</html>\n", stream);
}
