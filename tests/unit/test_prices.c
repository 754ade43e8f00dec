/* The price file, the price of each system call, and the meter. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/syscall.h>

#include "collector/estimate/meter.h"
#include "collector/estimate/pricing.h"
#include "property.h"

static void a_file_is_read_as_written(void)
{
    LpPrices written, read = {0};
    for (LpPrice price = 0; price < LP_PRICES; price++)
        written.of[price] = random_figure(33);
    LpWriter text = {0};
    lp_write_price_file(&text, &written);
    lp_write_char(&text, '\0');
    REQUIRE(!lp_parse_prices(text.bytes, &read) && !memcmp(&read, &written, sizeof read));
    text.bytes[random_below((uint32_t)text.size - 1)] = (char)random_bits();
    lp_free(lp_parse_prices(text.bytes, &read));
    lp_free(text.bytes);
}

static bool is_refused(const char *text, const char *start)
{
    char *message = lp_parse_prices(text, &(LpPrices){0});
    bool matches = message && !strncmp(message, start, strlen(start));
    lp_free(message);
    return matches;
}

static void files_that_people_write(void)
{
    LpPrices prices = {.of[LP_PRICE_OPEN] = 7};
    REQUIRE(!lp_parse_prices("\xef\xbb\xbf# mine\r\n\r\n pipe-byte\t0.05# low\rpipe 12.", &prices));
    REQUIRE(prices.of[LP_PRICE_PIPE_BYTE] == 50 && prices.of[LP_PRICE_PIPE] == 12000);
    REQUIRE(prices.of[LP_PRICE_OPEN] == 7);
    const char *figures[] = {"",       "-1",   "1,5",          "1e3",
                             "0.0001", "1 ns", "10000000.001", "18446744073709551617"};
    for (size_t i = 0; i < LP_LENGTH(figures); i++) {
        char text[64];
        snprintf(text, sizeof text, "\r\nopen %s\n", figures[i]);
        REQUIRE(is_refused(text, "line 2: expected nanoseconds"));
    }
    REQUIRE(is_refused("opens 1", "line 1: expected the name"));
    REQUIRE(is_refused("open 1\nopen 1", "line 2: this price was given before"));
    REQUIRE(is_refused("# open 1\n", "the file holds no price"));
    REQUIRE(is_refused("\xff\xfeo", "the file is in UTF-16"));
}

#define COSTS(name, ...)                                                                           \
    lp_price_of_system_call(                                                                       \
        &(LpSystemCall){SYS_##name, .type = lp_system_call_type(SYS_##name, 0), __VA_ARGS__})
#define PRICE(name) lp_prices.of[LP_PRICE_##name]

static void system_calls(void)
{
    for (LpPrice price = 0; price < LP_PRICES; price++)
        lp_prices.of[price] = random_below(1 << 30);
    REQUIRE(COSTS(getppid) == PRICE(SYSTEM_CALL));
    REQUIRE(COSTS(clock_gettime, .is_vdso = true) == PRICE(VDSO));
#ifdef SYS_time
    REQUIRE(COSTS(time, .is_vdso = true) == 0);
#endif
    REQUIRE(COSTS(read, .medium = LP_MEDIUM_FILE, .result = 9) ==
            PRICE(FILE_READ) + 9 * PRICE(FILE_READ_BYTE));
    REQUIRE(COSTS(writev, .medium = LP_MEDIUM_FILE, .result = 9) ==
            PRICE(FILE_WRITE) + 9 * PRICE(FILE_WRITE_BYTE));
    REQUIRE(COSTS(write, .medium = LP_MEDIUM_PIPE, .result = 9) ==
            PRICE(PIPE) + 9 * PRICE(PIPE_BYTE));
    REQUIRE(COSTS(recvfrom, .medium = LP_MEDIUM_SOCKET) == PRICE(SOCKET));
    REQUIRE(COSTS(write, .medium = LP_MEDIUM_TERMINAL) == PRICE(TERMINAL));
    REQUIRE(COSTS(write, .medium = LP_MEDIUM_DEVICE, .result = 9) == PRICE(SYSTEM_CALL));
    REQUIRE(COSTS(getdents64, .medium = LP_MEDIUM_FILE) == PRICE(DIRECTORY));
    REQUIRE(COSTS(read, .medium = LP_MEDIUM_PIPE, .error = EAGAIN) == PRICE(SYSTEM_CALL));
    REQUIRE(COSTS(statx, .subject = "/a/b") == PRICE(LOOKUP) + 2 * PRICE(PATH_STEP));
    REQUIRE(COSTS(statx, .subject = "/a/b", .medium = LP_MEDIUM_FILE) == PRICE(STATUS));
    REQUIRE(COSTS(openat, .subject = "a", .arguments[2] = O_CREAT) == PRICE(OPEN));
    REQUIRE(COSTS(openat, .subject = "a", .arguments[2] = O_CREAT | O_TRUNC) == PRICE(CREATE));
    REQUIRE(COSTS(openat, .subject = "a", .error = ENOENT) == PRICE(LOOKUP));
    REQUIRE(COSTS(close, .medium = LP_MEDIUM_FILE) == PRICE(STATUS));
    REQUIRE(COSTS(close, .medium = LP_MEDIUM_FILE, .is_on_emptied_file = true) == PRICE(FLUSH));
    REQUIRE(COSTS(futex, .arguments[1] = 128) == PRICE(SLEEP));
    REQUIRE(COSTS(futex, .arguments[1] = 129) == PRICE(SYSTEM_CALL));
    REQUIRE(COSTS(clone, .result = 7) == PRICE(FORK));
    REQUIRE(COSTS(clone, .result = 7, .arguments[0] = 0x100) == PRICE(THREAD));
    REQUIRE(lp_price_of_fresh_memory(3 << 12) == 3 * (PRICE(WRITE_FAULT) + PRICE(UNMAPPED_PAGE)));
}

/* The loop takes a whole number of nanoseconds, so the carry could always fall in one place. */
static void each_part_of_a_loop_gets_its_share(void)
{
    enum { ROUNDS = 1000000 };
    LpMeter meter = lp_new_meter(125, LP_ESTIMATED_NS);
    int64_t small = 0, large = 0;
    for (int i = 0; i < ROUNDS; i++) {
        small += (int64_t)lp_meter_charge(&meter, 3);
        large += (int64_t)lp_meter_charge(&meter, 13);
    }
    REQUIRE(llabs(small - ROUNDS * 3 / 8) < ROUNDS / 500);
    REQUIRE(llabs(small + large - 2 * ROUNDS) < ROUNDS / 2000);
}

int main(void)
{
    for_seeds(300, a_file_is_read_as_written);
    files_that_people_write();
    for_seeds(3, system_calls);
    each_part_of_a_loop_gets_its_share();
}
