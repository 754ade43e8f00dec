/* Sorts names by a locale's rules. A system need not have any such locale, so it makes its own. */
#include <locale.h>

#include "../work.h"

enum { NAMES = 1500 };

typedef struct {
    char text[32], key[128];
} Name;

static void use_small_locale(void)
{
    FILE *source = fopen("locale-source", "w");
    fputs("LC_COLLATE\norder_start forward;forward\n", source);
    for (int letter = 'z'; letter >= 'a'; letter--)
        fprintf(source, "<U%04X>\n", letter);
    fputs("UNDEFINED\norder_end\nEND LC_COLLATE\n", source);
    fclose(source);
    system("localedef --quiet --force -i ./locale-source ./small");
    setenv("LOCPATH", ".", 1);
    if (!setlocale(LC_COLLATE, "small"))
        exit(1);
}

static int compare(const void *left, const void *right)
{
    const Name *one = *(Name *const *)left, *other = *(Name *const *)right;
#ifdef FIXED
    return strcmp(one->key, other->key);
#else
    return strcoll(one->text, other->text); /* WASTE */
#endif
}

int main(void)
{
    static Name names[NAMES], *order[NAMES];
    use_small_locale();
    for (int i = 0; i < NAMES; i++) {
        char *end = stpcpy(names[i].text, "holidayphoto");
        for (int letter = 0; letter < 8; letter++)
            *end++ = 'a' + next_random() % 26;
        order[i] = &names[i];
#ifdef FIXED
        strxfrm(names[i].key, names[i].text, sizeof names[i].key);
#endif
    }
    qsort(order, NAMES, sizeof *order, compare);
    unsigned sum = 0;
    for (int i = 0; i < NAMES; i++)
        sum = checksum(sum, order[i]->text);
    printf("%u\n", sum);
}
