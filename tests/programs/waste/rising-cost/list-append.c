/* Appends to a list by walking to its end. */
#include <stdio.h>

enum { COUNT = 3000 };

struct item {
    struct item *next;
    char name[16];
};

static struct item head, items[COUNT];

static void append(struct item *item)
{
#ifdef FIXED
    static struct item *last = &head;
    last = last->next = item;
#else
    struct item *last = &head;
    while (last->next) /* WASTE */
        last = last->next;
    last->next = item;
#endif
}

int main(void)
{
    for (int i = 0; i < COUNT; i++) {
        snprintf(items[i].name, sizeof items[i].name, "item %d", i);
        append(&items[i]);
    }
    unsigned sum = 0;
    for (const struct item *item = head.next; item; item = item->next)
        sum = sum * 31 + item->name[5];
    printf("%u\n", sum);
    return 0;
}
