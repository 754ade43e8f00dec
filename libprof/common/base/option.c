/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/base/option.h"

#include "common/base/text.h"

enum { HELP_COLUMN = 26, LINE_WIDTH = 80, LEAST_GAP = 2 };

bool lp_option_has_value(const LpOption *option)
{
    return !option->flag && !option->preceding_operands;
}

const char *const *lp_option_words(const LpOption *option)
{
    static const char *const no_and_yes[] = {"no", "yes", NULL};
    return option->yes_or_no ? no_and_yes : option->words;
}

/* Writes "--top=N", "--sort=cost|calls" or "--all". */
static void write_form(LpWriter *out, const LpOption *option)
{
    const char *const *words = lp_option_words(option);
    lp_write(out, "--");
    lp_write(out, option->name);
    if (option->value_name) {
        lp_write_char(out, '=');
        lp_write(out, option->value_name);
    }
    for (unsigned i = 0; words && words[i]; i++) {
        lp_write_char(out, i ? '|' : '=');
        lp_write(out, words[i]);
    }
}

static bool is_digit(char byte)
{
    return byte >= '0' && byte <= '9';
}

static uint64_t largest_count(const LpOption *option)
{
    if (option->most)
        return option->most;
    return option->count ? UINT32_MAX : UINT64_MAX;
}

static bool set_count(const LpOption *option, const char *value)
{
    uint64_t count = 0;
    for (const char *digit = value; *digit; digit++)
        if (!is_digit(*digit) || __builtin_mul_overflow(count, 10, &count) ||
            __builtin_add_overflow(count, *digit - '0', &count))
            return false;
    if (!*value || count < option->least || count > largest_count(option))
        return false;
    if (option->count)
        *option->count = (uint32_t)count;
    else
        *option->large_count = count;
    return true;
}

/* The tool has no strtod. One division at the end rounds as strtod does, up to 15 digits. */
static bool set_percent(const LpOption *option, const char *value)
{
    double digits = 0, divisor = 1;
    bool has_digit = false, has_point = false;
    for (; is_digit(*value) || (*value == '.' && !has_point); value++) {
        if (*value == '.') {
            has_point = true;
        } else {
            has_digit = true;
            digits = digits * 10 + (*value - '0');
            divisor *= has_point ? 10 : 1;
        }
    }
    *option->percent = digits / divisor;
    return has_digit && __builtin_isfinite(digits) && (!*value || lp_equal(value, "%"));
}

static bool set_word(const LpOption *option, const char *value)
{
    const char *const *words = lp_option_words(option);
    for (unsigned i = 0; words[i]; i++) {
        if (!lp_equal(words[i], value))
            continue;
        if (option->choice)
            *option->choice = i;
        else
            *option->yes_or_no = lp_equal(value, "yes");
        return true;
    }
    return false;
}

static void add_value(LpOptionValues *values, const char *value)
{
    values->items = lp_reallocate(values->items, values->count + 1, sizeof *values->items);
    values->items[values->count++] = value;
}

static bool set_value(const LpOption *option, const char *value)
{
    if (option->percent)
        return set_percent(option, value);
    if (option->count || option->large_count)
        return set_count(option, value);
    if (lp_option_words(option))
        return set_word(option, value);
    if (option->text)
        *option->text = value;
    else
        add_value(option->values, value);
    return true;
}

static void write_expected_values(LpWriter *out, const LpOption *option)
{
    const char *const *words = lp_option_words(option);
    if (words) {
        for (unsigned i = 0; words[i]; i++) {
            if (i)
                lp_write(out, words[i + 1] ? ", " : " or ");
            lp_write(out, words[i]);
        }
    } else if (option->percent) {
        lp_write(out, "a percentage such as 5% or 0.5%");
    } else if (lp_option_has_value(option)) {
        lp_write(out, "a whole number from ");
        lp_write_decimal(out, option->least);
        lp_write(out, " to ");
        lp_write_decimal(out, largest_count(option));
    } else {
        lp_write(out, "no value");
    }
}

bool lp_set_option(const LpOption *option, const char *value, LpWriter *fault)
{
    bool has_value = lp_option_has_value(option);
    bool lacks_value = has_value && (!value || (option->needs && !*value));
    if (has_value ? !lacks_value && set_value(option, value) : !value) {
        if (option->flag)
            *option->flag = true;
        if (option->is_given)
            *option->is_given = true;
        return true;
    }
    lp_write(fault, "--");
    lp_write(fault, option->name);
    if (lacks_value) {
        lp_write(fault, " needs ");
        lp_write(fault, option->needs ? option->needs : "a value");
        lp_write(fault, ": ");
        write_form(fault, option);
    } else {
        lp_write(fault, " takes ");
        write_expected_values(fault, option);
        lp_write(fault, ", not '");
        lp_write(fault, value);
        lp_write_char(fault, '\'');
    }
    return false;
}

/* Writes the default in brackets, after a blank, if the option has one. */
static void write_default(LpWriter *out, const LpOption *option)
{
    LpNumber number;
    const char *text = NULL;
    if (option->default_text) {
        text = option->default_text;
    } else if (option->count || option->large_count) {
        number = lp_decimal(option->count ? *option->count : *option->large_count);
        text = number.text;
    } else if (option->yes_or_no) {
        text = *option->yes_or_no ? "yes" : "no";
    } else if (option->text) {
        text = *option->text;
    }
    /* A choice that starts past its last word has no default. */
    for (unsigned i = 0; !text && option->choice && option->words[i]; i++)
        text = i == *option->choice ? option->words[i] : NULL;
    if (text) {
        lp_write(out, " [");
        lp_write(out, text);
        lp_write_char(out, ']');
    }
}

/* Writes `text` from the help's column on, and breaks its lines at blanks. `column` is the width of
   what the first line already holds. */
static void write_paragraph(LpWriter *out, size_t column, const char *text)
{
    bool needs_new_line = column + LEAST_GAP > HELP_COLUMN;
    while (*text) {
        size_t length = 0;
        while (text[length] && text[length] != ' ')
            length++;
        if (needs_new_line || column + 1 + length > LINE_WIDTH) {
            lp_write_char(out, '\n');
            column = 0;
            needs_new_line = false;
        }
        do
            lp_write_char(out, ' ');
        while (++column < HELP_COLUMN);
        lp_write_bytes(out, text, length);
        column += length;
        text += length + (text[length] == ' ');
    }
    lp_write_char(out, '\n');
}

void lp_write_options_help(LpWriter *out, const LpOption *options)
{
    for (const LpOption *option = options; option->name; option++) {
        size_t line_start = out->size;
        lp_write(out, "    ");
        if (option->letter) {
            lp_write_char(out, '-');
            lp_write_char(out, option->letter);
            lp_write(out, ", ");
        }
        write_form(out, option);

        LpWriter text = {0};
        lp_write(&text, option->help);
        lp_write(&text, option->values ? "; may be repeated" : "");
        write_default(&text, option);
        lp_write_char(&text, '\0');
        write_paragraph(out, out->size - line_start, text.bytes);
        lp_free(text.bytes);
    }
}
