/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/file_names.h"

#include "common/base/format.h"
#include "common/base/text.h"

bool lp_pattern_has_id(const char *pattern)
{
    return lp_contains(pattern, (const char[]){LP_PATTERN_ID, '\0'});
}

static void write_expanded(LpWriter *out, const char *pattern, const char *id, const char *percent)
{
    for (const char *at = pattern; *at; at++) {
        if (*at == LP_PATTERN_ID)
            lp_write(out, id);
        else if (*at == '%')
            lp_write(out, percent);
        else
            lp_write_char(out, *at);
    }
}

static void write_suffix(LpWriter *out, uint32_t number)
{
    lp_write_char(out, '.');
    lp_write_decimal(out, number);
}

char *lp_path_of_part(const char *pattern, LpFileName name)
{
    LpWriter path = {0};
    write_expanded(&path, pattern, lp_decimal(name.process).text, "%");
    if (name.is_forked && !lp_pattern_has_id(pattern))
        write_suffix(&path, name.process);
    if (name.part)
        write_suffix(&path, name.part);
    lp_write_char(&path, '\0');
    return path.bytes;
}

char *lp_pattern_as_option(const char *pattern)
{
    LpWriter option = {0};
    write_expanded(&option, pattern, "%p", "%%");
    lp_write_char(&option, '\0');
    return option.bytes;
}
