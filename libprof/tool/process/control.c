/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/control.h"

#include "collector/engine/flow.h"
#include "collector/engine/stacks.h"
#include "tool/code/places.h"
#include "tool/code/routines.h"
#include "tool/code/sites.h"
#include "tool/code/spots.h"
#include "tool/os/guest_state.h"
#include "tool/output/parts.h"
#include "tool/support/core_options.h"
#include "tool/support/strings.h"
#include "tool/threads/scheduling.h"

#include <callgrind.h>

/* These repeat the request codes of libprof.h. That header cannot be included here, since it
   includes Valgrind's header by the path that programs use. */
enum { REGION_BEGIN = VG_USERREQ_TOOL_BASE('L', 'P'), REGION_END };

enum { LONGEST_NAME = 1024, MOST_FRAMES_SHOWN = 200 };

static void set_instrumentation(bool on)
{
    lp_threads_settle();
    lp_set_stopped(!on);
}

/* A request from outside is for the whole job, so it holds for the programs to come too. */
static void order_instrumentation(bool on)
{
    set_instrumentation(on);
    lp_pass_option(lp_format("--instr-atstart=%s", on ? "yes" : "no"));
}

static void order_collection(bool on)
{
    lp_threads_set_collection(on);
    lp_pass_option(lp_format("--collect-atstart=%s", on ? "yes" : "no"));
    if (on)
        order_instrumentation(true);
}

static bool to_gdb(void *context, const char *line, size_t size)
{
    (void)context;
    for (size_t i = 0; i < size; i++)
        VG_(gdb_printf)("%c", line[i]);
    return true;
}

static void print_frame(const LpRoutine *routine, const LpSite *site)
{
    VG_(gdb_printf)("  %s", lp_string_of(routine->name));
    if (site && site->place.line)
        VG_(gdb_printf)(" (%s:%u)", lp_basename(lp_string_of(site->place.file)), site->place.line);
    VG_(gdb_printf)("\n");
}

static void print_stack(const LpThreadState *thread)
{
    const LpStack *stack = thread->engine.stack;
    const LpSite *site = NULL; /* the site of the call that the frame is making */
    const LpFrame *frame = stack->top;
    VG_(gdb_printf)("Thread %u (tid %u)\n", thread->number, thread->kernel_id);
    for (int shown = 0; frame > stack->frames && shown < MOST_FRAMES_SHOWN; frame--, shown++) {
        if (frame->flags & LP_FRAME_SIGNAL) {
            VG_(gdb_printf)("  (signal)\n");
        } else {
            print_frame(frame->node->routine, site);
            site = frame->node->site;
        }
    }
    if (frame > stack->frames)
        VG_(gdb_printf)("  and %ld more\n", (long)(frame - stack->frames));
}

static void print_help(void)
{
    static const char help[] = "libprof monitor commands:\n"
                               "  dump [LABEL]\n"
                               "        write the counts so far to the next file, and zero them\n"
                               "  zero\n"
                               "        forget the counts so far\n"
                               "  collect on|off\n"
                               "        start or stop counting, in all threads\n"
                               "  instrumentation on|off\n"
                               "        as CALLGRIND_START_INSTRUMENTATION and _STOP_\n"
                               "  summary\n"
                               "        print the summary of the counts so far\n"
                               "  stacks\n"
                               "        print each thread's stack\n";
    VG_(gdb_printf)("%s", help);
}

static void dump_for_gdb(const char *label)
{
    char *path = lp_dump(label);
    if (path)
        VG_(gdb_printf)("Profile written to %s\n", lp_string_of(lp_string("%s", path)));
    else
        VG_(gdb_printf)("The profile could not be written; Valgrind's log says why.\n");
    lp_free(path);
}

static void switch_by_word(const char *word, void (*set)(bool on))
{
    Int choice = VG_(keyword_id)("off on", word, kwd_report_all);
    if (choice >= 0)
        set(choice == 1);
}

static bool obey(char *command)
{
    enum { AMBIGUOUS = -2, UNKNOWN, HELP, DUMP, ZERO, COLLECT, INSTRUMENTATION, SUMMARY, STACKS };
    HChar *position, *word = VG_(strtok_r)(command, " ", &position);
    switch (VG_(keyword_id)("help dump zero collect instrumentation summary stacks", word,
                            kwd_report_duplicated_matches)) {
    case HELP:
        print_help();
        return true;
    case DUMP:
        dump_for_gdb(VG_(strtok_r)(NULL, "", &position));
        return true;
    case ZERO:
        lp_zero();
        return true;
    case COLLECT:
        switch_by_word(VG_(strtok_r)(NULL, " ", &position), order_collection);
        return true;
    case INSTRUMENTATION:
        switch_by_word(VG_(strtok_r)(NULL, " ", &position), order_instrumentation);
        return true;
    case SUMMARY:
        lp_summarize_so_far(to_gdb);
        return true;
    case STACKS:
        lp_threads_settle();
        lp_locate_tree();
        for (const LpThreadState *thread = lp_first_thread(); thread; thread = thread->next)
            print_stack(thread);
        return true;
    case AMBIGUOUS:
        return true;
    default:
        return false;
    }
}

static void begin_region(ThreadId tid, Addr name_address)
{
    Addr request = VG_(get_IP)(tid) - VG_CLREQ_SZB;
    LpObject *object = lp_object_at(request);
    if (lp_group_at(object, request) != LP_GROUP_PROGRAM)
        return;
    LpSite *site = lp_site_at(object, LP_GROUP_PROGRAM, request);
    char *name = lp_guest_string(name_address, LONGEST_NAME);
    lp_flow_begin_region(site, lp_region_routine(*name ? name : "(region)", site));
    lp_free(name);
}

static void dump_for_program(Addr label_address)
{
    char *label = lp_guest_string(label_address, LONGEST_NAME);
    lp_free(lp_dump(label));
    lp_free(label);
}

static bool serve_program(ThreadId tid, const UWord *request)
{
    switch (request[0]) {
    case VG_USERREQ__DUMP_STATS:
        lp_free(lp_dump(NULL));
        return true;
    case VG_USERREQ__DUMP_STATS_AT:
        dump_for_program(request[1]);
        return true;
    case VG_USERREQ__ZERO_STATS:
        lp_zero();
        return true;
    case VG_USERREQ__TOGGLE_COLLECT:
        lp_set_collection(lp_running.thread, !lp_is_collecting(lp_running.thread));
        return true;
    case VG_USERREQ__START_INSTRUMENTATION:
    case VG_USERREQ__STOP_INSTRUMENTATION:
        set_instrumentation(request[0] == VG_USERREQ__START_INSTRUMENTATION);
        return true;
    case REGION_BEGIN:
        begin_region(tid, request[1]);
        return true;
    case REGION_END:
        lp_flow_end_region();
        return true;
    default:
        return false;
    }
}

static Bool serve(ThreadId tid, UWord *request, UWord *result)
{
    if (request[0] == VG_USERREQ__GDB_MONITOR_COMMAND) {
        char *command = lp_format("%s", (const char *)lp_guest_pointer(request[1]));
        *result = obey(command);
        lp_free(command);
        return (Bool)*result;
    }
    lp_thread_enter(tid);
    *result = 0;
    return serve_program(tid, request);
}

void lp_control_register(void)
{
    VG_(needs_client_requests)(serve);
}
