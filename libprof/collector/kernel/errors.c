/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/kernel/errors.h"

static const struct {
    const char *name, *message;
} errors[] = {
#include "collector/kernel/errors.inc"
};

const char *lp_error_name(uintptr_t error)
{
    return error < LP_LENGTH(errors) ? errors[error].name : NULL;
}

const char *lp_error_message(uintptr_t error)
{
    return lp_error_name(error) ? errors[error].message : "Unknown error";
}
