/* SPDX-License-Identifier: CC-PDDC */
/* Named regions for programs that run under libprof.

   This header alone is in the public domain (CC0-1.0), so that any program may include it.
   It needs Valgrind's headers and no library. Outside libprof each macro costs a few instructions
   and does nothing; with NVALGRIND defined, none at all. */
#ifndef LIBPROF_H
#define LIBPROF_H

#include <valgrind/valgrind.h>

/* Compiled programs hold these numbers, so they never change. */
enum {
    VG_USERREQ__LIBPROF_REGION_BEGIN = VG_USERREQ_TOOL_BASE('L', 'P'),
    VG_USERREQ__LIBPROF_REGION_END
};

/* Begins a region, which the profile shows as a function of this name, called from here. Regions
   nest. One ends at LIBPROF_REGION_END(), or else when the function that began it is left. */
#define LIBPROF_REGION_BEGIN(name)                                                                 \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__LIBPROF_REGION_BEGIN, (name), 0, 0, 0, 0)

/* Ends the latest region that the calling function began. */
#define LIBPROF_REGION_END()                                                                       \
    VALGRIND_DO_CLIENT_REQUEST_STMT(VG_USERREQ__LIBPROF_REGION_END, 0, 0, 0, 0, 0)

#endif
