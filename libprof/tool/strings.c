#include "tool/strings.h"

#include "core/escape.h"
#include "core/format.h"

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

LpPlace lp_place_of(Addr address)
{
    /* Neighbouring instructions nearly always share a file. */
    static struct {
        UInt epoch;
        const HChar *name, *directory;
        LpText path;
    } last;

    DiEpoch epoch = VG_(current_DiEpoch)();
    const HChar *name, *directory;
    UInt line;
    if (!VG_(get_filename_linenum)(epoch, address, &name, &directory, &line))
        return (LpPlace){0};
    if (epoch.n != last.epoch || name != last.name || directory != last.directory) {
        last.epoch = epoch.n;
        last.name = name;
        last.directory = directory;
        last.path = *directory && *name != '/' ? lp_string("%s/%s", directory, name)
                                               : lp_string("%s", name);
    }
    return (LpPlace){last.path, line};
}
