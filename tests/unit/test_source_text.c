/* Reads source files, which it makes in the current directory. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "command/detail/source_lines.h"
#include "command/input/source_text.h"
#include "property.h"

static LpProfile profile;

static void save(const char *path, const char *contents)
{
    FILE *stream = fopen(path, "w");
    REQUIRE(stream && fputs(contents, stream) >= 0 && fclose(stream) == 0);
}

static void stamp(const char *path, const char *contents)
{
    char hash[32];
    sprintf(hash, "fnv:%016" PRIx64, lp_hash_bytes(LP_HASH_START, contents, strlen(contents)));
    LpStamp wanted = {{lp_intern(&profile.texts, path), lp_intern(&profile.texts, hash)}};
    lp_table_add(&profile.stamps, &wanted.key);
}

/* `expected` has a | after each line. */
static void require_read(const char *path, const char *directory, LpFileState state,
                         const char *expected)
{
    LpSourceText text = lp_read_source(&profile, lp_intern(&profile.texts, path), directory);
    REQUIRE(text.state == state && !text.problem == (state == LP_FILE_SAME));
    for (uint32_t i = 0; i < text.count; i++) {
        size_t size = strlen(text.lines[i]);
        REQUIRE(!strncmp(expected, text.lines[i], size) && expected[size] == '|');
        expected += size + 1;
    }
    REQUIRE(!*expected && !lp_source_line_text(&text, 0) &&
            !lp_source_line_text(&text, text.count + 1));
    lp_source_text_free(&text);
}

static void require_lines(const char *contents, const char *expected)
{
    save("lines.c", contents);
    require_read("lines.c", NULL, LP_FILE_UNCHECKED, expected);
}

static void lines_are_numbered_as_compilers_do(void)
{
    require_lines("", "");
    require_lines("a\n\nb", "a||b|");
    require_lines("a\r\n\r\nb\r\n", "a||b|");
    require_lines("a\r\rb\r", "a||b|");
    require_lines("\xef\xbb\xbf"
                  "a\n\f\n",
                  "a||");
    require_lines("\ta\tb \t\n\xc3\xa9\tc", "        a       b|\xc3\xa9       c|");
    require_lines("\033[2J caf\xe9 \"\\x41\"", "\\x1b[2J caf\\xe9 \"\\x41\"|");
}

static void only_the_version_that_ran_is_shown(void)
{
    stamp("a.c", "one\n");
    require_read("a.c", NULL, LP_FILE_MISSING, "");
    save("a.c", "one\n");
    require_read("a.c", NULL, LP_FILE_SAME, "one|");
    save("a.c", "two\n");
    require_read("a.c", NULL, LP_FILE_CHANGED, "");
    stamp("a.c", "two\n");
    require_read("a.c", NULL, LP_FILE_MIXED, "");
    unlink("a.c");
}

static void a_moved_file_is_found_by_its_longest_tail(void)
{
    stamp("/gone/lib/b.c", "right\n");
    mkdir("lib", 0777);
    save("lib/b.c", "right\n");
    save("b.c", "wrong\n");
    require_read("/gone/lib/b.c", ".", LP_FILE_SAME, "right|");
}

static void only_regular_files_of_bounded_size_are_read(void)
{
    mkfifo("pipe.c", 0600);
    require_read("pipe.c", NULL, LP_FILE_MISSING, "");
    require_read(".", NULL, LP_FILE_MISSING, "");
    save("large.c", "");
    REQUIRE(truncate("large.c", LP_LARGEST_SOURCE + 1) == 0);
    require_read("large.c", NULL, LP_FILE_MISSING, "");
    unlink("large.c");
}

int main(void)
{
    lp_profile_init(&profile);
    lines_are_numbered_as_compilers_do();
    only_the_version_that_ran_is_shown();
    a_moved_file_is_found_by_its_longest_tail();
    only_regular_files_of_bounded_size_are_read();
    lp_profile_free(&profile);
    return 0;
}
