/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/detail/growth/runs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "command/command.h"
#include "command/detail/growth/notation.h"
#include "command/input/load.h"
#include "common/profile/file_names.h"
#include "common/profile/records.h"
#include "debuginfo/paths.h"

#define ERRORS_NAME "errors"

enum { SHOWN_ERROR_BYTES = 2000 };

typedef struct {
    const LpSizes *sizes;
    unsigned index;
    char *directory; /* a temporary one, for the profiles and the command's errors */
    sigset_t awaited, usual_mask;
    int ending_signal; /* the signal that told this process to end, or 0 */
} Run;

/* Returns a copy of `text` with `replacement` in place of each `mark`. */
static char *replaced(const char *text, const char *mark, const char *replacement)
{
    LpWriter out = {0};
    for (const char *found; (found = strstr(text, mark)); text = found + strlen(mark)) {
        lp_write_bytes(&out, text, (size_t)(found - text));
        lp_write(&out, replacement);
    }
    lp_write_bytes(&out, text, strlen(text) + 1);
    return out.bytes;
}

static LpFiles files_in(const char *directory, const char *prefix)
{
    LpFiles files = {0};
    struct dirent **entries = NULL;
    int count = scandir(directory, &entries, NULL, versionsort);
    for (int i = 0; i < count; i++) {
        if (lp_starts_with(entries[i]->d_name, prefix)) {
            char *path = lp_path_in(directory, entries[i]->d_name);
            lp_files_add(&files, path);
            lp_free(path);
        }
        free(entries[i]);
    }
    free(entries);
    return files;
}

static char *make_directory(void)
{
    char *path = lp_path_in(lp_temporary_directory(), "libprof-growth-XXXXXX");
    if (mkdtemp(path))
        return path;
    lp_error("cannot make %s: %s", path, strerror(errno));
    lp_free(path);
    return NULL;
}

/* A child that outlives the command may add its profile while the directory is being emptied. */
static void remove_directory(char *directory)
{
    enum { MOST_TRIES = 100 };
    unsigned tries = 0;
    do {
        LpFiles files = files_in(directory, "");
        for (int i = 0; i < files.count; i++)
            unlink(files.paths[i]);
        lp_files_free(&files);
    } while (rmdir(directory) != 0 && errno == ENOTEMPTY && ++tries < MOST_TRIES);
    lp_free(directory);
}

/* Returns the arguments of `libprof run`, as a list that is followed by NULL. */
static LpFiles run_arguments(const Run *run, char *const *command)
{
    static const char *const first_words[] = {"libprof",           "run",          "--children",
                                              "--quiet",           "--vgdb=no",    "--findings=no",
                                              "--metric=estimate", "--detail=line"};
    LpFiles words = {0};
    for (size_t i = 0; i < LP_LENGTH(first_words); i++)
        lp_files_add(&words, first_words[i]);

    char *escaped = replaced(run->directory, "%", "%%");
    char *option = lp_printed("--libprof-out-file=%s/" LP_SCRATCH_PREFIX "%%p", escaped);
    lp_files_add(&words, option);
    lp_files_add(&words, "--");
    lp_free(option);
    lp_free(escaped);

    for (; *command; command++) {
        char *word =
            replaced(*command, LP_SIZE_MARK, lp_decimal((uint64_t)run->sizes->at[run->index]).text);
        lp_files_add(&words, word);
        lp_free(word);
    }
    words.paths = lp_reallocate(words.paths, (size_t)words.count + 1, sizeof(char *));
    words.paths[words.count] = NULL;
    return words;
}

/* Returns the process's id, or 0 after saying why it could not be started. */
static pid_t start(const Run *run, char *const *command)
{
    char *errors = lp_path_in(run->directory, ERRORS_NAME);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, errors, O_WRONLY | O_CREAT | O_APPEND,
                                     0600);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &run->usual_mask);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);

    LpFiles words = run_arguments(run, command);
    pid_t pid = 0;
    int error = posix_spawn(&pid, "/proc/self/exe", &actions, &attributes, words.paths, environ);
    if (error)
        lp_error("cannot start `libprof run`: %s", strerror(error));
    lp_files_free(&words);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    lp_free(errors);
    return error ? 0 : pid;
}

static void show_progress(const Run *run, unsigned seconds)
{
    if (!isatty(STDERR_FILENO))
        return;
    fprintf(stderr, "\rlibprof: running n = %s, size %u of %u",
            lp_size_text(run->sizes->at[run->index]).text, run->index + 1, run->sizes->count);
    if (seconds)
        fprintf(stderr, ", for %u s", seconds);
    fputs("\033[K", stderr);
}

