/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/support/strings.h"

#include "common/base/escape.h"
#include "common/base/format.h"

LpTexts lp_strings;

static void add_character(HChar character, void *writer)
{
    lp_write_char(writer, character);
}

static char *format_list(const char *format, va_list arguments)
{
    LpWriter text = {0};
    VG_(vcbprintf)(add_character, &text, format, arguments);
    lp_write_char(&text, '\0');
    return text.bytes;
}

char *lp_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = format_list(format, arguments);
    va_end(arguments);
    return text;
}

LpText lp_string(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *raw = format_list(format, arguments);
    va_end(arguments);
    LpText text = lp_intern_escaped(&lp_strings, raw);
    lp_free(raw);
    return text;
}
