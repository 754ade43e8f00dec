/* SPDX-License-Identifier: GPL-2.0-or-later */
/* What /proc says of a running process and its descendants. */
#ifndef LP_FAMILY_H
#define LP_FAMILY_H

#include "common/base/list.h"

typedef struct {
    unsigned real, effective, saved, for_files;
} LpIds;

typedef struct {
    int pid, parent;
    LpIds user, group;
    unsigned seccomp_filters;
    bool is_alive;   /* The process exists, and is not a zombie. */
    bool bears_name; /* The process has the tool's name, as it does until the program renames it. */
    bool is_keeper;  /* The process is libprof-keeper, or the copy of the tool that started it. */
} LpLiveProcess;

LpLiveProcess lp_live_process(int pid);

/* A process may hide its executable, even from its own user. */
typedef enum { LP_RUNS_OTHER, LP_RUNS_LIBPROF, LP_RUNS_HIDDEN } LpProcessProgram;
LpProcessProgram lp_what_runs(int pid);

/* Returns the descendants that run under libprof, at any depth, with parents before their children.
   The caller frees the items. */
LpList lp_profiled_descendants(int pid);

#endif
