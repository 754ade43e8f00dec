/* The steps of the programs that generated_program.py makes up. Each prints what it finds. */
#define _GNU_SOURCE
#include <callgrind.h>
#include <fcntl.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#define STEP __attribute__((noipa)) static
#define SAY(value) dprintf(1, "%s %ld\n", __func__, (long)(value))

typedef void Function(void);

enum { PAGE = 4096, LOCKED = 20, RETURN_INSTRUCTION = 0xc3 };

static char *self;
static volatile long sink;

STEP void call(Function *function)
{
    function();
}

static void *thread_body(void *function)
{
    call(function);
    return NULL;
}

STEP void in_thread(Function *function)
{
    pthread_t thread;
    pthread_create(&thread, NULL, thread_body, function);
    pthread_join(thread, NULL);
}

STEP void in_child(Function *function)
{
    int status = -1;
    pid_t child = fork();
    if (!child) {
        function();
        _exit(0);
    }
    waitpid(child, &status, 0);
    SAY(status);
}

static void *idle(void *how)
{
    static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    for (;;)
        sink += how == (void *)0   ? pause()
                : how == (void *)1 ? usleep(500)
                                   : pthread_mutex_lock(&mutex);
    return NULL;
}

STEP void start_idler(long how)
{
    pthread_t thread;
    pthread_create(&thread, NULL, idle, (void *)how);
}

STEP void computed_goto(int rounds)
{
    static void *const labels[] = {&&add, &&measure, &&test};
    long sum = 0;
add:
    sum += rounds;
    goto *labels[1 + rounds % 2];
measure:
    sum += strlen(self) > 0;
test:
    if (--rounds > 0)
        goto *labels[rounds % 3];
    SAY(sum);
}

STEP void large_frame(int size)
{
    static void *const labels[] = {&&again, &&done};
    char fixed[20000] = "12";
    long sum = 0;
    int rounds = 5;
again : {
    char variable[size * 100];
    memset(variable, 'a', sizeof variable);
    variable[sizeof variable - 1] = '\0';
    sum += strlen(variable) + atoi(fixed);
}
    goto *labels[!rounds--];
done:
    SAY(sum);
}

STEP void keep(char *address)
{
    sink = address != NULL;
}

STEP void nothing(void)
{
}

STEP Function *look_up(void)
{
    return nothing;
}

STEP void call_what_is_looked_up(void)
{
    Function *function = look_up();
    function();
}

/* The address stays in a stack slot, where it passes for the target of the next call. */
STEP void leave_on_stack(char *address)
{
    keep(address);
    call_what_is_looked_up();
}

static char *map_locked_file(int pages, int protection)
{
    return mmap(NULL, pages * PAGE, protection, MAP_SHARED, LOCKED, 0);
}

STEP void through_stale_pointer(int offset)
{
    char *map = map_locked_file(1, PROT_READ);
    leave_on_stack(map + offset);
    SAY(map[offset]);
    munmap(map, PAGE);
}

STEP void map_past_end(int pages)
{
    char *map = map_locked_file(pages + 2, PROT_READ);
    leave_on_stack(map + pages * PAGE + 64);
    SAY(map[0]);
}

STEP void run_mapped_code(int offset)
{
    char *map = map_locked_file(1, offset % 2 ? PROT_READ : PROT_READ | PROT_EXEC);
    SAY(mprotect(map, PAGE, PROT_READ | PROT_EXEC));
    call((Function *)(map + offset));
    munmap(map, PAGE);
}

static __thread sigjmp_buf recovery;

static void recover(int signal)
{
    siglongjmp(recovery, signal);
}

STEP void null_store(void)
{
    static volatile int *volatile nowhere;
    *nowhere = 1;
}

STEP void bus_error(void)
{
    sink = strlen(map_locked_file(2, PROT_READ));
}

STEP void divide_by_zero(void)
{
    static volatile long zero;
    sink = sink / zero;
}

STEP void illegal_instruction(void)
{
    __builtin_trap();
}

STEP void call_to_nowhere(void)
{
    call((Function *)64);
}

STEP void exit_now(void)
{
    exit(3);
}

STEP void recover_from_fault(int which)
{
    static Function *const faults[] = {null_store, bus_error, divide_by_zero};
    static const int signals[] = {SIGSEGV, SIGBUS, SIGFPE};
    signal(signals[which % 3], recover);
    int caught = sigsetjmp(recovery, 1);
    if (!caught)
        faults[which % 3]();
    signal(signals[which % 3], SIG_DFL);
    SAY(caught);
}

STEP void descend(int depth)
{
    if (!depth)
        siglongjmp(recovery, 1);
    descend(depth - 1);
    sink++;
}

STEP void jump_back(int depth)
{
    if (!sigsetjmp(recovery, 0))
        descend(depth);
    SAY(depth);
}

STEP void in_coroutine(int size)
{
    ucontext_t home, coroutine;
    getcontext(&coroutine);
    coroutine.uc_stack = (stack_t){.ss_sp = malloc(64 * PAGE), .ss_size = 64 * PAGE};
    coroutine.uc_link = &home;
    makecontext(&coroutine, (Function *)(size % 2 ? large_frame : computed_goto), 1, size);
    SAY(swapcontext(&home, &coroutine));
}

static void handle(int signal)
{
    SAY(signal);
}

STEP void take_signal(int which)
{
    static const int signals[] = {SIGUSR1, SIGPIPE, SIGXFSZ};
    signal(signals[which % 3], handle);
    raise(signals[which % 3]);
}

static void say_lock(void)
{
    struct flock lock = {.l_type = F_WRLCK};
    fcntl(LOCKED, F_GETLK, &lock);
    SAY(lock.l_type);
}

STEP void report_lock(void)
{
    in_child(say_lock);
}

STEP void report_descriptors(void)
{
    SAY(open("/dev/null", O_RDONLY));
    SAY(lseek(LOCKED, 0, SEEK_CUR));
    SAY(waitpid(-1, NULL, WNOHANG | __WALL));
}

STEP void dump(void)
{
    CALLGRIND_DUMP_STATS;
}

STEP void execute_again(void)
{
    execl(self, self, "again", NULL);
}

static int start(int count, char **arguments, Function *first, Function *after_exec)
{
    self = arguments[0];
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    if (count == 1) {
        char code[PAGE];
        memset(code, RETURN_INSTRUCTION, sizeof code);
        dup2(open("locked", O_RDWR | O_CREAT | O_TRUNC, 0600), LOCKED);
        write(LOCKED, code, sizeof code);
        fcntl(LOCKED, F_SETLK, &(struct flock){.l_type = F_WRLCK});
    }
    dprintf(1, "started\n");
    call(count == 1 ? first : after_exec);
    report_lock();
    return 0;
}
