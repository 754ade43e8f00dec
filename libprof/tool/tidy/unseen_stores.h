/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Removes the stores to the guest's state whose values nothing can see. */
#ifndef LP_UNSEEN_STORES_H
#define LP_UNSEEN_STORES_H

#include "tool/support/valgrind_api.h"

void lp_remove_unseen_stores(IRSB *block);

#endif
