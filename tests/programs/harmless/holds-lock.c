/* holds-lock HOW FILE: locks a file that the tool has some reason to read, and lets a child say
   whether the lock is still there. */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

typedef void Function(void);

static void nothing(void)
{
}

static Function *look_up(void)
{
    return nothing;
}

static int first_byte(const char *bytes)
{
    return *bytes;
}

/* Its stack slot still holds the last argument of first_byte, which looks like a call's target. */
static void call_through_pointer(void)
{
    Function *function = look_up();
    function();
}

/* Its debug information names the locked file as its source. */
static void from_locked_source(void);

static void use(const char *how, int fd)
{
    if (!strcmp(how, "source")) {
        from_locked_source();
        return;
    }
    const char return_instruction[4096] = "\xc3";
    write(fd, return_instruction, sizeof return_instruction);
    int protection = PROT_READ | (strcmp(how, "code") ? 0 : PROT_EXEC);
    char *map = mmap(NULL, 4096, protection, MAP_SHARED, fd, 0);
    first_byte(map);
    call_through_pointer();
    if (strcmp(how, "data") && !mprotect(map, 4096, PROT_READ | PROT_EXEC))
        ((Function *)map)();
}

int main(int count, char **arguments)
{
    enum { KEPT = 20 };
    struct flock lock = {.l_type = F_WRLCK};
    if (count == 3) {
        int fd = open(arguments[2], O_RDWR | O_CREAT, 0644);
        dup2(fd, KEPT);
        fcntl(KEPT, F_SETLK, &lock);
        if (!strcmp(arguments[1], "inherited"))
            execl(arguments[0], arguments[0], NULL);
        use(arguments[1], fd);
    } else {
        from_locked_source();
    }
    if (!fork()) {
        fcntl(KEPT, F_GETLK, &lock);
        printf("lock is %s\n", lock.l_type == F_UNLCK ? "lost" : "held");
    }
    wait(NULL);
}

#line 1 LOCKED_SOURCE
static void from_locked_source(void)
{
}
