/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind hides SVE and other extensions of arm64 too, but libprof does not recognise their
   code. */
#include "common/cpu/cpu.h"

LpCpuFeatures lp_cpu_hidden_features(void)
{
    return 0;
}

const char *lp_cpu_feature_name(unsigned feature)
{
    (void)feature;
    return NULL;
}

size_t lp_cpu_find_feature(unsigned feature, const uint8_t *code, size_t size)
{
    (void)feature, (void)code;
    return size;
}
