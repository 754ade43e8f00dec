/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/input/source_text.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "command/input/moved_lines.h"
#include "command/input/paths.h"
#include "command/input/source_dates.h"
#include "common/base/escape.h"
#include "debuginfo/paths.h"

enum { TAB_WIDTH = 8, PIECE_SIZE = 1 << 16 };

/* Returns NULL, or the cause of failure. */
static const char *read_whole(const char *path, LpWriter *contents)
{
    const char *cause = NULL;
    int descriptor = lp_open_regular(path, &cause);
    if (descriptor < 0)
        return cause;
    char piece[PIECE_SIZE];
    contents->size = 0;
    for (ssize_t size; !cause && (size = read(descriptor, piece, sizeof piece)) != 0;) {
        if (size < 0)
            cause = strerror(errno);
        else if (contents->size + (size_t)size > LP_LARGEST_SOURCE)
            cause = "it is past the limit of 64 MiB";
        else
            lp_write_bytes(contents, piece, (size_t)size);
    }
    close(descriptor);
    return cause;
}

/* Looks for the file under `directory`, with ever shorter tails of its path. Returns the first
   match, or else the path as the profile has it. */
static char *locate(const char *escaped, const char *directory)
{
    char *path = lp_unescape(escaped);
    for (const char *tail = path; directory && tail; tail = strchr(tail + 1, '/')) {
        LpWriter candidate = {0};
        lp_write(&candidate, directory);
        lp_write_char(&candidate, '/');
        lp_write_bytes(&candidate, tail, strlen(tail) + 1);
        if (access(candidate.bytes, F_OK) == 0) {
            lp_free(path);
            return candidate.bytes;
        }
        lp_free(candidate.bytes);
        if (!*tail)
            break;
    }
    return path;
}

static void expand_tabs(LpWriter *out, const char *at, const char *end)
{
    for (size_t column = 0; at < end; at++) {
        if (*at == '\t') {
            do
                lp_write_char(out, ' ');
            while (++column % TAB_WIDTH);
        } else if (*at != '\f') {
            lp_write_char(out, *at);
            column += (*at & 0xc0) != 0x80;
        }
    }
}

/* Escaping would turn leading and trailing blanks into \x20, so only the text between them is
 * escaped. */
static void write_line(LpWriter *out, LpTexts *pool, const char *start, const char *end)
{
    LpWriter line = {0};
    expand_tabs(&line, start, end);
    size_t indent = 0;
    while (line.size && line.bytes[line.size - 1] == ' ')
        line.size--;
    for (; indent < line.size && line.bytes[indent] == ' '; indent++)
        lp_write_char(out, ' ');
    if (line.size)
        lp_write(out,
                 lp_text(pool, lp_intern_sanitized(pool, line.bytes + indent, line.size - indent)));
    lp_write_char(out, '\0');
    lp_free(line.bytes);
}

/* Compilers end a line at LF, at CR LF and at a lone CR. Line numbers agree only if this does the
   same. */
static void split_lines(LpSourceText *text, const char *at, size_t size)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const char *end = at + size;
    if (size >= strlen(byte_order_mark) && !memcmp(at, byte_order_mark, strlen(byte_order_mark)))
        at += strlen(byte_order_mark);

    LpWriter storage = {0};
    LpTexts pool;
    lp_texts_init(&pool);
    for (; at < end; text->count++) {
        const char *start = at;
        while (at < end && *at != '\n' && *at != '\r')
            at++;
        write_line(&storage, &pool, start, at);
        if (at < end)
            at += end - at > 1 && at[0] == '\r' && at[1] == '\n' ? 2 : 1;
    }
    lp_texts_free(&pool);

    const char *line = text->storage = storage.bytes;
    text->lines = lp_allocate(text->count, sizeof *text->lines);
    for (uint32_t i = 0; i < text->count; i++, line += strlen(line) + 1)
        text->lines[i] = line;
}

/* A stamp shows at most that the file is as it was during the run. It may have been edited before
   that, so its dates and its calls are checked too. */
static LpFileState state_of_text(const LpProfile *profile, LpText path, const char *found,
                                 const LpSourceText *text)
{
    /* The dates of a copy in another place say nothing of the original. */
    if (!lp_is_same_file(lp_profile_text(profile, path), found))
        return text->state;

    bool is_stamped = text->state == LP_FILE_SAME;
    LpSourceDating dating = lp_date_source(profile, path, found, is_stamped);
    if (dating.state == LP_FILE_SAME) {
        /* Without the profiled object, dates cannot show an edit between the build and the run. */
        if (!dating.has_profiled_object &&
            lp_lines_have_moved(profile, path, text->lines, text->count))
            return LP_FILE_ASTRAY;
        /* With line detail, a file lacks a stamp only if there was some doubt about it. */
        return is_stamped || profile->detail == LP_DETAIL_FUNCTION ? LP_FILE_SAME
                                                                   : LP_FILE_UNCHECKED;
    }
    /* A tree that lacks the object is most likely a fresh checkout, and its text is not withheld.
     */
    if (dating.has_object && lp_file_is_usable(dating.state) &&
        lp_lines_have_moved(profile, path, text->lines, text->count))
        return dating.state == LP_FILE_UNBUILT ? LP_FILE_OUTDATED : LP_FILE_CHANGED;
    return dating.state;
}

LpSourceText lp_read_source(const LpProfile *profile, LpText path, const char *directory)
{
    const char *name = lp_profile_text(profile, path);
    char *found = locate(name, directory);
    LpWriter contents = {0};
    const char *cause =
        path == LP_UNKNOWN ? "the code was compiled without -g" : read_whole(found, &contents);
    LpSourceText text = {
        .state = cause ? LP_FILE_MISSING
                       : lp_check_stamp(profile, path, (LpBytes){contents.bytes, contents.size},
                                        (LpBytes){0}),
    };
    if (lp_file_is_usable(text.state) && contents.size) {
        split_lines(&text, contents.bytes, contents.size);
        text.state = state_of_text(profile, path, found, &text);
    }
    if (!lp_file_is_usable(text.state))
        text.count = 0;
    if (text.state != LP_FILE_SAME)
        text.problem = lp_describe_file(path == LP_UNKNOWN ? "source" : name, text.state, cause);
    lp_free(contents.bytes);
    lp_free(found);
    return text;
}

void lp_stamp_unseen_source(LpProfile *profile, LpText path, const char *built)
{
    LP_EACH (const LpStamp, stamp, &profile->stamps)
        if (stamp->key.path == path)
            return;
    char *raw = lp_unescape(lp_profile_text(profile, path));
    LpWriter contents = {0};
    if (!lp_is_newer(raw, built) &&
        lp_date_source(profile, path, raw, false).state == LP_FILE_SAME &&
        !read_whole(raw, &contents)) {
        LpNumber hash = lp_stamp_of_contents((LpBytes){contents.bytes, contents.size});
        LpStamp stamp = {{path, lp_intern(&profile->texts, hash.text)}};
        lp_table_add(&profile->stamps, &stamp.key);
    }
    lp_free(contents.bytes);
    lp_free(raw);
}

void lp_source_text_free(LpSourceText *text)
{
    lp_free(text->problem);
    lp_free(text->lines);
    lp_free(text->storage);
    *text = (LpSourceText){0};
}
