/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/rising/item_sizes.h"

/* The sums for fitting a straight line to a path's sizes, against the numbers of its calls. */
typedef struct {
    const LpNode *key;
    double samples, numbers, sizes, squared_numbers, squared_sizes, products;
} Fit;

static LpTable fits = LP_TABLE_OF(Fit);

/* A block that is resized holds all the items, and not one of them. */
void lp_note_item_size(const LpSample *call)
{
    if (!lp_has_size_argument(call->row) ||
        LP_FIND_ARGUMENT(call->row, LP_ARG_RESIZED_BLOCK) != LP_NO_ARGUMENT)
        return;
    double number = (double)lp_node_calls(call->node), size = (double)call->size;
    Fit *fit = lp_table_get(&fits, &call->node);
    fit->samples++;
    fit->numbers += number;
    fit->sizes += size;
    fit->squared_numbers += number * number;
    fit->squared_sizes += size * size;
    fit->products += number * size;
}

/* Returns the bytes that each call adds, or 0 unless a line explains four fifths of the variance.
 */
static double slope_of(const Fit *fit)
{
    enum { FEWEST_SAMPLES = 16 };
    double of_numbers = fit->squared_numbers - fit->numbers * fit->numbers / fit->samples;
    double of_sizes = fit->squared_sizes - fit->sizes * fit->sizes / fit->samples;
    double shared = fit->products - fit->numbers * fit->sizes / fit->samples;
    bool is_straight = fit->samples >= FEWEST_SAMPLES && of_numbers > 0 && of_sizes > 0 &&
                       shared * shared >= 0.8 * of_numbers * of_sizes;
    return is_straight ? shared / of_numbers : 0;
}

bool lp_item_sizes_follow(const LpNode *node, const LpRamp *ramp)
{
    enum { MOST_INSTRUCTIONS_FOR_BYTE = 2000 };
    LP_EACH (const Fit, fit, &fits) {
        uint64_t calls = lp_node_calls(fit->key);
        double change = slope_of(fit) * (double)calls * (ramp->falls ? -1 : 1);
        if (fit->key != node && calls >= ramp->repeats / 2 &&
            change * MOST_INSTRUCTIONS_FOR_BYTE >= ramp->highest - ramp->lowest)
            return true;
    }
    return false;
}

void lp_item_sizes_clear(void)
{
    lp_table_clear(&fits);
}
