// Each BYTES(function, n, arguments) makes a call, and prints the bytes that it should count.
#define _GNU_SOURCE
#include <malloc.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <unistd.h>
#include <wchar.h>

static FILE *report;
static volatile uintptr_t kept;

static void expect(const char *function, int bytes)
{
    fprintf(report, "%s %d\n", function, bytes);
}

#define BYTES(function, bytes, ...)                                                                \
    (kept = (uintptr_t)function(__VA_ARGS__), expect(#function, bytes))

static void allocate(void)
{
    volatile size_t too_much = SIZE_MAX / 2 + 1,
                    unmappable = SIZE_MAX > UINT32_MAX ? 1ULL << 45 : INT32_MAX;
    void *block;
    BYTES(malloc, 10, 10);
    BYTES(malloc, 0, too_much);
    BYTES(calloc, 12, 3, 4);
    BYTES(calloc, 0, unmappable, 2);
    BYTES(realloc, 0, NULL, too_much);
    BYTES(reallocarray, 6, NULL, 2, 3);
    BYTES(posix_memalign, 50, &block, 64, 50);
    BYTES(posix_memalign, 0, &block, 3, 50);
    BYTES(pvalloc, 4096, 1);
}

static void copy(void)
{
    char text[64];
    wchar_t wide[64];
    BYTES(strdup, 6, "hello");
    BYTES(strndup, 3, "hello", 2);
    BYTES(strcpy, 6, text, "hello");
    BYTES(strcat, 2, text, "!");
    BYTES(strncat, 3, text, "abc", 2);
    BYTES(strncat, 4, text, "abc", 9);
    BYTES(strncpy, 9, text, "abc", 9);
    BYTES(memccpy, 3, text, "hello", 'l', 5);
    BYTES(memccpy, 5, text, "hello", 'x', 5);
    BYTES(wcscpy, 16, wide, L"abc");
    BYTES(wcsncat, 12, wide, L"abc", 2);
    BYTES(wcsdup, 24, wide);
    BYTES(sprintf, 6, text, "%d", 12345);
    BYTES(snprintf, 4, text, 4, "%d", 12345);
    BYTES(snprintf, 1, text, 4, "%s", "");
    BYTES(snprintf, 0, NULL, 0, "%d", 12345);
    BYTES(swprintf, 12, wide, 64, L"%d", 12);
}

static void use_streams(void)
{
    char text[64], *line = NULL;
    size_t size = 0;
    FILE *file = tmpfile(), *read_only = fopen("/dev/null", "r");
    BYTES(puts, 6, "hello");
    BYTES(fputs, 8, "one\ntwo\n", file);
    BYTES(fputs, 0, "refused", read_only);
    BYTES(fputc, 1, 0xff, file);
    BYTES(fputc, 0, 'x', read_only);
    BYTES(fwrite, 0, "refused", 7, 1, read_only);
    rewind(file);
    BYTES(fgets, 5, text, sizeof text, file);
    BYTES(getdelim, 5, &line, &size, '\n', file);
    BYTES(fgetc, 1, file);
    BYTES(fgetc, 0, file);
    BYTES(fgets, 0, text, sizeof text, file);
    BYTES(getdelim, 0, &line, &size, '\n', file);
}

static void pass_messages(void)
{
    static char data[64];
    int ends[2];
    struct iovec whole = {data, 64}, parts[] = {{data, 3}, {data, 4}};
    struct mmsghdr large[] = {{{.msg_iov = &whole, .msg_iovlen = 1}},
                              {{.msg_iov = &whole, .msg_iovlen = 1}}};
    struct mmsghdr mixed[] = {large[0], {{.msg_iov = parts, .msg_iovlen = 2}}};
    socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);
    BYTES(send, 64, ends[0], data, 64, 0);
    BYTES(recv, 0, ends[1], NULL, 0, MSG_PEEK | MSG_TRUNC);
    BYTES(recvfrom, 10, ends[1], data, 10, MSG_PEEK | MSG_TRUNC, NULL, NULL);
    BYTES(recvmsg, 7, ends[1], &mixed[1].msg_hdr, MSG_PEEK | MSG_TRUNC);
    BYTES(recv, 64, ends[1], data, 64, 0);
    BYTES(recvmsg, 0, ends[1], &large[0].msg_hdr, MSG_DONTWAIT);
    BYTES(sendmmsg, 128, ends[0], large, 2, 0);
    BYTES(recvmmsg, 71, ends[1], mixed, 2, MSG_TRUNC, NULL);
    BYTES(eventfd_write, 8, eventfd(0, 0), 1);
    BYTES(eventfd_write, 0, -1, 1);
}

int main(void)
{
    report = fopen("expected", "w");
    allocate();
    copy();
    use_streams();
    pass_messages();
    return fclose(report);
}
