/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's public interface for tools. */
#ifndef LP_VALGRIND_API_H
#define LP_VALGRIND_API_H

#include <pub_tool_basics.h>
#include <pub_tool_vki.h>
#include <pub_tool_xarray.h>

#include <pub_tool_aspacemgr.h>
#include <pub_tool_clientstate.h>
#include <pub_tool_clreq.h>
#include <pub_tool_debuginfo.h>
#include <pub_tool_gdbserver.h>
#include <pub_tool_guest.h>
#include <pub_tool_libcassert.h>
#include <pub_tool_libcbase.h>
#include <pub_tool_libcfile.h>
#include <pub_tool_libcprint.h>
#include <pub_tool_libcproc.h>
#include <pub_tool_libcsignal.h>
#include <pub_tool_machine.h>
#include <pub_tool_mallocfree.h>
#include <pub_tool_options.h>
#include <pub_tool_seqmatch.h>
#include <pub_tool_stacktrace.h>
#include <pub_tool_threadstate.h>
#include <pub_tool_tooliface.h>
#include <pub_tool_vkiscnums.h>

#include "common/base/host.h"

/* For a hook that configure has found: the core's calls of VG_(name) go to LP_WRAP(name), and
   LP_REAL(name) is the core's own function. */
#define LP_WRAP(name) __wrap_vgPlain_##name
#define LP_REAL(name) __real_vgPlain_##name

#endif
