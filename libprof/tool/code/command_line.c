/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/command_line.h"

#include "base/format.h"
#include "tool/support/strings.h"

LpText lp_command_line(void)
{
    enum { LONGEST = 1 << 16 };
    LpWriter line = {0};
    lp_write(&line, VG_(args_the_exename));
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_client)) && line.size < LONGEST; i++) {
        lp_write_char(&line, ' ');
        lp_write(&line, *(HChar **)VG_(indexXA)(VG_(args_for_client), i));
    }
    line.size = line.size < LONGEST ? line.size : LONGEST;
    lp_write_char(&line, '\0');
    LpText text = lp_string("%s", line.bytes);
    lp_free(line.bytes);
    return text;
}
