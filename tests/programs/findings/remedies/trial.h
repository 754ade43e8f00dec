/* What the C and C++ programs in this folder share. test_remedies.py describes them. */
#include <callgrind.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define REPEAT(count) for (long i = 0; i < (count); i++)

static unsigned long output_hash;

/* Adds to the output of the running trial. */
static void emit(unsigned long value)
{
    output_hash = 31 * output_hash + value + 1;
}

static void emit_text(const char *text)
{
    for (; text && *text; text++)
        emit(*text);
}

static void emit_file(const char *path)
{
    FILE *file = fopen(path, "r");
    static unsigned long words[8192];
    for (size_t size; (size = fread(words, 1, sizeof words, file)) > 0; memset(words, 0, size)) {
        emit(size);
        for (size_t word = 0; word * sizeof *words < size; word++)
            emit(words[word]);
    }
    fclose(file);
}

/* The file "output" is part of a trial's output, but checking it is no part of the cost. */
static void try_remedy(void (*trial)(bool is_mended), const char *remedy)
{
    static int report = -1;
    if (report < 0)
        report = dup(STDOUT_FILENO);
    for (int is_mended = 0; is_mended < 2; is_mended++) {
        fclose(fopen("output", "w"));
        output_hash = 0;
        CALLGRIND_ZERO_STATS;
        trial(is_mended);
        CALLGRIND_DUMP_STATS;
        emit_file("output");
        dprintf(report, "%lu\t%s\n", output_hash, remedy);
    }
}
