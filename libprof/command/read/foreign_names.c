/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/read/foreign_names.h"

#include <string.h>

/* Finds the apostrophe at which callgrind's suffix starts. An apostrophe within angle brackets may
   instead be a Rust lifetime, as in f<&'a str>. */
static char *end_of_function_name(char *name)
{
    int depth = 0;
    for (char *at = name; *at; at++) {
        if (lp_starts_with(at, "operator"))
            at += strlen("operator") - 1 + strspn(at + strlen("operator"), "<>=");
        else if (lp_starts_with(at, "->"))
            at++;
        else if (*at == '<' || *at == '>')
            depth += *at == '<' ? 1 : -1;
        else if (*at == '\'' && at > name && at[1] && at[1] != '\'' &&
                 !(depth > 0 && strchr("<& ", at[-1])))
            return at;
    }
    return NULL;
}

bool lp_strip_context(LpParser *parser)
{
    char *context = end_of_function_name(parser->at);
    if (!context)
        return false;
    const char *after_level = context + 1 + strspn(context + 1, "0123456789");
    parser->end = context;
    *parser->end = '\0';
    return !*after_level || *after_level == '\'';
}

LpText lp_program_of(LpProfile *profile, LpText command)
{
    const char *start = lp_profile_text(profile, command);
    const char *end = start + strcspn(start, " "), *name = end;
    while (name > start && name[-1] != '/')
        name--;
    return lp_intern_bytes(&profile->texts, name, (size_t)(end - name));
}
