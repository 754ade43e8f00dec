/* The most used paths of some calls, against exact counts. */
#include <string.h>

#include "collector/kernel/subjects.h"
#include "property.h"

enum { MOST_NAMES = 300, BYTES = 3 };

static uint64_t uses[MOST_NAMES], all_uses;

/* A few names are common, and the others come once in a while. */
static LpSubjects random_subjects(uint32_t names)
{
    LpSubjects subjects = {0};
    uint32_t common = 1 + random_below(names < 5 ? names : 5), one_in = 1 + random_below(6);
    memset(uses, 0, sizeof uses);
    all_uses = 1 + random_below(2000);
    for (uint64_t i = 0; i < all_uses; i++) {
        uint32_t name = random_below(random_below(one_in) ? names : common);
        char text[16];
        sprintf(text, "%u", name);
        uses[name]++;
        lp_subjects_add(&subjects, text, (LpUse){1, BYTES, 0});
    }
    return subjects;
}

static uint64_t listed_count(const LpSubjects *subjects, uint32_t name)
{
    for (uint32_t i = 0; i < subjects->count; i++)
        if (strtoul(subjects->listed[i].name, NULL, 10) == name)
            return subjects->listed[i].use.count;
    return 0;
}

static void a_few_are_exact(void)
{
    LpSubjects subjects = random_subjects(1 + random_below(LP_MOST_SUBJECTS));
    for (uint32_t name = 0; name < LP_MOST_SUBJECTS; name++)
        REQUIRE(listed_count(&subjects, name) == uses[name]);
    lp_subjects_free(&subjects);
}

static void many_lack_at_most_a_ninth_and_add_up(void)
{
    LpSubjects subjects = random_subjects(1 + random_below(MOST_NAMES));
    LpUse sum = subjects.others;
    REQUIRE(subjects.count <= LP_MOST_SUBJECTS);
    for (uint32_t i = 0; i < subjects.count; i++)
        lp_use_add(&sum, subjects.listed[i].use);
    REQUIRE(sum.count == all_uses && sum.bytes == all_uses * BYTES);
    for (uint32_t name = 0; name < MOST_NAMES; name++) {
        uint64_t listed = listed_count(&subjects, name);
        REQUIRE(listed <= uses[name] && uses[name] - listed <= all_uses / (LP_MOST_SUBJECTS + 1));
    }
    lp_subjects_free(&subjects);
}

int main(void)
{
    for_seeds(100, a_few_are_exact);
    for_seeds(300, many_lack_at_most_a_ninth_and_add_up);
}
