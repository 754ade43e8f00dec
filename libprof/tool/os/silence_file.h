/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the file that silences findings (see common/advice/silences.h), for the summary at exit. */
#ifndef LP_TOOL_SILENCE_FILE_H
#define LP_TOOL_SILENCE_FILE_H

#include "tool/support/valgrind_api.h"

/* Call it before the program runs. A faulty file ends a job's first program, and no other. */
void lp_load_silence_file(void);

/* The first program passes the file's path on, since later ones may start in other directories. */
Bool lp_silences_take_option(const HChar *option);
void lp_silences_print_usage(void);

#endif
