/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/sarif.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/analysis/call_tree.h"
#include "command/tables/json_text.h"
#include "common/advice/wording.h"
#include "common/base/escape.h"
#include "common/profile/labels.h"

static void print_member(const char *before, const char *text, const char *after)
{
    fputs(before, stdout);
    lp_print_json_text(stdout, text);
    fputs(after, stdout);
}

/* In a SARIF message, braces make a placeholder and square brackets make a link. */
void lp_print_sarif_message(const char *name, const char *const *parts)
{
    LpWriter text = {0};
    for (; *parts; parts++) {
        for (const char *at = *parts; *at; at++) {
            if (strchr("[]\\", *at))
                lp_write_char(&text, '\\');
            else if (strchr("{}", *at))
                lp_write_char(&text, *at);
            lp_write_char(&text, *at);
        }
    }
    lp_write_char(&text, '\0');
    printf(",\"%s\":", name);
    print_member("{\"text\":", text.bytes, "}");
    lp_free(text.bytes);
}

/* Returns the part of the path that lies below the directory, or NULL if it is not below it. This
   frees the directory. */
static const char *path_below(const char *path, char *directory)
{
    bool is_below = directory && lp_starts_with(path, directory) && path[strlen(directory)] == '/';
    const char *rest = is_below ? path + strlen(directory) + 1 : NULL;
    free(directory);
    return rest;
}

/* A path may reach the working directory through the links in $PWD, or without them. */
static void print_uri(const char *escaped)
{
    char *path = lp_unescape(escaped);
    const char *rest =
        path_below(path, get_current_dir_name()) ?: path_below(path, getcwd(NULL, 0));
    if (!rest)
        rest = lp_starts_with(path, "./") ? path + strlen("./") : path;
    fputs(*rest == '/' ? "\"file://" : "\"", stdout);
    for (; *rest; rest++) {
        unsigned char byte = (unsigned char)*rest;
        if (byte < 0x80 && (isalnum(byte) || strchr("/-._~", byte)))
            putchar(byte);
        else
            printf("%%%02X", byte);
    }
    putchar('"');
    lp_free(path);
}

/* Without an end column, a region reaches to the end of its line. */
void lp_print_sarif_location(const LpProfile *profile, uint32_t function, LpPlace place)
{
    fputs("{\"physicalLocation\":{\"artifactLocation\":{\"uri\":", stdout);
    print_uri(lp_profile_text(profile, place.file));
    printf("},\"region\":{\"startLine\":%u,\"startColumn\":1,\"endLine\":%u}}", place.line,
           place.line);
    if (function != LP_NONE)
        print_member(",\"logicalLocations\":[{\"kind\":\"function\",\"fullyQualifiedName\":",
                     lp_function_name(profile, function), "}]");
    putchar('}');
}

/* Scores how well a function would serve as the location of a finding about the whole program. main
   scores highest. */
static unsigned fitness(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    if (function->kind != LP_PROGRAM || function->key.object == LP_UNKNOWN)
        return 0;
    if (function->line && !lp_is_system_function(profile, index))
        return lp_equal(lp_function_name(profile, index), "main") ? 4 : 3;
    return lp_is_listed(lp_profile_text(profile, function->key.object), "/lib* /usr/lib* ") ? 1 : 2;
}

/* The function's first line or, without debug information, the start of its object's file. */
static LpPlace place_of_function(const LpProfile *profile, uint32_t index)
{
    const LpFunction *function = lp_profile_function(profile, index);
    return function->line ? (LpPlace){function->key.file, function->line}
                          : (LpPlace){function->key.object, 1};
}

/* GitHub refuses a whole SARIF log if one result has no file. So a finding without a line is placed
   at the nearest caller that has one, and a finding about start-up is placed at main. */
