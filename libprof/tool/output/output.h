/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes a profile: usually through the keeper, and otherwise directly to the file. */
#ifndef LP_TOOL_OUTPUT_H
#define LP_TOOL_OUTPUT_H

#include "common/profile/profile.h"
#include "tool/support/valgrind_api.h"

Bool lp_output_take_option(const HChar *option);
void lp_output_print_usage(void);

/* Starts the keeper. If the output's name is bad or cannot be written, it prints why and ends the
   process. */
void lp_output_start(void);

/* Returns the path that was written, which the caller frees; or NULL. If that is not the path that
   the user asked for, it prints the reason. */
char *lp_output_write(const LpProfile *profile, uint32_t part, bool is_at_exit);

/* Whether a write has failed for a cause that lies outside the program, such as a full disk. */
bool lp_output_has_failed(void);

/* Removes a part that this process wrote. */
void lp_output_withdraw(uint32_t part);

/* A pipe or a device takes no checkpoints, since nothing that was written to it can be replaced. */
bool lp_output_takes_checkpoints(void);

/* Leaves an unfinished profile to stand for this part until the part is written. */
void lp_output_checkpoint(const LpProfile *profile, uint32_t part);

/* Whether this descriptor of the program's leads to the directory that the profiles go to. */
bool lp_is_output_directory(Int fd);

/* Keeps checkpoints off the disk for as long as their processes live. `part` is this process's. */
void lp_output_hide_checkpoints(uint32_t part);

/* Whether this process writes its own file, with no keeper, and so needs the right to open that
   file. */
bool lp_output_needs_path(void);

/* Keeps the output file open, for a process that writes directly and is about to give up its
   rights. The profile is written first, as a checkpoint. */
void lp_output_hold(const LpProfile *profile, uint32_t part);

void lp_output_become_child(void);

/* Makes the tool in an executed program write where this one does. The descriptors for that stay
   open only if the program will be traced. */
void lp_output_pass_on(bool is_traced);

#endif
