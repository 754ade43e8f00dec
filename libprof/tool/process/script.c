/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/script.h"

#include "tool/os/files.h"
#include "tool/os/guest_state.h"
#include "tool/support/warnings.h"

void lp_warn_if_script(Addr sp)
{
    /* An interpreter gets the script's path before the script's own arguments. */
    UWord added = lp_guest_word(sp) - (UWord)VG_(sizeXA)(VG_(args_for_client)) - 1;
    if (!added)
        return;
    char *interpreter = lp_guest_string(lp_guest_word(sp + sizeof(Addr)), VKI_PATH_MAX);
    char *path = lp_guest_string(lp_guest_word(sp + (added + 1) * sizeof(Addr)), VKI_PATH_MAX);
    char *start = lp_read_start(path, 1024);
    const char *name = VG_(args_the_exename);
    if (lp_contains(start, "temporary wrapper script") && lp_contains(start, "libtool"))
        lp_warn(lp_string("%s is a libtool wrapper script, so this is the profile of a shell. "
                          "Use: libtool --mode=execute valgrind --tool=libprof %s",
                          name, name));
    else
        lp_warn(lp_string("%s is a script, so this is the profile of its interpreter, %s.", name,
                          interpreter));
    lp_free(start);
    lp_free(path);
    lp_free(interpreter);
}
