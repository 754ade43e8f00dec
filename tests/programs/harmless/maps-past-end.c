/* Maps more than its file holds, as LMDB does. With an argument it passes the rest to libc. */
#include <fcntl.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef void Function(void);

static char *limit;
static sigjmp_buf recovery;

static void set_limit(char *address)
{
    limit = address;
}

static void hello(void)
{
    puts("hello");
}

static Function *look_up(void)
{
    return hello;
}

/* Its stack slot still holds set_limit's argument, which looks like a call's target. */
static void call_through_pointer(void)
{
    Function *function = look_up();
    function();
}

static void recover(int signal)
{
    siglongjmp(recovery, signal);
}

int main(int count, char **arguments)
{
    int fd = open("data.db", O_RDWR | O_CREAT, 0644);
    ftruncate(fd, 4096);
    char *map = mmap(NULL, 1 << 20, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    set_limit(map + 4096);
    call_through_pointer();
    if (count == 1)
        return 0;

    /* strcpy writes as it goes, so the copy shows that the fault came from within it. */
    static char copy[8192];
    memset(map, 'x', 4096);
    signal(SIGBUS, recover);
    if (!sigsetjmp(recovery, 1))
        strcpy(copy, map);
    puts(*copy == 'x' ? "SIGBUS in the library" : "SIGBUS before the call");
}
