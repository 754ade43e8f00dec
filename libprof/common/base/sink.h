/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Where written bytes go: a file, a stream or the log. The sink does not keep the bytes. */
#ifndef LP_SINK_H
#define LP_SINK_H

#include "common/base/host.h"

/* A sink takes all the bytes, or returns false. A writer stops at the first false. */
typedef bool LpSink(void *context, const char *bytes, size_t size);

#endif
