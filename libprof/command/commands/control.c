/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "command/command.h"
#include "command/commands/remote/family.h"
#include "command/commands/remote/vgdb.h"
#include "command/options.h"

enum { DEFAULT_TIMEOUT_SECONDS = 30, LONGEST_LABEL = 200 };
enum { TEXT_SIZE = sizeof "dump " + LONGEST_LABEL };

static const char *const requests[] = {
    "dump",    "zero",   "collect on",         "collect off",
    "summary", "stacks", "instrumentation on", "instrumentation off",
    NULL};

/* Returns 0 for anything but a positive int. */
static int positive_number(const char *text)
{
    char *end;
    long number = strtol(text, &end, 10);
    return *end || number < 0 || number > INT_MAX ? 0 : (int)number;
}

static bool join_request(char text[TEXT_SIZE], int count, char **words)
{
    bool labelled = count == 2 && !strcmp(words[0], "dump");
    if (labelled && (strlen(words[1]) > LONGEST_LABEL || strpbrk(words[1], "\r\n"))) {
        lp_error("a label is one line of at most %d bytes", LONGEST_LABEL);
        return false;
    }
    snprintf(text, TEXT_SIZE, "%s%s%s", words[0], count > 1 ? " " : "", count > 1 ? words[1] : "");
    for (size_t i = 0; count <= 2 && requests[i]; i++)
        if (labelled || !strcmp(text, requests[i]))
            return true;
    lp_error("expected one of: dump [LABEL], zero, collect on|off, instrumentation on|off, "
             "summary, stacks");
    return false;
}

/* This is checked first, because another Valgrind tool would act on some of the same requests, and
   vgdb reports success even for a request that the tool does not know. */
static bool runs_under_libprof(int pid)
{
    if (kill(pid, 0) != 0)
        lp_error("process %d: %s", pid, strerror(errno));
    else if (lp_what_runs(pid) == LP_RUNS_OTHER)
        lp_error("process %d is not running under libprof; start it with `libprof run`", pid);
    else
        return true;
    return false;
}

/* Adds the descendants that are not in `known` to both lists. */
static void find_newcomers(int pid, LpTable *known, LpList *newcomers)
{
    LpList family = lp_profiled_descendants(pid);
    for (uint32_t i = 0; i < family.count; i++) {
        if (lp_table_find(known, &family.items[i]) == LP_NONE)
            lp_list_add(newcomers, family.items[i]);
        lp_table_add(known, &family.items[i]);
    }
    lp_free(family.items);
}

/* A child that is forked just before its parent gets a request such as `collect off` inherits the
   old setting. So such a request is then sent to any new descendants too, for a few rounds. */
static LpDelivery deliver_to_family(LpRequest *request, bool alone)
{
    enum { ROUNDS_OF_A_SWITCH = 3 };
    typedef struct {
        uint32_t key;
    } Pid;
    bool is_switch = lp_starts_with(request->text, "collect") ||
                     lp_starts_with(request->text, "instrumentation");
    LpDelivery counts = {0};
    LpTable known = LP_TABLE_OF(Pid);
    LpList pids = {0};
    lp_list_add(&pids, (uint32_t)request->named_pid);
    for (int round = 0; round < (is_switch ? ROUNDS_OF_A_SWITCH : 1); round++) {
        if (!alone)
            find_newcomers(request->named_pid, &known, &pids);
        request->names_each_answer = pids.count > 1 && lp_equal(request->text, "stacks");
        lp_deliver(request, &pids, &counts);
        pids.count = 0;
    }
    lp_free(pids.items);
    lp_table_clear(&known);
    return counts;
}

static int control(LpArguments *arguments)
{
    char text[TEXT_SIZE];
    LpRequest request = {.text = text};
    uint32_t timeout_seconds = DEFAULT_TIMEOUT_SECONDS;
    bool alone = false;
    const LpOption options[] = {
        {"alone", .help = "leave the descendants out", .flag = &alone},
        {"timeout", "SECONDS", "give up after this long", .count = &timeout_seconds, .least = 1,
         .most = INT_MAX},
        {"vgdb-prefix", "PREFIX", "Valgrind's option of that name", .text = &request.prefix,
         .default_text = "found from the process"},
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    request.timeout_seconds = (int)timeout_seconds;
    if (arguments->operand_count < 2)
        return lp_error("control needs a process and a request: libprof control PID REQUEST");
    request.named_pid = positive_number(arguments->operands[0]);
    if (!request.named_pid)
        return lp_error("'%s' is not a process id", arguments->operands[0]);
    if (!join_request(text, arguments->operand_count - 1, arguments->operands + 1) ||
        !runs_under_libprof(request.named_pid))
        return LP_EXIT_ERROR;

    LpDelivery counts = deliver_to_family(&request, alone);
    uint32_t all = counts.reached + counts.missed;
    if (all > 1 && counts.missed)
        lp_note("reached %u of %u processes", counts.reached, all);
    else if (all > 1)
        lp_note("reached %u processes", all);
    return counts.missed ? LP_EXIT_ERROR : LP_EXIT_OK;
}

const LpCommand lp_command_control = {
    .name = "control",
    .purpose = "dump, zero or inspect a running profile",
    .help =
        "Usage: libprof control [OPTION]... PID REQUEST\n"
        "Send a request, through vgdb, to a process that runs under libprof, and to all its\n"
        "descendants that do.\n"
        "\n"
        "  dump [LABEL]            write the counts so far as libprof.out.PID.N, and zero them\n"
        "  zero                    forget the counts so far\n"
        "  collect on|off          start or stop counting\n"
        "  instrumentation on|off  as CALLGRIND_START_INSTRUMENTATION and _STOP_\n"
        "  summary                 print the summary so far\n"
        "  stacks                  print every thread's current stack\n",
    .operands = LP_TAKES_REQUEST,
    .requests = requests,
    .run = control,
};
