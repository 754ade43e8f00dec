/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Short names for the commands of a job. A compiler's command is long, and one word of it matters.
 */
#ifndef LP_PROCESS_LABELS_H
#define LP_PROCESS_LABELS_H

#include "common/base/host.h"

/* A label is the program's base name with its arguments if they are short, and else with the few
   that tell it from other runs of that program, or with their start. The caller frees each label,
   and the list. */
char **lp_label_commands(const char *const *commands, uint32_t count);

#endif
