/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Memory for small records that live as long as the process. */
#ifndef LP_POOL_H
#define LP_POOL_H

#include "common/base/host.h"

/* Records of one pool lie side by side, with no header between them. */
typedef struct {
    char *next, *end;
} LpPool;

/* Returns zeroed memory. */
void *lp_pool_take_for(const char *tag, LpPool *pool, size_t size);
#define lp_pool_take(pool, size) lp_pool_take_for(__FILE__, pool, size)

#endif
