/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/detection/formats/printed_numbers.h"

#include "collector/detection/guest_data.h"
#include "collector/detection/sample.h"
#include "collector/engine/guest.h"

enum {
    LONGEST_FORMAT = 255,
    USUAL_PRECISION = 6,
    MANTISSA_BITS = 52,
    DIGITS_OF_EXACT_INTEGER = 15
};

/* Where the call's next variable argument is. */
typedef struct {
    uintptr_t sp;
    unsigned first; /* the number of the argument after the format */
    bool is_list;   /* that argument is a va_list */
    LpPassedArguments passed;
} Arguments;

typedef struct {
    char letter; /* 0 if the conversion is not understood */
    unsigned precision;
    bool is_long_long;
} Conversion;

/* A fortified function such as __snprintf_chk takes a flag, and any buffer's real size, before the
   format. */
static unsigned number_of_format(const char *function)
{
    bool is_checked = lp_ends_with(function, "_chk");
    if (lp_contains(function, "snprintf"))
        return is_checked ? 4 : 2;
    if (lp_contains(function, "asprintf") || lp_contains(function, "fprintf"))
        return is_checked ? 2 : 1;
    if (lp_contains(function, "sprintf"))
        return is_checked ? 3 : 1;
    return is_checked ? 1 : 0;
}

static void pass_integer(Arguments *arguments, uint32_t size)
{
    arguments->passed.integers++;
    arguments->passed.bytes += size;
}

/* Returns 0 if the argument cannot be read. */
static int read_int(const Arguments *arguments)
{
    if (!arguments->is_list) {
#ifdef LP_CPU_FLOAT_REGISTER
        unsigned words = arguments->passed.integers;
#else
        unsigned words = arguments->passed.bytes / LP_WORD;
#endif
        return (int)lp_guest_argument(arguments->first + words, arguments->sp);
    }
    uintptr_t address = lp_cpu_integer_in_list(lp_guest_argument(arguments->first, arguments->sp),
                                               arguments->passed);
    int value;
    return address && lp_copy_data(&value, address, sizeof value) ? value : 0;
}

/* Reads a width or a precision. A star takes it from an argument, and printf treats a negative
   precision as if there were none. */
static unsigned take_number(const char **at, Arguments *arguments)
{
    if (**at == '*') {
        ++*at;
        int value = read_int(arguments);
        pass_integer(arguments, sizeof value);
        return value < 0 ? USUAL_PRECISION : (unsigned)value;
    }
    unsigned number = 0;
    for (; **at >= '0' && **at <= '9'; ++*at)
        number = 10 * number + (unsigned)(**at - '0');
    return number;
}

/* `at` points past the percent sign. */
static Conversion take_conversion(const char **at, Arguments *arguments)
{
    Conversion conversion = {.precision = USUAL_PRECISION};
    while (lp_is_one_of(**at, "-+ #0"))
        ++*at;
    take_number(at, arguments);
    if (**at == '.') {
        ++*at;
        conversion.precision = take_number(at, arguments);
    }
    conversion.is_long_long = lp_starts_with(*at, "ll") || **at == 'j';
    while (lp_is_one_of(**at, "hljzt"))
        ++*at;
    if (lp_is_one_of(**at, "diouxXcspnm%aAeEfFgG"))
        conversion.letter = *(*at)++;
    return conversion;
}

static bool read_double(const Arguments *arguments, uint64_t *bits)
{
    uintptr_t address;
    if (arguments->is_list) {
        address = lp_cpu_double_in_list(lp_guest_argument(arguments->first, arguments->sp),
                                        arguments->passed);
    } else {
#ifdef LP_CPU_FLOAT_REGISTER
        if (arguments->passed.doubles >= LP_CPU_FLOAT_ARGUMENTS)
            return false;
        *bits = lp_guest_float_argument(arguments->passed.doubles, sizeof *bits, arguments->sp);
        return true;
#else
        address =
            arguments->sp + LP_CALL_PUSH + arguments->first * LP_WORD + arguments->passed.bytes;
#endif
    }
    return address && lp_copy_data(bits, address, sizeof *bits);
}

/* Zero does not count, since the library prints it quickly. %g writes a number with an exponent if
   it has more digits than the precision. */
static bool prints_as_integer(uint64_t bits, Conversion conversion)
{
    int exponent = lp_exponent_of_double(bits);
    if (exponent < 0 || exponent > MANTISSA_BITS || !lp_is_one_of(conversion.letter, "fFgG"))
        return false;
    uint64_t leading_one = (uint64_t)1 << MANTISSA_BITS;
    uint64_t mantissa = leading_one | (bits & (leading_one - 1));
    uint64_t value = mantissa >> (MANTISSA_BITS - exponent), limit = 1;
    for (unsigned i = 0; i < conversion.precision && i < DIGITS_OF_EXACT_INTEGER; i++)
        limit *= 10;
    return value << (MANTISSA_BITS - exponent) == mantissa &&
           (lp_is_one_of(conversion.letter, "fF") || value < limit);
}

static void count_conversion(LpPrintedNumbers *numbers, Arguments *arguments, Conversion conversion)
{
    numbers->conversions++;
    if (lp_is_one_of(conversion.letter, "aAeEfFgG")) {
        uint64_t bits;
        numbers->floats++;
        numbers->whole += read_double(arguments, &bits) && prints_as_integer(bits, conversion);
        arguments->passed.doubles++;
        arguments->passed.bytes += sizeof(double);
    } else if (!lp_is_one_of(conversion.letter, "m%")) {
        pass_integer(arguments, conversion.is_long_long ? sizeof(long long) : LP_WORD);
    }
}

LpPrintedNumbers lp_read_printed_numbers(const char *function, uintptr_t sp)
{
    Arguments arguments = {sp, number_of_format(function) + 1,
                           .is_list =
                               lp_starts_with(function, "v") || lp_starts_with(function, "__v")};
    char format[LONGEST_FORMAT + 1];
    uintptr_t address = lp_guest_argument(arguments.first - 1, sp);
    size_t length = lp_data_length(address, 1, sizeof format);
    if (length > LONGEST_FORMAT || !lp_copy_data(format, address, length))
        return (LpPrintedNumbers){0};
    format[length] = '\0';

    LpPrintedNumbers numbers = {0};
    for (const char *at = format; *at;) {
        if (*at++ != '%')
            continue;
        Conversion conversion = take_conversion(&at, &arguments);
        if (!conversion.letter)
            return (LpPrintedNumbers){0};
        count_conversion(&numbers, &arguments, conversion);
    }
    return numbers;
}
