/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Names the profiles, and writes each whole or not at all. */
#ifndef LP_TOOL_OUTPUT_H
#define LP_TOOL_OUTPUT_H

#include "profile/profile.h"
#include "tool/support/valgrind_api.h"

/* Ends the process, having said why, if the name is bad or cannot be written. */
void lp_output_start(void);

/* The caller frees it. */
char *lp_output_path(Int pid, bool is_forked, uint32_t part);

/* Returns the path that it wrote, for the caller to free. On failure it says why and returns NULL.
 */
char *lp_output_write(const LpProfile *profile, uint32_t part);

/* Whether the profiles go to a pipe or a device, where none can replace an earlier one. */
bool lp_output_is_stream(void);

/* Removes a part that this process wrote. */
void lp_output_withdraw(const char *path);

/* Keeps a part that has been written open, out of the program's reach, so that it can be written
   again after the right to do so is gone. */
void lp_output_hold(uint32_t part);
void lp_output_release(void);

/* Tells an executed program's Valgrind to write beside us. */
void lp_output_pass_on(void);

#endif
