/* Ordinary C with every kind of statement. An argument makes it take other branches. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int count_letters(const char *text)
{
    int letters = 0;
    for (size_t i = 0; i < strlen(text); i++)
        if (isalpha((unsigned char)text[i]))
            letters++;
    return letters;
}

static int compare(const void *left, const void *right)
{
    return strcmp(*(char *const *)left, *(char *const *)right);
}

static int score(int letters)
{
    switch (letters) {
    case 0:
        return -1;
    case 3:
        letters *= 2;
        break;
    case 4:
    case 5:
        letters += 7;
        break;
    case 40:
        abort();
    default:
        letters--;
    }
    return letters;
}

static int digits(int number)
{
    if (number < 10)
        return 1;
    return 1 + digits(number / 10);
}

void complain(const char *word)
{
    fprintf(stderr, "odd word: %s\n", word);
}

void never_called(void)
{
    puts("never");
}

int main(int argc, char **argv)
{
    struct {
        char *list[100];
    } words = {{"the", "quick", "brown", "fox", "jumps", "over", "it"}};
    int total = 0, i = 0;
    qsort(words.list, 7, sizeof *words.list, compare);
    while (words.list[i]) {
        total += score(count_letters(words.list[i]));
        i++;
    }
    if (argc > 1) {
        complain(argv[1]);
        goto done;
    }
    do {
        total *= 3;
    } while (digits(total) < 5);
done:
    printf("%d\n", total);
    return 0;
}
