/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Makes short labels for the commands of a job. For example, a compiler's command is long, but only
   the name of its source file matters. */
#ifndef LP_PROCESS_LABELS_H
#define LP_PROCESS_LABELS_H

#include "common/base/host.h"

/* A label is the program's base name, followed by its arguments if they are short. Long arguments
   are reduced to the few words that distinguish this run from the program's others, or else to
   their beginning. The caller frees each label, and the array. */
char **lp_label_commands(const char *const *commands, uint32_t count);

#endif
