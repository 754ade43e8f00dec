/* Builds an index from each character to the places where it occurs. */
#include "../work.h"

struct places {
    unsigned *items;
    size_t count, room;
};

static void push(struct places *list, unsigned place)
{
#ifdef FIXED
    if (list->count == list->room) {
        list->room = list->room ? list->room * 2 : 16;
        list->items = realloc(list->items, list->room * sizeof place);
    }
#else
    list->items = realloc(list->items, (list->count + 1) * sizeof place); /* WASTE */
#endif
    list->items[list->count++] = place;
}

static void index_text(struct places *index, const char *text)
{
    for (unsigned i = 0; text[i]; i++)
        push(&index[text[i] & 127], i);
}

int main(void)
{
    static struct places index[128];
    index_text(index, make_log(15000));
    unsigned sum = 0;
    for (int c = 0; c < 128; c++)
        for (size_t i = 0; i < index[c].count; i++)
            sum = sum * 31 + index[c].items[i];
    printf("%u\n", sum);
}
