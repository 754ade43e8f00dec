/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/tables/json_text.h"

#include <json.h>
#include <string.h>

#include "hosted/host.h"

static size_t least_json_size(const char *text)
{
    size_t size = strlen("\"\"");
    for (; *text; text++)
        size += *text == '"' || *text == '\\' ? 2 : 1;
    return size;
}

/* Returns the text as a quoted JSON string, which lasts until the caller releases `*owner`. */
static const char *spell(const char *text, json_object **owner)
{
    size_t size = 0;
    *owner = json_object_new_string(text);
    const char *json =
        *owner ? json_object_to_json_string_length(*owner, JSON_C_TO_STRING_NOSLASHESCAPE, &size)
               : NULL;
    /* json-c silently leaves out each piece of a string that it has no memory for. */
    if (!json || size < least_json_size(text))
        lp_out_of_memory();
    return json;
}

void lp_print_json_text(FILE *stream, const char *text)
{
    json_object *owner;
    fputs(spell(text, &owner), stream);
    json_object_put(owner);
}

/* Inside a <script>, only a < can end the element or open a comment. */
void lp_print_script_text(FILE *stream, const char *text)
{
    json_object *owner;
    const char *json = spell(text, &owner);
    for (const char *bracket; (bracket = strchr(json, '<')); json = bracket + 1) {
        fwrite(json, 1, (size_t)(bracket - json), stream);
        fputs("\\u003c", stream);
    }
    fputs(json, stream);
    json_object_put(owner);
}
