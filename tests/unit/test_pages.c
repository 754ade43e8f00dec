/* The model of page faults, on patterns whose faults are known. */
#include "collector/estimate/pages.h"
#include "property.h"

#define PAGE(number) ((uintptr_t)(number)*LP_PAGE_SIZE)

enum { FILE_START = 1005, FILE_END = 1100, READ = false, WRITE = true };

/* As in Linux, the first window starts with the mapping, and the rest at multiples of 16. */
enum { FILE_FAULTS = 7 };

static LpPages pages;
static unsigned pages_told;

static bool find_file_mapping(uintptr_t address, uintptr_t *first, uintptr_t *last)
{
    *first = PAGE(FILE_START);
    *last = PAGE(FILE_END) - 1;
    return address >= *first && address <= *last;
}

static void tell(uintptr_t address)
{
    REQUIRE(address % LP_PAGE_SIZE == 0);
    pages_told++;
}

static void start(void)
{
    lp_pages_free(&pages);
    pages = lp_new_pages(find_file_mapping);
    pages_told = 0;
}

/* Uses each page twice, and counts the faults, which must all be of one kind. */
static unsigned faults(unsigned from, unsigned to, bool writes, LpFault kind)
{
    unsigned count = 0;
    for (uintptr_t at = PAGE(from); at < PAGE(to); at += LP_PAGE_SIZE / 2) {
        LpFault fault = lp_pages_use(&pages, at, writes);
        REQUIRE(!fault || fault == kind);
        count += fault != LP_NO_FAULT;
    }
    return count;
}

static void fresh_memory(void)
{
    start();
    REQUIRE(faults(0, 300, READ, LP_READ_FAULT) == 300);
    REQUIRE(faults(0, 600, WRITE, LP_WRITE_FAULT) == 600);
    REQUIRE(faults(0, 600, READ, LP_NO_FAULT) + faults(0, 600, WRITE, LP_NO_FAULT) == 0);
}

static void files(void)
{
    start();
    REQUIRE(faults(FILE_START, FILE_END, READ, LP_FILE_FAULT) == FILE_FAULTS);
    REQUIRE(faults(FILE_END, FILE_END + 2, READ, LP_READ_FAULT) == 2);
    REQUIRE(faults(FILE_START - 2, FILE_START, READ, LP_READ_FAULT) == 2);
    REQUIRE(faults(FILE_START, FILE_START + 20, WRITE, LP_WRITE_FAULT) == 20);
    REQUIRE(lp_pages_unmap(&pages, PAGE(FILE_START), PAGE(95), tell) == 20 && pages_told == 95);
}

static void forks(void)
{
    for (int is_child = 0; is_child < 2; is_child++) {
        start();
        faults(0, 10, WRITE, LP_WRITE_FAULT);
        faults(FILE_START, FILE_END, READ, LP_FILE_FAULT);
        lp_pages_fork(&pages, is_child);
        REQUIRE(faults(0, 10, READ, LP_NO_FAULT) == 0);
        REQUIRE(faults(0, 10, WRITE, LP_WRITE_FAULT) == 10);
        REQUIRE(faults(FILE_START, FILE_END, READ, LP_FILE_FAULT) == (is_child ? FILE_FAULTS : 0));
    }
}

static void a_huge_range_is_unmapped(void)
{
    start();
    faults(2000, 3000, WRITE, LP_WRITE_FAULT);
    REQUIRE(lp_pages_unmap(&pages, PAGE(2100), UINTPTR_MAX / 2, tell) == 900);
    REQUIRE(faults(2000, 3000, WRITE, LP_WRITE_FAULT) == 900);
}

static void agrees_with_an_array(void)
{
    enum { FIRST = 2000, COUNT = 2000 };
    bool written[2 * COUNT] = {0};
    start();
    for (int step = 0; step < 60; step++) {
        unsigned from = random_below(COUNT), count = random_below(COUNT - from), expected = 0;
        unsigned action = random_below(4), half = random_below(2) * COUNT, other = COUNT - half;
        uintptr_t at = PAGE(FIRST + half + from), size = PAGE(count);
        for (unsigned i = from; i < from + count; i++) {
            expected += written[half + i];
            if (action == 0)
                written[other + i] = written[half + i];
            written[half + i] = action > 1;
        }
        if (action == 0) {
            lp_pages_unmap(&pages, PAGE(FIRST + other + from), size, tell);
            lp_pages_move(&pages, at, PAGE(FIRST + other + from), size, tell);
        } else if (action == 1) {
            REQUIRE(lp_pages_unmap(&pages, at, size, tell) == expected);
        } else {
            unsigned first = FIRST + half + from;
            REQUIRE(faults(first, first + count, WRITE, LP_WRITE_FAULT) == count - expected);
        }
    }
}

int main(void)
{
    fresh_memory();
    files();
    forks();
    a_huge_range_is_unmapped();
    for_seeds(50, agrees_with_an_array);
    lp_pages_free(&pages);
}
