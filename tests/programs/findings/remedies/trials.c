/* Applies each remedy for C. */
#define _GNU_SOURCE
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <iconv.h>
#include <langinfo.h>
#include <locale.h>
#include <malloc.h>
#include <math.h>
#include <nss.h>
#include <poll.h>
#include <pthread.h>
#include <pwd.h>
#include <regex.h>
#include <setjmp.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/xattr.h>
#include <time.h>
#include <ucontext.h>
#include <wchar.h>

#include "trial.h"

static char words[4096][16], numbers[9 * 4096 + 1], text[8192];
static int data;
static ucontext_t consumer, producer;

/* stdio.h turns getchar into getc when it is optimised. */
int real_getchar(void) __asm__("getchar");

static char *word(long i)
{
    return words[i % 4096];
}

static int compare_words(const void *left, const void *right)
{
    return strcmp(left, right);
}

static long *filled(long *block, long value)
{
    *block = value;
    return block;
}

static void produce(int items_per_turn)
{
    for (long item = 1;; item++) {
        emit(item);
        if (item % items_per_turn == 0)
            swapcontext(&producer, &consumer);
    }
}

static void *do_nothing(void *unused)
{
    return unused;
}

static void prepare(void)
{
    __nss_configure_lookup("passwd", "files");
    unsetenv("TZ");
    REPEAT (4096) {
        sprintf(words[i], "%08ldx", i);
        memcpy(numbers + 9 * i, words[i], 9);
    }
    write(creat("numbers", 0600), numbers, strlen(numbers));
    data = creat("data", 0600);
    ftruncate(data, 1 << 20);
    mkdir("folder", 0700);
}

static void raised_thresholds(bool is_mended)
{
    if (is_mended) {
        mallopt(M_TRIM_THRESHOLD, 64 << 20);
        mallopt(M_MMAP_THRESHOLD, 16 << 20);
    }
    REPEAT (40) {
        char *blocks[8];
        for (int block = 0; block < 8; block++)
            blocks[block] = memset(malloc(200 << 10), 1, 4096);
        for (int block = 0; block < 8; block++) {
            emit(blocks[block][9]);
            free(blocks[block]);
        }
    }
}

static void kept_huge_buffer(bool is_mended)
{
    char *block = NULL;
    REPEAT (40) {
        if (!block)
            block = malloc(80 << 20);
        block[i] = i;
        emit(block[i]);
        if (!is_mended) {
            free(block);
            block = NULL;
        }
    }
    free(block);
}

static void waiting_poll(bool is_mended)
{
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    for (long polls = 0;; polls++) {
        /* The event comes when the program starts to wait, or else after so many polls. */
        if (polls == (is_mended ? 0 : 500))
            timerfd_settime(timer, 0, &(struct itimerspec){.it_value.tv_nsec = 1}, NULL);
        if (poll(&(struct pollfd){timer, POLLIN, 0}, 1, is_mended ? -1 : 0))
            break;
    }
    emit(read(timer, text, 8));
    close(timer);
}

static void calloc_alone(bool is_mended)
{
    size_t size = 20 << 20;
    char *table = is_mended ? calloc(1, size) : memset(malloc(size), 0, size);
    emit(++table[12345]);
}

static void remembered_failure(bool is_mended)
{
    bool has_failed = false;
    REPEAT (500) {
        if (!is_mended || !has_failed)
            has_failed = !isatty(data);
        emit(has_failed);
    }
}

static void closed_range(bool is_mended)
{
    enum { FIRST = 100 };
    dup2(data, FIRST + 50);
    if (is_mended)
        close_range(FIRST, FIRST + 499, 0);
    else
        REPEAT (500)
            close(FIRST + i);
    emit(fcntl(FIRST + 50, F_GETFD) < 0);
}

static void listed_folder(bool is_mended)
{
    mkdir("modules", 0700);
    mkdir("modules/m250", 0700);
    struct dirent **entries;
    int count = is_mended ? scandir("modules", &entries, NULL, NULL) : 0;
    REPEAT (500) {
        char path[32];
        sprintf(path, "modules/m%ld", i);
        bool is_there = !is_mended && access(path, F_OK) == 0;
        for (int entry = 0; entry < count && !is_there; entry++)
            is_there = !strcmp(entries[entry]->d_name, path + strlen("modules/"));
        emit(is_there);
    }
}

