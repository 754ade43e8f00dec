/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/command_line.h"

#include "collector/engine/export.h"
#include "collector/engine/observer.h"
#include "common/profile/secrets/secrets.h"
#include "common/profile/secrets/wipes.h"
#include "tool/os/guest_state.h"
#include "tool/support/strings.h"

static LpSecrets secrets;
static LpMarkedText command;
static Addr programs_copy; /* the address of the arguments' bytes on the program's stack */
static bool is_script;

/* The arguments that Valgrind does not have at present: the real ones while it has the masked ones,
   and the other way round. */
static char **other_words;

/* The stack holds the arguments' strings one after another. The pointers to them lie just below the
   pointers to the environment. The word before the pointer to the program's name is the number of
   arguments, unless the program is a script: then it points to the interpreter. */
static void find_programs_copy(Word argument_count)
{
    HChar **name = VG_(client_envp) - 2 - argument_count;
    programs_copy = (Addr)*name;
    is_script = (Word)name[-1] != argument_count + 1;
}

/* Valgrind has built the program's stack and its /proc/self/cmdline by now, so the program sees
   nothing of this exchange. */
static void exchange_arguments(void)
{
    HChar *other_name = other_words[0];
    other_words[0] = (char *)VG_(args_the_exename);
    VG_(args_the_exename) = other_name;
    for (Word i = 0; i < VG_(sizeXA)(VG_(args_for_client)); i++) {
        HChar **argument = VG_(indexXA)(VG_(args_for_client), i), *other = other_words[i + 1];
        other_words[i + 1] = *argument;
        *argument = other;
    }
}

void lp_command_line_start(void)
{
    if (!VG_(args_the_exename))
        return; /* Valgrind has been asked for its help. */
    Word count = VG_(sizeXA)(VG_(args_for_client));
    char **words = lp_allocate((size_t)count + 2, sizeof *words);
    words[0] = (char *)VG_(args_the_exename);
    for (Word i = 0; i < count; i++)
        words[i + 1] = *(HChar **)VG_(indexXA)(VG_(args_for_client), i);
    lp_secrets_init(&secrets, VG_(client_envp));
    command = lp_marked_command(&secrets, words);
    lp_free(words);
    lp_learn_secrets(&secrets, &command);
    other_words = lp_masked_words(&command, (size_t)count + 1);
    exchange_arguments();
    find_programs_copy(count);
}

static void mask_profile(LpExport *export)
{
    lp_mask_profile(export->profile, &secrets);
}

void lp_observe_secrets(void)
{
    static const LpObserver observer = {.export = mask_profile};
    lp_add_observer(&observer);
    exchange_arguments();
    lp_free_words(other_words);
}

LpText lp_command_line(void)
{
    if (lp_guest_can_read(programs_copy, command.size + 1)) {
        lp_mark_wiped_arguments(&command, lp_guest_pointer(programs_copy), is_script);
        lp_learn_secrets(&secrets, &command);
    }
    char *line = lp_apply_marks(&command);
    LpText text = lp_string("%s", line);
    lp_free(line);
    return text;
}
