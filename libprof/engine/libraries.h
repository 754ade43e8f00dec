/* Recognises the parts of the C library by name. */
#ifndef LP_LIBRARIES_H
#define LP_LIBRARIES_H

#include "engine/routine.h"

/* LP_GROUP_LOADER, LP_GROUP_LIBC or LP_GROUP_PROGRAM. The soname may be NULL. */
LpGroup lp_system_group_of(const char *path, const char *soname);

#endif
