/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "profile/labels.h"

const char *lp_function_name(const LpProfile *profile, uint32_t function)
{
    return lp_profile_text(profile, lp_profile_function(profile, function)->key.name);
}

void lp_write_file_and_line(LpWriter *out, const LpProfile *profile, LpPlace place)
{
    lp_write(out, lp_basename(lp_profile_text(profile, place.file)));
    lp_write_char(out, ':');
    lp_write_decimal(out, place.line);
}

char *lp_place_text(const LpProfile *profile, uint32_t function, LpPlace place)
{
    LpText object = lp_profile_function(profile, function)->key.object;
    LpWriter text = {0};
    if (place.line && place.file != LP_UNKNOWN)
        lp_write_file_and_line(&text, profile, place);
    else if (object != LP_UNKNOWN)
        lp_write(&text, lp_basename(lp_profile_text(profile, object)));
    lp_write_char(&text, '\0');
    return text.bytes;
}