static void listed_attributes(bool is_mended)
{
    REPEAT (200) {
        const char *path = i % 2 ? "data" : "numbers";
        ssize_t size = is_mended ? listxattr(path, text, sizeof text) : 0;
        for (int name = 0; name < 3; name++) {
            const char *wanted = (const char *[]){"user.a", "user.b", "user.c"}[name];
            bool is_asked = !is_mended || memmem(text, size, wanted, sizeof "user.a");
            emit(is_asked && getxattr(path, wanted, NULL, 0) > 0);
        }
    }
}

static void stopped_at_the_end(bool is_mended)
{
    struct pollfd input = {open("/dev/null", O_RDONLY), POLLIN, 0};
    REPEAT (500) {
        if (input.fd >= 0 && poll(&input, 1, 0) && !read(input.fd, text, 1) && is_mended)
            input.fd = -1;
        emit(i);
    }
}

static void synced_batches(bool is_mended)
{
    int file = open("output", O_WRONLY);
    REPEAT (30) {
        write(file, word(i), 8);
        if (!is_mended || i % 10 == 9)
            fsync(file);
    }
    close(file);
}

static void sorted_list(bool is_mended)
{
    static char sorted[100][16];
    memcpy(sorted, words, sizeof sorted);
    if (is_mended)
        qsort(sorted, 100, sizeof *sorted, compare_words);
    REPEAT (12000) {
        const char *key = word(i * 37 % 100), *found = sorted[0];
        if (is_mended)
            found = bsearch(key, sorted, 100, sizeof *sorted, compare_words);
        else
            while (strcmp(key, found))
                found += sizeof *sorted;
        emit(found[7]);
    }
}

static void no_padding(bool is_mended)
{
    static char name[4096];
    REPEAT (2000) {
        if (is_mended)
            memcpy(name, word(i), strlen(word(i)) + 1);
        else
            strncpy(name, word(i), sizeof name);
        emit(name[7]);
    }
}

static void kept_answer(bool is_mended)
{
    int answer = 0;
    REPEAT (200) {
        if (!is_mended || !i)
            answer = access("data", R_OK);
        emit(answer);
    }
}

static void kept_variable(bool is_mended)
{
    const char *value = NULL;
    REPEAT (3000) {
        if (!is_mended || !i)
            value = getenv("ABSENT");
        emit(value != NULL);
    }
}

static void table_of_users(bool is_mended)
{
    char *names[3] = {NULL};
    REPEAT (60) {
        if (!is_mended || !names[i % 3]) {
            struct passwd *user = getpwuid(i % 3);
            names[i % 3] = strdup(user ? user->pw_name : "");
        }
        emit_text(names[i % 3]);
    }
}

static void kept_number(bool is_mended)
{
    int answer = 0;
    REPEAT (2000) {
        if (!is_mended || !i)
            answer = atoi("123456");
        emit(answer);
    }
}

static void table_of_powers(bool is_mended)
{
    double powers[6];
    REPEAT (is_mended ? 6 : 0)
        powers[i] = pow(10, -i);
    REPEAT (6000)
        emit(1e6 * (is_mended ? powers[i % 6] : pow(10, -(i % 6))));
}

static void locale_set_once(bool is_mended)
{
    REPEAT (300) {
        if (!is_mended || !i)
            setlocale(LC_NUMERIC, "C.UTF-8");
        emit_text(localeconv()->decimal_point);
    }
}

static void kept_locale(bool is_mended)
{
    locale_t locale = NULL;
    REPEAT (100) {
        if (!is_mended || !i)
            locale = newlocale(LC_NUMERIC_MASK, "C.UTF-8", NULL);
        emit_text(nl_langinfo_l(RADIXCHAR, locale));
        if (!is_mended || i == 99)
            freelocale(locale);
    }
}

static void kept_converter(bool is_mended)
{
    iconv_t converter = NULL;
    REPEAT (100) {
        if (!is_mended || !i)
            converter = iconv_open("UTF-8", "ASCII");
        emit(iconv(converter, &(char *){word(i)}, &(size_t){8}, &(char *){text}, &(size_t){8}));
        emit(text[7]);
        if (!is_mended || i == 99)
            iconv_close(converter);
    }
}

