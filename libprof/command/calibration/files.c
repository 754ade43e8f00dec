/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/calibration/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "collector/estimate/pages.h"
#include "command/command.h"

/* The trials use many files, as real programs do, so that the kernel's records of them are seldom
   in the CPU's cache. */
enum { FILES = 3000, NEW_FILES = 100, FILE_SIZE = 8 << 10, LARGE_SIZE = 16 << 20 };

static char *folder_path;
static int folder;
static char names[FILES][sizeof "file-1234.txt"], bytes[32 << 10];

static void remove_folder(void)
{
    for (size_t i = 0; i < FILES; i++)
        unlinkat(folder, names[i], 0);
    rmdir(folder_path);
}

static int create(const char *name)
{
    return (int)lp_must(openat(folder, name, O_RDWR | O_CREAT | O_EXCL, 0600), "make a file");
}

static void write_bytes(int fd, size_t size)
{
    lp_must(write(fd, bytes, size), "write a temporary file");
}

static void make_folder(void)
{
    const char *parent = lp_temporary_directory();
    folder_path = lp_printed("%s/libprof-calibrate.XXXXXX", parent);
    if (!mkdtemp(folder_path))
        exit(lp_error("cannot make a folder in %s: %s; set TMPDIR", parent, strerror(errno)));
    folder = (int)lp_must(open(folder_path, O_RDONLY | O_DIRECTORY), "open a temporary folder");
    atexit(remove_folder);
    for (unsigned i = 0; i < FILES; i++) {
        snprintf(names[i], sizeof names[i], "file-%u.txt", i);
        int fd = create(names[i]);
        write_bytes(fd, FILE_SIZE);
        close(fd);
    }
}

/* Programs seldom meet files in the order in which they were made. */
static const char *scattered_name(size_t index)
{
    return names[index * 1999 % FILES];
}

static void open_and_read(const char *name, size_t size)
{
    int fd = (int)lp_must(openat(folder, name, O_RDONLY), "open a temporary file");
    if (size)
        lp_must(read(fd, bytes, size), "read a temporary file");
    close(fd);
}

/* Times rewriting a file with as many bytes as it was created with. If `empties` is set, the file
   is truncated first. */
static double time_rewriting(bool empties)
{
    enum { COUNT = 50 };
    static size_t next;
    return LP_TIME_OF(COUNT, {
        int fd =
            (int)lp_must(openat(folder, names[next++ % FILES], O_WRONLY), "open a temporary file");
        if (empties)
            lp_must(ftruncate(fd, 0), "empty a temporary file");
        write_bytes(fd, FILE_SIZE);
        close(fd);
    });
}

/* Each file gets a new name, since creating one name again and again would cost much less. */
static void make_and_remove_files(void)
{
    static unsigned next;
    char new_names[NEW_FILES][sizeof "new-4294967295"];
    for (size_t i = 0; i < NEW_FILES; i++) {
        snprintf(new_names[i], sizeof new_names[i], "new-%u", next++);
        close(create(new_names[i]));
    }
    for (size_t i = 0; i < NEW_FILES; i++)
        unlinkat(folder, new_names[i], 0);
}

static void time_names(LpTimings *timings)
{
    static const char steps[] = "./././././././././././././././././././././././././file-0.txt";
    enum { STEPS = 25 };
    double *ns = timings->of;
    struct stat status;
    ns[LP_PRICE_STATUS] = LP_TIME_OF(2000, fstat(folder, &status));
    ns[LP_PRICE_LOOKUP] = LP_TIME_OF(FILES, fstatat(folder, scattered_name(i), &status, 0));
    ns[LP_PRICE_PATH_STEP] = (LP_TIME_OF(1000, fstatat(folder, steps, &status, 0)) -
                              LP_TIME_OF(1000, fstatat(folder, names[0], &status, 0))) /
                             STEPS;
    ns[LP_PRICE_OPEN] =
        LP_TIME_OF(FILES, open_and_read(scattered_name(i), 0)) - ns[LP_PRICE_STATUS];
    ns[LP_PRICE_CREATE] = LP_TIME_OF(1, make_and_remove_files()) / (2 * NEW_FILES);
    ns[LP_PRICE_FLUSH] = time_rewriting(true) - time_rewriting(false) - ns[LP_PRICE_OPEN];
}

/* Returns the number of bytes of directory entries that were read. */
static long list_folder(void)
{
    long sum = 0, size;
    lseek(folder, 0, SEEK_SET);
    do
        sum += size =
            lp_must(syscall(SYS_getdents64, folder, bytes, sizeof bytes), "list a folder");
    while (size);
    return sum;
}

static void time_listing(LpTimings *timings)
{
    long size = 1;
    timings->of[LP_PRICE_DIRECTORY_BYTE] = LP_TIME_OF(1, size = list_folder());
    timings->of[LP_PRICE_DIRECTORY_BYTE] /= (double)size;
    lp_must(mkdirat(folder, "empty", 0700), "make a folder");
    int empty = openat(folder, "empty", O_RDONLY);
    timings->of[LP_PRICE_DIRECTORY] = LP_TIME_OF(300, {
        lseek(empty, 0, SEEK_SET);
        syscall(SYS_getdents64, empty, bytes, sizeof bytes);
    });
    close(empty);
    unlinkat(folder, "empty", AT_REMOVEDIR);
}

static void time_contents(LpTimings *timings)
{
    enum { WINDOW = LP_PAGES_PER_FILE_FAULT * LP_PAGE_SIZE };
    double *ns = timings->of;
    int fd = create("large");
    unlinkat(folder, "large", 0);
    ns[LP_PRICE_FILE_WRITE] = LP_TIME_OF(LP_PAGE_SIZE, write_bytes(fd, 1));
    ns[LP_PRICE_FILE_WRITE_BYTE] =
        (LP_TIME_OF(LARGE_SIZE / FILE_SIZE, write_bytes(fd, FILE_SIZE)) - ns[LP_PRICE_FILE_WRITE]) /
        FILE_SIZE;
    ns[LP_PRICE_FILE_READ] =
        LP_TIME_OF(2000, lp_must(pread(fd, bytes, 1, (off_t)i), "read a temporary file"));
    ns[LP_PRICE_FILE_READ_BYTE] =
        (LP_TIME_OF(FILES, open_and_read(scattered_name(i), FILE_SIZE)) - ns[LP_PRICE_OPEN] -
         ns[LP_PRICE_STATUS] - ns[LP_PRICE_FILE_READ]) /
        FILE_SIZE;
    volatile char *mapped = mmap(NULL, LARGE_SIZE, PROT_READ, MAP_PRIVATE, fd, 0);
    lp_must((long)mapped, "map a temporary file");
    ns[LP_PRICE_FILE_FAULT] = LP_TIME_OF(LARGE_SIZE / WINDOW, (void)mapped[i * WINDOW]);
    munmap((void *)mapped, LARGE_SIZE);
    close(fd);
}

void lp_time_files(LpTimings *timings)
{
    if (!folder_path)
        make_folder();
    time_names(timings);
    time_listing(timings);
    time_contents(timings);
}
