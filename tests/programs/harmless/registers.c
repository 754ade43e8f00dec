// Prints what the program can see of the registers that libprof keeps or computes in another way
// than Valgrind does: the flags and their conditions, parts of registers, the results of pmovmskb,
// and the instruction pointer at a fault. x86-64 only.
#define _GNU_SOURCE
#include <immintrin.h>
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <ucontext.h>

static const uint64_t values[] = {0, 1, 7, 0x80, 0xffff, 0x80000000, 1UL << 63, ~0UL};
enum { VALUES = sizeof values / sizeof *values };

// A computed jump ends Valgrind's block, so the flags are read from where they were stored.
#define END_BLOCK "lea 9f(%%rip), %%r8; jmp *%%r8; 9:"

// The adc leaves values in all three operands of the flags. `code` works on rax and rcx.
#define SHOW_FLAGS(code)                                                                           \
    do {                                                                                           \
        uint64_t hash = 0;                                                                         \
        for (int i = 0; i < VALUES * VALUES; i++) {                                                \
            uint64_t left = values[i / VALUES], right = values[i % VALUES], flags;                 \
            __asm__ volatile("stc; adc $0x5555, %%r8;" END_BLOCK code ";" END_BLOCK                \
                             "lea -128(%%rsp), %%rsp; pushf; pop %0; lea 128(%%rsp), %%rsp"        \
                             : "=r"(flags), "+a"(left), "+c"(right)                                \
                             :                                                                     \
                             : "rdx", "r8", "cc");                                                 \
            hash = hash * 31 + flags;                                                              \
        }                                                                                          \
        printf("%s: %lx\n", code, hash);                                                           \
    } while (0)

// After xor, Valgrind knows that the carry is 0, and stores that 0 as an operand that is used.
#define SHOW_BOTH(code)                                                                            \
    SHOW_FLAGS(code);                                                                              \
    SHOW_FLAGS("xor %%edx, %%edx;" code)

#define SHOW_WITH_OPERANDS(name)                                                                   \
    SHOW_BOTH(name " %%rcx, %%rax");                                                               \
    SHOW_BOTH(name " $0, %%eax");                                                                  \
    SHOW_BOTH(name " $0, %%al")

#define SHOW_SHIFT(name)                                                                           \
    SHOW_BOTH(name " %%cl, %%rax");                                                                \
    SHOW_BOTH(name " $1, %%eax");                                                                  \
    SHOW_BOTH(name " $1, %%dl")

static void show_flags(void)
{
    SHOW_WITH_OPERANDS("add");
    SHOW_WITH_OPERANDS("adc");
    SHOW_WITH_OPERANDS("cmp");
    SHOW_WITH_OPERANDS("sbb");
    SHOW_WITH_OPERANDS("test");
    SHOW_WITH_OPERANDS("or");
    SHOW_BOTH("inc %%eax");
    SHOW_BOTH("dec %%al");
    SHOW_BOTH("neg %%rax");
    SHOW_BOTH("mul %%rcx");
    SHOW_BOTH("imul $0, %%eax, %%eax");
    SHOW_BOTH("bt %%rcx, %%rax");
    SHOW_BOTH("bsf %%rcx, %%rax");
#define ON_ZERO "mov $0, %%edx;"
    SHOW_SHIFT(ON_ZERO "shl");
    SHOW_SHIFT(ON_ZERO "sar");
    SHOW_SHIFT(ON_ZERO "rol");
    SHOW_SHIFT(ON_ZERO "rcr");
}

// Each width has the values around its sign bit and its end, and there are arbitrary ones too.
static uint64_t operand(int index)
{
    enum { NEAR = 5, EDGES = 8 * NEAR };
    if (index >= EDGES)
        return 0x9e3779b97f4a7c15 * (uint64_t)index;
    int edge = index / NEAR, bit = (8 << edge / 2) - edge % 2;
    return (bit < 64 ? 1UL << bit : 0) + index % NEAR - NEAR / 2;
}

// Tests all sixteen conditions in the block that sets the flags, as a compiler's code does.
#define SHOW_CONDITIONS(code)                                                                      \
    do {                                                                                           \
        enum { OPERANDS = 48 };                                                                    \
        uint64_t hash = 0, results[2];                                                             \
        for (int i = 0; i < OPERANDS * OPERANDS; i++) {                                            \
            uint64_t left = operand(i / OPERANDS), right = operand(i % OPERANDS);                  \
            __asm__ volatile("bt $3, %%rcx;" END_BLOCK code "; .set .Lat, 0;"                      \
                             ".irp c, o, no, b, ae, e, ne, be, a, s, ns, p, np, l, ge, le, g;"     \
                             "set\\c .Lat(%2); .set .Lat, .Lat + 1; .endr"                         \
                             : "+a"(left), "+c"(right)                                             \
                             : "D"(results)                                                        \
                             : "rdx", "r8", "cc", "memory");                                       \
            hash = ((hash * 31 + results[0]) * 31 + results[1]) * 31 + left;                       \
        }                                                                                          \
        printf("conditions of %s: %lx\n", code, hash);                                             \
    } while (0)