static void kept_pattern(bool is_mended)
{
    regex_t pattern;
    REPEAT (60) {
        if (!is_mended || !i)
            regcomp(&pattern, "[1-3]x", REG_NOSUB);
        emit(regexec(&pattern, word(i), 0, NULL, 0));
        if (!is_mended || i == 59)
            regfree(&pattern);
    }
}

static void kept_library(bool is_mended)
{
    void *library = NULL;
    REPEAT (200) {
        if (!is_mended || !i)
            library = dlopen("libm.so.6", RTLD_NOW);
        emit(library != NULL);
        if (!is_mended || i == 199)
            dlclose(library);
    }
}

static void file_read_once(bool is_mended)
{
    char line[32];
    REPEAT (60) {
        if (!is_mended || !i) {
            FILE *file = fopen("numbers", "r");
            fgets(line, sizeof line, file);
            fclose(file);
        }
        emit_text(line);
    }
}

static void directory_listed_once(bool is_mended)
{
    char name[256];
    REPEAT (60) {
        if (!is_mended || !i) {
            DIR *folder = opendir("folder");
            strcpy(name, readdir(folder)->d_name);
            closedir(folder);
        }
        emit_text(name);
    }
}

static void buffered_stream(bool is_mended)
{
    FILE *file = fopen("output", "w");
    setvbuf(file, NULL, is_mended ? _IOFBF : _IONBF, 0);
    REPEAT (300)
        fputs(word(i), file);
    fclose(file);
}

static void one_flush(bool is_mended)
{
    FILE *file = fopen("output", "w");
    REPEAT (300) {
        fputs(word(i), file);
        if (!is_mended)
            fflush(file);
    }
    fclose(file);
}

static void whole_records(bool is_mended)
{
    int file = open("output", O_WRONLY | O_APPEND);
    size_t size = 0;
    REPEAT (1000) {
        if (size + 9 > (is_mended ? 4096 : 9)) {
            write(file, text, size);
            size = 0;
        }
        memcpy(text + size, word(i), 9);
        size += 9;
    }
    write(file, text, size);
    close(file);
}

static void buffered_reads(bool is_mended)
{
    FILE *file = fopen("numbers", "r");
    REPEAT (500) {
        if (is_mended)
            fread(text, 1, 9, file);
        else
            read(fileno(file), text, 9);
        emit(text[7]);
    }
    fclose(file);
}

/* The positions stand for what another reader would get after each line. */
static void unused_input_given_back(bool is_mended)
{
    enum { LINE_SIZE = 72 };
    close(STDIN_FILENO);
    open("numbers", O_RDONLY);
    lseek(STDIN_FILENO, -20 * LINE_SIZE, SEEK_END);
    REPEAT (20) {
        if (is_mended)
            lseek(STDIN_FILENO, LINE_SIZE - read(STDIN_FILENO, text, 512), SEEK_CUR);
        else
            for (int byte = 0; byte < LINE_SIZE; byte++)
                read(STDIN_FILENO, text + byte, 1);
        emit(text[LINE_SIZE - 2]);
        emit(lseek(STDIN_FILENO, 0, SEEK_CUR));
    }
    emit(read(STDIN_FILENO, text, 1));
}

static void large_blocks(bool is_mended)
{
    static char room[64 << 10];
    FILE *file = fopen("data", "r");
    setvbuf(file, room, _IOFBF, is_mended ? sizeof room : 1024);
    while (fread(text, 1, 500, file))
        emit(text[0]);
    fclose(file);
}

static void own_position(bool is_mended)
{
    int file = open("numbers", O_RDONLY);
    if (is_mended)
        read(file, text, sizeof text);
    REPEAT (200) {
        char byte = text[18 * i + 7];
        if (!is_mended) {
            lseek(file, 18 * i + 7, SEEK_SET);
            read(file, &byte, 1);
        }
        emit(byte);
    }
    close(file);
}

static void gaps_read_past(bool is_mended)
{
    FILE *file = fopen("numbers", "r");
    REPEAT (300) {
        if (is_mended)
            fread(text, 1, i ? 17 : 7, file);
        else
            fseek(file, 18 * i + 7, SEEK_SET);
        emit(getc(file));
    }
    fclose(file);
}

