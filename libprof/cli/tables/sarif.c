/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "cli/tables/sarif.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/escape.h"
#include "cli/analysis/call_tree.h"
#include "cli/tables/json_text.h"
#include "profile/findings/wording.h"
#include "profile/labels.h"

static void print_member(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    lp_print_json_text(stdout, text);
    fputs(after, stdout);
}

static void print_uri(const char *escaped)
{
    char *path = lp_unescape(escaped), *root = get_current_dir_name();
    const char *rest = path;
    if (root && lp_starts_with(path, root) && path[strlen(root)] == '/')
        rest += strlen(root) + 1;
    fputs(*rest == '/' ? "\"file://" : "\"", stdout);
    for (; *rest; rest++) {
        unsigned char byte = (unsigned char)*rest;
        if (byte < 0x80 && (isalnum(byte) || strchr("/-._~", byte)))
            putchar(byte);
        else
            printf("%%%02X", byte);
    }
    putchar('"');
    free(root);
    lp_free(path);
}

static void print_location(const LpProfile *profile, LpOwnLine line)
{
    print_member("{\"logicalLocations\":[{\"kind\":\"function\",\"fullyQualifiedName\":",
                 lp_function_name(profile, line.function), "}]");
    if (line.place.line) {
        fputs(",\"physicalLocation\":{\"artifactLocation\":{\"uri\":", stdout);
        print_uri(lp_profile_text(profile, line.place.file));
        printf("},\"region\":{\"startLine\":%u}}", line.place.line);
    }
    putchar('}');
}

static void print_path(const LpProfile *profile, LpOwnLine line)
{
    fputs(",\"locations\":[", stdout);
    print_location(profile, line);
    fputs("],\"stacks\":[{\"frames\":[{\"location\":", stdout);
    print_location(profile, line);
    while (lp_step_to_caller(profile, &line)) {
        fputs("},{\"location\":", stdout);
        print_location(profile, line);
    }
    fputs("}]}]", stdout);
}

/* In SARIF, square brackets make a link, and a path may hold them. */
static void print_message(const LpProfile *profile, const LpAdviceList *list,
                          const LpAdvice *advice)
{
    char *evidence = lp_evidence_text(profile, advice);
    LpWriter text = {0};
    for (const char *at = evidence; *at; at++) {
        lp_write(&text, strchr("[]\\", *at) ? "\\" : "");
        lp_write_char(&text, *at);
    }
    lp_write(&text, " About ");
    lp_write(&text, lp_saving_share(list, advice).text);
    lp_write(&text, " of the run. ");
    lp_write(&text, lp_remedy(profile, advice));
    lp_write_char(&text, '\0');
    print_member(",\"message\":{\"text\":", text.bytes, "}");
    lp_free(text.bytes);
    lp_free(evidence);
}

static void print_result(const LpProfile *profile, const LpAdviceList *list, const LpAdvice *advice)
{
    print_member("\n{\"ruleId\":", advice->kind_name, "");
    printf(",\"level\":\"%s\"", lp_is_notable(list, advice) ? "warning" : "note");
    print_message(profile, list, advice);
    if (advice->line.function != LP_NONE)
        print_path(profile, advice->line);
    printf(",\"properties\":{\"calls\":%s,\"saving_percent\":%s}}", lp_decimal(advice->calls).text,
           lp_percentage(advice->saving_ns, list->total_ns).text);
}

void lp_print_sarif(const LpProfile *profile, const LpAdviceList *list, uint32_t count)
{
    fputs("{\"version\":\"2.1.0\",\"$schema\":\"https://json.schemastore.org/sarif-2.1.0.json\",\n"
          "\"runs\":[{\"tool\":{\"driver\":{\"name\":\"libprof\",\"version\":\"" LP_VERSION
          "\",\"rules\":[",
          stdout);
    for (size_t i = 0; lp_finding_kinds[i]; i++) {
        const LpFindingKind *kind = lp_finding_kinds[i];
        print_member(i ? ",\n{\"id\":" : "\n{\"id\":", kind->name, "");
        print_member(",\"shortDescription\":{\"text\":", kind->title, "}");
        print_member(",\"help\":{\"text\":", kind->remedy, "}}");
    }
    fputs("]}},\n\"results\":[", stdout);
    for (uint32_t i = 0; i < count; i++) {
        fputs(i ? "," : "", stdout);
        print_result(profile, list, &list->items[i]);
    }
    puts("]}]}");
}
