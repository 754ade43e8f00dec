/* What has to be worked out for callgrind's own files, which do not say it. */
#include <ctype.h>
#include <string.h>

#include "cli/parser.h"
#include "core/libraries.h"

/* Cuts the '2 from a name like sort'2, and says whether there was one. */
bool lp_strip_recursion_level(LpParser *parser)
{
    char *digits = parser->end;
    while (digits > parser->at && isdigit((unsigned char)digits[-1]))
        digits--;
    if (digits == parser->end || digits - parser->at < 2 || digits[-1] != '\'')
        return false;
    parser->end = digits - 1;
    *parser->end = '\0';
    return true;
}

LpKind lp_kind_of_object(const char *path)
{
    return lp_system_kind_of(path, NULL);
}

LpText lp_program_of(LpProfile *profile, LpText command)
{
    const char *start = lp_profile_text(profile, command);
    const char *end = start + strcspn(start, " "), *name = end;
    while (name > start && name[-1] != '/')
        name--;
    return lp_intern_bytes(&profile->texts, name, (size_t)(end - name));
}
