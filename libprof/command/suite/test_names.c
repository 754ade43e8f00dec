/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/test_names.h"

#include <ctype.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/base/format.h"
#include "common/base/text.h"

void lp_write_name_of_program(LpWriter *out, const char *path)
{
    enum { CARGO_HASH_DIGITS = 16 };
    const char *name = lp_basename(path);
    if (!fnmatch("*.libs/lt-*", path, 0) && lp_starts_with(name, "lt-"))
        name += strlen("lt-"); /* libtool runs a relinked copy of prog as lt-prog. */
    const char *dash = strrchr(name, '-');
    bool has_hash = dash && dash > name && strlen(dash + 1) == CARGO_HASH_DIGITS &&
                    strspn(dash + 1, "0123456789abcdef") == CARGO_HASH_DIGITS;
    lp_write_bytes(out, name, has_hash ? (size_t)(dash - name) : strlen(name));
}

/* Whether the text is a path that leads out of the current directory. A pattern such as sed's /x/d
   looks like an absolute path, so the top directory must exist. */
static bool leads_out_of_here(const char *text)
{
    char top[PATH_MAX];
    if (*text != '/')
        return lp_starts_with(text, "../");
    snprintf(top, sizeof top, "/%.*s", (int)strcspn(text + 1, "/"), text + 1);
    return top[1] && access(top, F_OK) == 0;
}

/* Whether the path is the current directory, one above it, or the top of a git checkout. The names
   of such directories differ from user to user. */
static bool is_workplace(const char *path)
{
    char real[PATH_MAX], here[PATH_MAX], git[PATH_MAX + sizeof "/.git"];
    if (!realpath(path, real) || !getcwd(here, sizeof here))
        return false;
    snprintf(git, sizeof git, "%s/.git", real);
    return access(git, F_OK) == 0 || lp_equal(here, real) ||
           (lp_starts_with(here, real) && here[strlen(real)] == '/');
}

static void write_last_component(LpWriter *out, const char *path)
{
    const char *end = path + strlen(path);
    while (end > path && end[-1] == '/')
        end--;
    const char *start = end;
    while (start > path && start[-1] != '/')
        start--;
    lp_write_bytes(out, start, (size_t)(end - start));
}

/* Returns where a path would start within a word of the form PATH, -IPATH or --data=PATH. */
static const char *value_in(const char *word)
{
    const char *stop = word + strcspn(word, "=/");
    if (*stop == '=')
        return stop + 1;
    return word[0] == '-' && word[1] ? word + 2 : word;
}

void lp_write_name_of_argument(LpWriter *out, const char *word)
{
    const char *value = value_in(word);
    lp_write_bytes(out, word, (size_t)(value - word));
    if (!leads_out_of_here(value))
        lp_write(out, value);
    else if (is_workplace(value))
        lp_write(out, ".");
    else
        write_last_component(out, value);
}

bool lp_could_be_secret(const char *word)
{
    enum { SHORTEST_SECRET = 4 };
    const char *value = value_in(word);
    if (access(word, F_OK) == 0 || access(value, F_OK) == 0 || leads_out_of_here(value))
        return false;
    if (lp_starts_with(word, "--"))
        return strchr(word, '=') && strlen(value) >= SHORTEST_SECRET;
    return strlen(*word == '-' && word[1] ? word + 2 : word) >= SHORTEST_SECRET;
}

/* A profile records its command as one line, so every blank is taken to separate two words. */
char *lp_name_of_line(const char *command)
{
    LpWriter name = {0};
    char *copy = lp_copy_of_text(command), *rest = copy;
    lp_write_name_of_program(&name, strsep(&rest, " "));
    while (rest) {
        lp_write_char(&name, ' ');
        lp_write_name_of_argument(&name, strsep(&rest, " "));
    }
    lp_write_char(&name, '\0');
    lp_free(copy);
    return name.bytes;
}

/* As in a URL, a blank becomes +, and an unsafe byte becomes %XX. */
char *lp_folder_of_name(const char *name)
{
    enum { LONGEST = 200, FIRST_BEYOND_ASCII = 0x80 };
    LpWriter folder = {0};
    LpNumber code;
    const char *at = name;
    for (; *at && folder.size < LONGEST; at++) {
        unsigned char byte = (unsigned char)*at;
        bool is_plain = isalnum(byte) || byte >= FIRST_BEYOND_ASCII || strchr("_-=,@", byte) ||
                        (byte == '.' && at > name);
        snprintf(code.text, sizeof code.text, is_plain ? "%c" : "%%%02X", byte);
        lp_write(&folder, byte == ' ' ? "+" : code.text);
    }
    if (*at) {
        snprintf(code.text, sizeof code.text, "...%016" PRIx64,
                 lp_hash_bytes(LP_HASH_START, name, strlen(name)));
        lp_write(&folder, code.text);
    }
    lp_write_char(&folder, '\0');
    return folder.bytes;
}

char *lp_name_of_folder(const char *folder)
{
    LpWriter name = {0};
    for (const char *at = folder; *at; at++) {
        if (*at == '%' && isxdigit((unsigned char)at[1]) && isxdigit((unsigned char)at[2])) {
            lp_write_char(&name, (char)strtol((char[]){at[1], at[2], '\0'}, NULL, 16));
            at += 2;
        } else {
            lp_write_bytes(&name, *at == '+' ? " " : at, 1);
        }
    }
    lp_write_char(&name, '\0');
    return name.bytes;
}