static LpPlace place_of_result(const LpProfile *profile, const LpAdvice *advice)
{
    LpOwnLine line = advice->line;
    do {
        if (line.function != LP_NONE && line.place.line)
            return line.place;
    } while (lp_step_to_caller(profile, &line));

    uint32_t best = advice->line.function != LP_NONE ? advice->line.function : 0;
    for (uint32_t i = 0; i < profile->functions.count; i++)
        best = fitness(profile, i) > fitness(profile, best) ? i : best;
    return place_of_function(profile, best);
}

static void print_stack(const LpProfile *profile, LpOwnLine line)
{
    bool has_frames = false;
    do {
        if (line.function == LP_NONE || !line.place.line)
            continue;
        fputs(has_frames ? "},{\"location\":" : ",\"stacks\":[{\"frames\":[{\"location\":", stdout);
        lp_print_sarif_location(profile, line.function, line.place);
        has_frames = true;
    } while (lp_step_to_caller(profile, &line));
    fputs(has_frames ? "}]}]" : "", stdout);
}

static void print_message(const LpProfile *profile, const LpAdviceList *list,
                          const LpAdvice *advice)
{
    char *evidence = lp_evidence_text(profile, advice);
    LpNumber share = lp_saving_share(list, advice);
    const char *whole =
        advice->kind->saves_elapsed_time ? " of the elapsed time. " : " of the run. ";
    lp_print_sarif_message("message", (const char *[]){evidence, " About ", share.text, whole,
                                                       lp_remedy(profile, advice), NULL});
    lp_free(evidence);
}

static void print_other_lines(const LpProfile *profile, const LpAdvice *advice)
{
    size_t count = 0;
    for (; count < LP_NAMED_OTHER_LINES && advice->other_lines[count].line; count++) {
        fputs(count ? "," : ",\"relatedLocations\":[", stdout);
        lp_print_sarif_location(profile, LP_NONE, advice->other_lines[count]);
    }
    fputs(count ? "]" : "", stdout);
}

static void print_result(const LpProfile *profile, const LpAdviceList *list, const LpAdvice *advice)
{
    print_member("\n{\"ruleId\":", advice->kind_name, "");
    printf(",\"level\":\"%s\"", lp_is_notable(list, advice) ? "warning" : "note");
    print_message(profile, list, advice);
    fputs(",\"locations\":[", stdout);
    lp_print_sarif_location(profile, advice->line.function, place_of_result(profile, advice));
    putchar(']');
    print_other_lines(profile, advice);
    print_stack(profile, advice->line);
    if (advice->hold == LP_HELD_AS_SILENCED)
        fputs(",\"suppressions\":[{\"kind\":\"external\"}]", stdout);
    printf(",\"properties\":{\"calls\":%s,\"saving_percent\":%s", lp_decimal(advice->calls).text,
           lp_percentage(advice->saving_ns, list->total_ns).text);
    if (advice->kind->saves_elapsed_time)
        printf(",\"elapsed_saving_percent\":%s",
               lp_percentage(advice->elapsed_saving_ns, list->elapsed_ns).text);
    fputs("}}", stdout);
}

void lp_print_sarif(const LpProfile *profile, const LpAdviceList *list, uint32_t count)
{
    fputs(LP_SARIF_BEFORE_RULES, stdout);
    for (size_t i = 0; lp_finding_kinds[i]; i++) {
        const LpFindingKind *kind = lp_finding_kinds[i];
        print_member(i ? ",\n{\"id\":" : "\n{\"id\":", kind->name, "");
        lp_print_sarif_message("shortDescription", (const char *[]){kind->title, NULL});
        lp_print_sarif_message("fullDescription",
                               (const char *[]){kind->title, ". ", kind->remedy, NULL});
        lp_print_sarif_message("help", (const char *[]){kind->remedy, NULL});
        putchar('}');
    }
    fputs(LP_SARIF_BEFORE_RESULTS, stdout);
    for (uint32_t i = 0; i < count; i++) {
        fputs(i ? "," : "", stdout);
        print_result(profile, list, &list->items[i]);
    }
    puts(LP_SARIF_END);
}
