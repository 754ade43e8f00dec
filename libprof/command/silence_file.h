/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the file that silences findings (see common/advice/silences.h), for the reports. */
#ifndef LP_COMMAND_SILENCE_FILE_H
#define LP_COMMAND_SILENCE_FILE_H

#include "common/base/host.h"

/* Looks for it from the working directory upwards. If it is faulty, this says why and returns
   false. */
bool lp_load_silences(void);

#endif