static void counted_position(bool is_mended)
{
    FILE *file = fopen("numbers", "r");
    long position = 0;
    REPEAT (300) {
        position += fread(text, 1, 9, file);
        emit(is_mended ? position : ftell(file));
    }
    fclose(file);
}

static void unlocked_getc(bool is_mended)
{
    FILE *file = fopen("numbers", "r");
    REPEAT (20000)
        emit(is_mended ? getc_unlocked(file) : getc(file));
    fclose(file);
}

static void unlocked_getchar(bool is_mended)
{
    freopen("numbers", "r", stdin);
    REPEAT (20000)
        emit(is_mended ? getchar_unlocked() : real_getchar());
}

static void unlocked_getwc(bool is_mended)
{
    FILE *file = fopen("numbers", "r");
    REPEAT (20000)
        emit(is_mended ? getwc_unlocked(file) : getwc(file));
    fclose(file);
}

static void getc_for_fread(bool is_mended)
{
    FILE *file = fopen("numbers", "r");
    REPEAT (20000)
        emit(is_mended ? getc_unlocked(file) : (fread(text, 1, 1, file), text[0]));
    fclose(file);
}

static void own_look_ahead(bool is_mended)
{
    FILE *file = fopen("numbers", "r");
    int next = is_mended ? getc_unlocked(file) : 0;
    REPEAT (20000) {
        if (is_mended) {
            emit(next);
            emit(next);
            next = getc_unlocked(file);
        } else {
            emit(ungetc(getc_unlocked(file), file));
            emit(getc_unlocked(file));
        }
    }
    fclose(file);
}

static void unlocked_putc(bool is_mended)
{
    static char room[64 << 10];
    FILE *file = fopen("output", "w");
    setvbuf(file, room, _IOFBF, sizeof room);
    REPEAT (20000) {
        if (is_mended)
            putc_unlocked('a' + i % 8, file);
        else
            putc('a' + i % 8, file);
    }
    fclose(file);
}

static void unlocked_copy(bool is_mended)
{
    FILE *from = fopen("numbers", "r"), *to = fopen("output", "w");
    REPEAT (30000) {
        if (is_mended)
            putc_unlocked(getc_unlocked(from), to);
        else
            putc(getc(from), to);
    }
    fclose(from);
    fclose(to);
}

static void converted_runs(bool is_mended)
{
    FILE *file = fopen("output", "w");
    static const wchar_t line[] =
        L"a wide line, which is as long as a line of a report tends to be\n";
    REPEAT (400) {
        if (is_mended)
            fwrite(text, 1, wcstombs(text, line, sizeof text), file);
        else
            for (const wchar_t *next = line; *next; next++)
                fputwc(*next, file);
    }
    fclose(file);
}

static void putc_for_fwrite(bool is_mended)
{
    static char room[64 << 10];
    FILE *file = fopen("output", "w");
    setvbuf(file, room, _IOFBF, sizeof room);
    REPEAT (3000) {
        if (is_mended)
            putc_unlocked(word(i)[7], file);
        else
            fwrite(word(i) + 7, 1, 1, file);
    }
    fclose(file);
}

static void putc_for_printf(bool is_mended)
{
    static char room[64 << 10];
    FILE *file = fopen("output", "w");
    setvbuf(file, room, _IOFBF, sizeof room);
    REPEAT (1000) {
        if (is_mended)
            putc("0123456789abcdef"[i % 16], file);
        else
            fprintf(file, "%lx", i % 16);
    }
    fclose(file);
}

static void stored_digits(bool is_mended)
{
    REPEAT (1000) {
        if (is_mended)
            text[0] = "0123456789abcdef"[i % 16];
        else
            sprintf(text, "%lx", i % 16);
        emit(text[0]);
    }
}

static void length_taken_once(bool is_mended)
{
    size_t length = strlen(numbers);
    REPEAT (1000)
        emit(numbers[(is_mended ? length : strlen(numbers + i) + i) - 1 - i]);
}

static void limited_length_taken_once(bool is_mended)
{
    size_t length = strnlen(numbers, 9000);
    REPEAT (1000)
        emit(numbers[(is_mended ? length : strnlen(numbers, 9000)) - 1 - i]);
}