/* Returns the status as waitpid gives it. A signal that would end this process goes to the command
   first, so that the directory can still be removed. */
static int await(Run *run, pid_t pid)
{
    int status = 0;
    for (unsigned seconds = 0; waitpid(pid, &status, WNOHANG) == 0;) {
        show_progress(run, seconds);
        int number = sigtimedwait(&run->awaited, NULL, &(struct timespec){.tv_sec = 1});
        if (number < 0) {
            seconds++;
        } else if (number != SIGCHLD) {
            kill(pid, run->ending_signal ? SIGKILL : number);
            run->ending_signal = number;
        }
    }
    if (isatty(STDERR_FILENO))
        fputs("\r\033[K", stderr);
    return status;
}

static void show_last_errors(const Run *run)
{
    char *path = lp_path_in(run->directory, ERRORS_NAME), bytes[SHOWN_ERROR_BYTES];
    FILE *file = fopen(path, "r");
    lp_free(path);
    if (!file)
        return;
    if (fseek(file, -SHOWN_ERROR_BYTES, SEEK_END) != 0)
        rewind(file);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fwrite(bytes, 1, size, stderr);
    if (size && bytes[size - 1] != '\n')
        fputc('\n', stderr);
    fclose(file);
}

static bool has_succeeded(const Run *run, int status)
{
    if (WIFEXITED(status) && !WEXITSTATUS(status))
        return true;
    LpNumber size = lp_size_text(run->sizes->at[run->index]);
    show_last_errors(run);
    if (WIFEXITED(status))
        lp_error("the command failed at size %s, with status %d", size.text, WEXITSTATUS(status));
    else
        lp_error("the command failed at size %s: %s", size.text, strsignal(WTERMSIG(status)));
    return false;
}

static void mention_unfinished_children(const LpProfile *profile, const Run *run)
{
    LpNumber size = lp_size_text(run->sizes->at[run->index]);
    LP_EACH (const LpProcess, process, &profile->processes) {
        const char *ending = lp_profile_text(profile, process->ending);
        const char *program = lp_profile_text(profile, process->program);
        if (lp_equal(ending, LP_UNFINISHED_ENDING))
            lp_note(
                "at size %s, %s was killed or outlived the command, so some of its cost is missing",
                size.text, program);
        else if (lp_equal(ending, "signal"))
            lp_note("at size %s, a signal ended %s, so some of its work may be missing", size.text,
                    program);
    }
}

static bool load_profiles(LpProfile *profile, const Run *run)
{
    LpFiles files = files_in(run->directory, LP_SCRATCH_PREFIX);
    if (!files.count) {
        show_last_errors(run);
        lp_error("the run at size %s left no profile",
                 lp_size_text(run->sizes->at[run->index]).text);
    }
    bool is_loaded = files.count && lp_load(profile, files.count, files.paths);
    if (is_loaded)
        mention_unfinished_children(profile, run);
    lp_files_free(&files);
    return is_loaded;
}

static void block_signals(Run *run)
{
    static const int endings[] = {SIGINT, SIGQUIT, SIGTERM, SIGHUP};
    signal(SIGCHLD, SIG_DFL); /* If it were ignored, the command's status would be lost. */
    sigemptyset(&run->awaited);
    sigaddset(&run->awaited, SIGCHLD);
    for (size_t i = 0; i < LP_LENGTH(endings); i++) {
        struct sigaction action;
        if (sigaction(endings[i], NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            sigaddset(&run->awaited, endings[i]);
    }
    sigprocmask(SIG_BLOCK, &run->awaited, &run->usual_mask);
}

bool lp_profile_size(LpProfile *profile, char *const *command, const LpSizes *sizes, unsigned index)
{
    Run run = {sizes, index, .directory = make_directory()};
    if (!run.directory)
        return false;
    block_signals(&run);
    pid_t pid = start(&run, command);
    int status = pid ? await(&run, pid) : 0;
    bool is_loaded =
        pid && !run.ending_signal && has_succeeded(&run, status) && load_profiles(profile, &run);
    remove_directory(run.directory);
    if (run.ending_signal)
        raise(run.ending_signal);
    sigprocmask(SIG_SETMASK, &run.usual_mask, NULL);
    return is_loaded;
}
