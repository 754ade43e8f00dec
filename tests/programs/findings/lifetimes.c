/* Blocks and texts that look wasteful on one call path. A comment marks each line that has a
   finding. On the other lines, the rest of the run shows that the remedy would not do. */
#include <stdlib.h>
#include <string.h>

#define REPEAT(count) for (int i = 0; i < (count); i++)

enum { ROUNDS = 4000, SLOTS = 64 };

static void *kept[ROUNDS];

/* A function that does this much is no mere wrapper of malloc. */
static void fill(char *block)
{
    REPEAT (SLOTS)
        block[i] = (char)i;
}

static void scratch(void)
{
    char *block = malloc(SLOTS); /* SHOWN */
    fill(block);
    free(block);
}

static void sometimes_overlap(void)
{
    char *earlier = NULL;
    REPEAT (ROUNDS) {
        char *block = malloc(SLOTS);
        free(earlier);
        earlier = i % 13 ? NULL : block;
        if (!earlier)
            free(block);
    }
    free(earlier);
}

static char *new_node(void)
{
    char *node = malloc(SLOTS);
    fill(node);
    return node;
}

static void use_nodes_in_two_ways(void)
{
    REPEAT (ROUNDS)
        free(new_node());
    REPEAT (ROUNDS)
        kept[i] = new_node();
    REPEAT (ROUNDS)
        free(kept[i]);
}

static char *new_table(char **spare)
{
    char *table = malloc(SLOTS); /* HELD */
    if (spare)
        *spare = malloc(SLOTS); /* HELD */
    fill(table);
    return table;
}

static void keep_a_table(void)
{
    kept[0] = new_table(NULL);
}

static void use_tables_briefly(void)
{
    REPEAT (ROUNDS) {
        char *spare;
        free(new_table(&spare));
        free(spare);
    }
}

static void convert_texts(void)
{
    static const char *const values[] = {"0.25", "0.75", "0.125"};
    static char column[ROUNDS][8];
    char field[8];
    REPEAT (ROUNDS) {
        strtod(values[i % 3], NULL); /* SHOWN */
        strtod(strcpy(field, values[i / 3 % 3]), NULL);
        strtod(strcpy(column[i], values[0]), NULL);
    }
}

int main(void)
{
    scratch();
    REPEAT (ROUNDS)
        scratch();
    sometimes_overlap();
    use_nodes_in_two_ways();
    keep_a_table();
    use_tables_briefly();
    convert_texts();
}