static void appended_at_the_end(bool is_mended)
{
    char *end = text;
    *end = 0;
    REPEAT (900) {
        if (is_mended)
            end = stpcpy(end, word(i));
        else
            strcat(text, word(i));
    }
    emit(strlen(text));
    emit_text(text + 8000);
}

static void appended_at_the_wide_end(bool is_mended)
{
    static wchar_t wide[4000];
    wchar_t *end = wide;
    *end = 0;
    REPEAT (900) {
        if (is_mended)
            end = wcpcpy(end, L"word");
        else
            wcscat(wide, L"word");
    }
    emit(wcslen(wide));
}

static void strtol_for_sscanf(bool is_mended)
{
    REPEAT (500) {
        long number;
        if (is_mended)
            number = strtol(numbers + 9 * i, NULL, 10);
        else
            sscanf(numbers + 9 * i, "%ld", &number);
        emit(number);
    }
}

static void resumed_search(bool is_mended)
{
    char *from = text;
    memset(text, 'a', sizeof text);
    for (int size = 1000; size < 8000; size += 10) {
        emit(memchr(from, '\n', text + size - from) != NULL);
        from = is_mended ? text + size : text;
    }
}

static void sorted_once(bool is_mended)
{
    static char list[150][16];
    REPEAT (150) {
        strcpy(list[i], word(i < 50 ? 50 - i : i));
        if (!is_mended || i == 149)
            qsort(list, i + 1, sizeof *list, compare_words);
    }
    REPEAT (150)
        emit_text(list[i]);
}

static void kept_offset(bool is_mended)
{
    memcpy(text, numbers, sizeof text);
    REPEAT (800) {
        emit(text[is_mended ? 9 * i + 7 : 7]);
        if (!is_mended)
            memmove(text, text + 9, sizeof text - 9 * (i + 1));
    }
}

static void block_passed_in(bool is_mended)
{
    long *kept = malloc(64);
    REPEAT (3000) {
        long *block = filled(is_mended ? kept : malloc(64), i);
        emit(*block);
        if (!is_mended)
            free(block);
    }
    free(kept);
}

static void string_used_in_place(bool is_mended)
{
    REPEAT (3000) {
        char *name = is_mended ? word(i) : strdup(word(i));
        emit(name[7]);
        if (!is_mended)
            free(name);
    }
}

static void doubled_room(bool is_mended)
{
    long *items = NULL, room = 0;
    REPEAT (3000) {
        if (i == room) {
            room = is_mended ? 2 * room + 1 : room + 1;
            items = realloc(items, room * sizeof *items);
        }
        items[i] = i;
    }
    emit(items[2999]);
    free(items);
}

static void reentrant_localtime(bool is_mended)
{
    if (is_mended)
        tzset();
    REPEAT (200) {
        time_t time = 3600 * i;
        emit((is_mended ? localtime_r(&time, &(struct tm){0}) : localtime(&time))->tm_hour);
    }
}

static void named_zone_file(bool is_mended)
{
    if (is_mended)
        setenv("TZ", ":/etc/localtime", 1);
    REPEAT (200)
        emit(mktime(&(struct tm){.tm_year = 100, .tm_mday = i}));
}

static void unsaved_mask(bool is_mended)
{
    sigjmp_buf place;
    for (volatile int i = 0; i < 300; i++) {
        if (!sigsetjmp(place, !is_mended))
            siglongjmp(place, 1);
        emit(i);
    }
}

static void longer_turns(bool is_mended)
{
    static char stack[64 << 10];
    getcontext(&producer);
    producer.uc_stack = (stack_t){stack, 0, sizeof stack};
    makecontext(&producer, (void (*)(void))produce, 1, is_mended ? 30 : 1);
    REPEAT (is_mended ? 10 : 300)
        swapcontext(&consumer, &producer);
}

static void rare_clock(bool is_mended)
{
    for (long i = 0; i < 500 && ((is_mended && i % 100) || clock() < 1000 * CLOCKS_PER_SEC); i++)
        emit(i);
}

static void lines_among_threads(bool is_mended)
{
    pthread_t thread;
    pthread_create(&thread, NULL, do_nothing, NULL);
    pthread_join(thread, NULL);
    FILE *file = fopen("output", "w");
    REPEAT (3000) {
        if (is_mended)
            fputs(word(i), file);
        else
            for (char *letter = word(i); *letter; letter++)
                putc(*letter, file);
    }
    fclose(file);
}