#define SHOW_EACH_WIDTH(name, byte, word, doubleword, quadword)                                    \
    SHOW_CONDITIONS(name " " byte "%%al");                                                         \
    SHOW_CONDITIONS(name " " word "%%ax");                                                         \
    SHOW_CONDITIONS(name " " doubleword "%%eax");                                                  \
    SHOW_CONDITIONS(name " " quadword "%%rax")

#define SHOW_BINARY(name) SHOW_EACH_WIDTH(name, "%%cl,", "%%cx,", "%%ecx,", "%%rcx,")
#define SHOW_UNARY(name) SHOW_EACH_WIDTH(name, "", "", "", "")

static void show_conditions(void)
{
    SHOW_BINARY("add");
    SHOW_BINARY("adc");
    SHOW_BINARY("cmp");
    SHOW_BINARY("sbb");
    SHOW_BINARY("and");
    SHOW_UNARY("inc");
    SHOW_UNARY("dec");
    SHOW_UNARY("neg");
    SHOW_UNARY("mul");
    SHOW_UNARY("imul");
    SHOW_UNARY("shl $1,");
    SHOW_UNARY("shl $3,");
    SHOW_UNARY("sar $1,");
    SHOW_UNARY("rol $1,");
    SHOW_UNARY("ror $3,");
    SHOW_CONDITIONS("bt %%rcx, %%rax");
    if (__builtin_cpu_supports("bmi2")) {
        SHOW_CONDITIONS("andn %%rcx, %%rax, %%rax");
        SHOW_CONDITIONS("blsi %%ecx, %%eax");
        SHOW_CONDITIONS("blsmsk %%rcx, %%rax");
        SHOW_CONDITIONS("blsr %%ecx, %%eax");
        SHOW_CONDITIONS("cmp %%rcx, %%rax; adcx %%rcx, %%rax");
        SHOW_CONDITIONS("cmp %%rcx, %%rax; adox %%ecx, %%eax");
        SHOW_CONDITIONS("bzhi %%ecx, %%eax, %%eax");
    }

    // These write a part of a register, and then read another part or the whole.
    SHOW_CONDITIONS("mov %%cl, %%al; mov %%ch, %%ah; add %%ax, %%ax; xor %%rcx, %%rax");
    SHOW_CONDITIONS("mov %%cx, %%ax; xchg %%al, %%ah; sub %%cl, %%al; cmp %%rcx, %%rax");
}

// Valgrind computes this as two masks of 16 bytes, within one expression.
static __attribute__((target("avx2"))) uint32_t mask_of_32_bytes(const uint8_t *bytes)
{
    return (uint32_t)_mm256_movemask_epi8(_mm256_loadu_si256((const __m256i *)bytes));
}

static void show_byte_masks(void)
{
    int wrong = 0;
    for (int mask = 0; mask < 1 << 16; mask++) {
        uint8_t bytes[32];
        uint32_t long_mask = (uint32_t)~mask << 16 | mask;
        for (int i = 0; i < 32; i++)
            bytes[i] = (long_mask >> i & 1) << 7 | (mask * (i + 3) & 0x7f);
        wrong += _mm_movemask_epi8(_mm_loadu_si128((__m128i *)bytes)) != mask;
        wrong += __builtin_cpu_supports("avx2") && mask_of_32_bytes(bytes) != long_mask;
    }
    printf("wrong byte masks: %d\n", wrong);
}

static sigjmp_buf after_fault;

static void show_place(int number, siginfo_t *info, void *context)
{
    greg_t ip = ((ucontext_t *)context)->uc_mcontext.gregs[REG_RIP];
    printf("signal %d at %+lld\n", number, ip - (greg_t)show_place);
    siglongjmp(after_fault, 1);
}

// `code` faults just before a conditional jump, and after another access to memory.
#define SHOW_FAULT(code)                                                                           \
    if (!sigsetjmp(after_fault, 1)) {                                                              \
        uint64_t word = 1;                                                                         \
        __asm__ volatile(END_BLOCK "add %1, %%rax;" code "; jz 1f; nop; 1:"                        \
                         : "+a"(word)                                                              \
                         : "m"(values[1]), "c"(0UL)                                                \
                         : "rdx", "r8", "cc", "memory");                                           \
    }

int main(void)
{
    show_flags();
    show_conditions();
    show_byte_masks();
    struct sigaction action = {.sa_sigaction = show_place, .sa_flags = SA_SIGINFO};
    sigaction(SIGSEGV, &action, NULL);
    sigaction(SIGFPE, &action, NULL);
    SHOW_FAULT("cmp (%%rcx), %%rax");
    SHOW_FAULT("add %%rax, (%%rcx)");
    SHOW_FAULT("xor %%edx, %%edx; div %%rcx; test %%rax, %%rax");
    SHOW_FAULT("xor %%edx, %%edx; divq values(%%rip); test %%rax, %%rax");
    return 0;
}
