/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one writer of the file format. It only reads the profile, and keeps nothing afterwards. */
#ifndef LP_EMIT_H
#define LP_EMIT_H

#include "common/base/sink.h"
#include "common/profile/profile.h"

/* Hands the sink large pieces. Returns false if the sink failed. */
bool lp_emit_profile(const LpProfile *profile, LpSink *sink, void *context);

#endif