/* The trials of the heap come first, while it is empty. The one that starts a thread comes last. */
static void one_large_block(bool is_mended)
{
    enum { COUNT = 8000 };
    static long *blocks[COUNT];
    long *large = is_mended ? malloc(COUNT * sizeof(long)) : NULL;
    REPEAT (COUNT)
        blocks[i] = filled(is_mended ? &large[i] : malloc(sizeof(long)), i);
    REPEAT (COUNT) {
        emit(*blocks[i * 7 % COUNT]);
        if (!is_mended)
            free(blocks[i * 7 % COUNT]);
    }
    free(large);
    free(filled(malloc(4000), 0));
}

static void printed_as_integer(bool is_mended)
{
    REPEAT (500) {
        double amount = 37 * i + 1;
        if (is_mended)
            snprintf(text, sizeof text, "%ld.00", (long)amount);
        else
            snprintf(text, sizeof text, "%.2f", amount);
        emit_text(text);
    }
}

static void small_angles(bool is_mended)
{
    double angle = 3e8;
    REPEAT (2000) {
        if (is_mended && angle > 2 * M_PI)
            angle = fmod(angle, 2 * M_PI);
        emit(cos(angle) > 0.5);
        angle += 0.25;
    }
}

static void ascii_as_it_is(bool is_mended)
{
    REPEAT (3000) {
        wchar_t character = *word(i);
        if (!is_mended || character >= 128)
            mbtowc(&character, word(i), 4);
        emit(character);
    }
}

