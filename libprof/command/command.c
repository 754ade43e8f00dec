/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/command.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/escape.h"

__attribute__((format(printf, 1, 0))) static void print_message(const char *format,
                                                                va_list arguments)
{
    char *message = lp_vprinted(format, arguments);

    /* The message is sanitized, because a file name in it may hold control codes. */
    LpTexts texts;
    lp_texts_init(&texts);
    fprintf(stderr, "libprof: %s\n",
            lp_text(&texts, lp_intern_sanitized(&texts, message, strlen(message))));
    lp_texts_free(&texts);
    free(message);
}

int lp_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    return LP_EXIT_ERROR;
}

void lp_note(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

int lp_flush_output(int status)
{
    if (fflush(stdout) != 0 || ferror(stdout))
        return lp_error("cannot write to standard output: %s", strerror(errno));
    return status;
}
