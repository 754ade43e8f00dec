#include <string.h>

#include "collector/engine/answers.h"
#include "common/profile/frames.h"
#include "property.h"

/* grab, inlined into main at main.c:9, calls an inlined function of a system header. */
static const char sample[] = "s|main|s|main.c|f|1|2|5|2|9|0|s|grab|s|new\nline.h|f|3|4|2|4|4|1|"
                             "s|/usr/include/stdlib.h|f|0|5|1|5|364|2|a|3|1|4096|a|0|1|4096|o|0|e|";

/* Returns how many of the sample's three answers could be read. */
static int read_all(const char *bytes, size_t size, bool check)
{
    char *copy = lp_allocate(size, 1); /* so that a read past the end is caught */
    for (size_t i = 0; i < size; i++)
        copy[i] = bytes[i] == '|' ? '\0' : bytes[i];
    LpTexts texts;
    lp_texts_init(&texts);
    LpTable frames = LP_TABLE_OF(LpSourceFrame);
    LpAnswerReader reader = {.fields = {copy, copy + size}, .texts = &texts, .frames = &frames};
    LpAnswer first, second;
    LpText problem;
    int count = lp_read_answer(&reader, 4096, &first);
    count += count == 1 && lp_read_answer(&reader, 4100, &second);
    count += count == 2 && lp_read_problem(&reader, &problem);
    if (count && first.frame != LP_NONE) {
        LpPlace own = lp_users_place(&frames, &texts, first.frame);
        LpPlace start = lp_start_of_function(&frames, first.frame);
        REQUIRE(own.file < texts.strings.count && start.file < texts.strings.count);
        REQUIRE(!check || (!strcmp(lp_text(&texts, own.file), "new\\x0aline.h") && own.line == 4));
        REQUIRE(!check || (!strcmp(lp_text(&texts, start.file), "main.c") && start.line == 9));
    }
    if (check && count == 3) {
        REQUIRE(!strcmp(lp_text(&texts, first.symbol), "main"));
        REQUIRE(second.frame == LP_NONE && second.symbol == LP_UNKNOWN && problem == LP_UNKNOWN);
    }
    lp_answer_reader_free(&reader);
    lp_table_clear(&frames);
    lp_texts_free(&texts);
    lp_free(copy);
    return count;
}

static void output_that_is_cut_short_keeps_its_whole_answers(void)
{
    int most = 0;
    for (size_t size = 0; size < sizeof sample; size++) {
        int count = read_all(sample, size, true);
        REQUIRE(count == most || count == most + 1);
        most = count;
    }
    REQUIRE(most == 3);
}

static void damaged_output_cites_nothing_undefined(void)
{
    char bytes[sizeof sample];
    memcpy(bytes, sample, sizeof sample);
    for (int i = 0; i < 3; i++)
        bytes[random_below(sizeof sample)] = "|0123459afso"[random_below(12)];
    read_all(bytes, sizeof sample - 1, false);
}

int main(void)
{
    output_that_is_cut_short_keeps_its_whole_answers();
    for_seeds(5000, damaged_output_cites_nothing_undefined);
    return 0;
}