int main(void)
{
    prepare();
    try_remedy(raised_thresholds, "Use the buffers again, or raise both M_TRIM_THRESHOLD and "
                                  "M_MMAP_THRESHOLD with mallopt.");
    try_remedy(kept_huge_buffer, "Keep the buffers, and use them again.");
    try_remedy(waiting_poll,
               "Wait in the kernel, with a timeout that is not 0, or check less often.");
    try_remedy(calloc_alone,
               "For new memory, use calloc alone. Otherwise clear only the part that was used.");
    try_remedy(remembered_failure, "Remember what has failed, or first list what there is.");
    try_remedy(closed_range, "To close every descriptor from some number on, call close_range.");
    try_remedy(listed_folder, "Unless files appear meanwhile, list each folder once, and look for "
                              "the names in that list.");
    try_remedy(listed_attributes,
               "List each file's extended attributes once, with listxattr, and ask "
               "only for those.");
    try_remedy(stopped_at_the_end,
               "When a read returns 0, stop reading that input, and stop watching it.");
    try_remedy(synced_batches, "If a crash may lose the latest batch, sync once for each batch, "
                               "before you report it as stored.");
    try_remedy(sorted_list, "Use a hash table, or sort the list and search by halves.");
    try_remedy(no_padding,
               "Unless the zeros are read later, copy only the string and its terminator.");
    try_remedy(kept_answer, "Ask each question once, and keep the answer for as long as it holds.");
    try_remedy(kept_variable, "Read the variable once, and keep its value.");
    try_remedy(table_of_users, "Look it up once, and keep the answers in a small table.");
    try_remedy(kept_number, "Convert it once, and keep the number.");
    try_remedy(table_of_powers, "Work out each value once, and keep the results in a table.");
    try_remedy(locale_set_once,
               "Set it once. To switch for a while, keep a locale from newlocale for uselocale.");
    try_remedy(kept_locale, "Make the locale once, and keep it.");
    try_remedy(kept_converter, "Open the converter once, and keep it.");
    try_remedy(kept_pattern, "Compile the pattern once, and keep it.");
    try_remedy(kept_library, "Open the library once, and keep it open.");
    try_remedy(file_read_once, "Read the file once and keep what it says, or keep it open.");
    try_remedy(directory_listed_once, "List the directory once, and keep the names.");
    try_remedy(buffered_stream,
               "Unless a reader waits for each piece, gather them in a buffer; for a "
               "stream, use setvbuf. Flush before starting a child.");
    try_remedy(one_flush, "Flush each piece only if a reader may wait for it, as on a terminal "
                          "or a pipe. Otherwise flush at the end, and before starting a child.");
    try_remedy(whole_records, "Others may write there too: gather whole records, up to 4 KiB, and "
                              "write them before any fork.");
    try_remedy(buffered_reads,
               "Unless the rest must stay for another reader, read into a buffer, as "
               "stdio does.");
    try_remedy(unused_input_given_back,
               "Others may read this file too: read a block, and seek back over "
               "the unused part before they can.");
    try_remedy(large_blocks, "Move 64 KiB in each system call; for a stream, give setvbuf a buffer "
                             "of that size.");
    try_remedy(own_position,
               "Keep the position yourself, and read past short gaps or work in memory.");
    try_remedy(gaps_read_past,
               "Each seek enters the kernel and may empty the buffer: read past gaps, "
               "or work in memory.");
    try_remedy(counted_position, "Count the position yourself.");
    try_remedy(unlocked_getc, "Use getc_unlocked, or read blocks.");
    try_remedy(unlocked_getchar, "Use getchar_unlocked, or read blocks.");
    try_remedy(unlocked_getwc, "Use getwc_unlocked, or read whole lines with fgetws.");
    try_remedy(getc_for_fread, "Read whole blocks, or single bytes with getc_unlocked.");
    try_remedy(own_look_ahead, "Keep the byte of look-ahead yourself, or read blocks.");
    try_remedy(unlocked_putc, "Use putc_unlocked, or write blocks.");
    try_remedy(unlocked_copy, "Use the _unlocked form of each call, such as getc_unlocked and "
                              "putc_unlocked, or move blocks.");
    try_remedy(
        converted_runs,
        "Convert whole runs with wcstombs, and write the bytes to a stream that is not wide.");
    try_remedy(putc_for_fwrite, "Write whole runs of bytes, or single ones with putc_unlocked.");
    try_remedy(putc_for_printf,
               "Write the bytes with putc or fwrite; take any digits from a table.");
    try_remedy(stored_digits, "Store the bytes yourself; take any digits from a table.");
    try_remedy(length_taken_once,
               "Take the length once, or keep a pointer to the end. (Compilers make "
               "strcat a strlen.)");
    try_remedy(limited_length_taken_once, "Take the length once, before the loop.");
    try_remedy(appended_at_the_end,
               "Keep a pointer to the end, and append there with stpcpy or memcpy.");
    try_remedy(appended_at_the_wide_end,
               "Keep a pointer to the end, and append there with wcpcpy.");
    try_remedy(strtol_for_sscanf,
               "sscanf first measures all of its input: use strtol or strtod, or pass "
               "it one line.");
    try_remedy(resumed_search, "Go on from where the last call ended.");
    try_remedy(sorted_once, "Sort once when all are in, or put each new element in its place.");
    try_remedy(kept_offset, "Keep an offset or a ring buffer, and move the data rarely. To insert "
                            "in order, sort once.");
    try_remedy(block_passed_in,
               "Keep one block, and use it again. If a function returns the block, "
               "pass it in instead.");
    try_remedy(string_used_in_place,
               "Use the string where it is, or copy it into one buffer that you keep.");
    try_remedy(doubled_room, "Double the room when it runs out.");
    try_remedy(reentrant_localtime,
               "Call tzset once and use localtime_r, or set TZ=:/etc/localtime.");
    try_remedy(
        named_zone_file,
        "If TZ is unset, set it to :/etc/localtime, so that the zone's file is checked only once.");
    try_remedy(unsaved_mask, "Unless the signal mask must be kept, pass sigsetjmp a 0.");
    try_remedy(longer_turns, "Each switch sets the signal mask: do more work in each turn.");
    try_remedy(rare_clock, "Only the kernel knows the CPU time: ask for it less often.");
    try_remedy(lines_among_threads, "Read or write a whole line or block in each call.");
    try_remedy(one_large_block,
               "Take the many small blocks from one large block, and free that once. "
               "`libprof callers free` shows where they are freed.");
    try_remedy(printed_as_integer,
               "Print a whole number as an integer, with any zeros after the point as text. Keep "
               "the format for zero, for huge numbers and where it prints an exponent.");
    try_remedy(small_angles,
               "If the last digits may differ, keep the angle small: take whole turns off it as it "
               "grows.");
    try_remedy(ascii_as_it_is,
               "Where the encoding is UTF-8, take a character below 128 as it is, and call the "
               "function only for the others.");
}
