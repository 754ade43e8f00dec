/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The marked lines pay for the library calls. The wrappers' names say nothing of what they do. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#define APART __attribute__((noipa))

static char text[64];

APART static void say(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
}

APART static void *take(size_t size)
{
    void *block = malloc(size);
    if (!block)
        abort();
    return block;
}

APART static void *take_words(size_t count)
{
    return take(count * sizeof(long));
}

APART static void give_back(void *block)
{
    free(block);
}

APART static void say_point(int x, int y)
{
    say("%d,%d", x, y); /* PAYS vsnprintf */
}

APART static long parse(void)
{
    return strtol(text, NULL, 10); /* PAYS strtol */
}

int main(void)
{
    for (int i = 0; i < 5000; i++) {
        say_point(i, -i);
        say("%d", i);                  /* PAYS vsnprintf */
        void *bytes = take(2000);      /* PAYS malloc */
        void *words = take_words(300); /* PAYS malloc */
        give_back(bytes);              /* PAYS free */
        give_back(words);              /* PAYS free */
        parse();
    }
}
