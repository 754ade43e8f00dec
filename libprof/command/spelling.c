/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/spelling.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

#include "common/base/host.h"

static bool same_letter(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

size_t lp_edit_distance(const char *left, const char *right)
{
    size_t width = strlen(right) + 1;
    size_t *rows = lp_allocate(3 * width, sizeof *rows);
    size_t *row = rows, *above = rows + width, *two_above = rows + 2 * width;
    for (size_t j = 0; j < width; j++)
        row[j] = j;

    for (size_t i = 1; left[i - 1]; i++) {
        size_t *spare = two_above;
        two_above = above;
        above = row;
        row = spare;
        row[0] = i;
        for (size_t j = 1; j < width; j++) {
            row[j] = MIN(above[j], row[j - 1]) + 1;
            row[j] = MIN(row[j], above[j - 1] + !same_letter(left[i - 1], right[j - 1]));
            if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                same_letter(left[i - 2], right[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    size_t distance = row[width - 1];
    lp_free(rows);
    return distance;
}
