/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/suite/withheld_words.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "command/suite/test_names.h"
#include "common/base/escape.h"
#include "common/profile/secrets/secrets.h"

/* The file is hidden, so that a glob of the folder gives only profiles. */
#define OUTLINE_FILE "/.name"
#define WORD "word "
#define RECORDED "recorded "

static char **masked_words(char *const *words)
{
    size_t count = 0;
    while (words[count])
        count++;
    LpSecrets secrets;
    lp_secrets_init(&secrets, environ);
    LpMarkedText command = lp_marked_command(&secrets, words);
    lp_learn_secrets(&secrets, &command);
    char **masked = lp_masked_words(&command, count);
    lp_marked_command_free(&command);
    lp_secrets_free(&secrets);
    return masked;
}

static void add_public_word(LpWriter *name, LpWriter *outline, const char *word, bool is_program)
{
    LpWriter shown = {0};
    (is_program ? lp_write_name_of_program : lp_write_name_of_argument)(&shown, word);
    lp_write_char(&shown, '\0');
    lp_write(name, is_program ? "" : " ");
    lp_write(name, shown.bytes);

    LpTexts texts;
    lp_texts_init(&texts);
    lp_write(outline, WORD);
    lp_write(outline, *shown.bytes ? lp_text(&texts, lp_intern_escaped(&texts, shown.bytes)) : "");
    lp_write_char(outline, '\n');
    lp_texts_free(&texts);
    lp_free(shown.bytes);
}

static size_t count_words(const char *text)
{
    size_t count = 1;
    for (; *text; text++)
        count += *text == ' ';
    return count;
}

LpWithheldName lp_withhold_words(char *const *words)
{
    LpWriter name = {0}, outline = {0};
    char **masked = masked_words(words);
    bool withholds = false;
    for (size_t i = 0, number = 0; masked[i]; i++) {
        size_t next = number + count_words(masked[i]);
        if (i && lp_could_be_secret(masked[i])) {
            withholds = true;
            for (; number < next; number++) {
                lp_write(&outline, RECORDED);
                lp_write_decimal(&outline, number);
                lp_write_char(&outline, '\n');
            }
        } else {
            add_public_word(&name, &outline, masked[i], !i);
        }
        number = next;
    }
    lp_free_words(masked);
    lp_write_char(&name, '\0');
    lp_write_char(&outline, '\0');
    if (!withholds)
        lp_free(outline.bytes);
    return (LpWithheldName){name.bytes, withholds ? outline.bytes : NULL};
}

static FILE *open_outline(const char *folder, const char *mode)
{
    char path[PATH_MAX + sizeof OUTLINE_FILE];
    snprintf(path, sizeof path, "%s" OUTLINE_FILE, folder);
    return fopen(path, mode);
}

bool lp_save_outline(const char *folder, const char *outline)
{
    FILE *file = open_outline(folder, "w");
    if (!file)
        return false;
    bool is_written = fputs(outline, file) != EOF;
    return fclose(file) == 0 && is_written;
}

/* A run that was killed at once, or never started, has recorded no arguments. */
static void write_recorded_word(LpWriter *name, const char *command, unsigned long number)
{
    for (; command && number; number--) {
        command = strchr(command, ' ');
        command = command ? command + 1 : NULL;
    }
    if (command)
        lp_write_bytes(name, command, strcspn(command, " "));
    else
        lp_write(name, "?");
}

static char *fill_in(FILE *outline, const char *command)
{
    LpWriter name = {0};
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, outline) > 0;) {
        line[strcspn(line, "\n")] = '\0';
        lp_write(&name, name.size ? " " : "");
        if (lp_starts_with(line, RECORDED)) {
            write_recorded_word(&name, command, strtoul(line + strlen(RECORDED), NULL, 10));
        } else if (lp_starts_with(line, WORD)) {
            char *word = lp_unescape(line + strlen(WORD));
            lp_write(&name, word);
            lp_free(word);
        }
    }
    free(line);
    lp_write_char(&name, '\0');
    return name.bytes;
}

char *lp_whole_name(const char *folder, const char *command)
{
    FILE *outline = open_outline(folder, "r");
    if (!outline) /* Some archivers leave hidden files out. */
        return command ? lp_name_of_line(command) : lp_name_of_folder(lp_basename(folder));
    char *name = fill_in(outline, command);
    fclose(outline);
    return name;
}
