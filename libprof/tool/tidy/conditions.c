/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/tidy/conditions.h"

#include "tool/instrument/ir.h"

/* A formula compares two terms. Both are cut to the operation's width, by a shift to the left. */
typedef enum { FIRST, SECOND, ZERO, SUM, DIFFERENCE, TERMS } Term;
typedef enum { EQUAL, BELOW, LESS, COMPARISONS } Comparison;

typedef struct {
    Term left, right;
    Comparison comparison;
    unsigned shift;
    bool is_negated;
} Formula;

/* The numbers of the operations are private to Valgrind. So the helper itself is asked, and the
   formula is the one that gives all its answers. These are the values at which some flag changes,
   for each width. */
static const ULong samples[] = {0,          1,          2,          0x7f,       0x80,
                                0xff,       0x7fff,     0x8000,     0xffff,     0x7fffffff,
                                0x80000000, 0xffffffff, ~0ULL >> 1, 1ULL << 63, ~0ULL};

enum { SAMPLES = LP_LENGTH(samples), OPERANDS = 3 };

typedef ULong ConditionHelper(ULong condition, ULong operation, ULong first, ULong second,
                              ULong third);

typedef struct {
    struct {
        UInt condition, operation;
    } key;
    bool was_sought, was_found;
    Formula formula;
} FlagTest;

static ULong value_of(Term term, unsigned shift, ULong first, ULong second)
{
    const ULong values[TERMS] = {
        [FIRST] = first, [SECOND] = second, [SUM] = first + second, [DIFFERENCE] = first - second};
    return values[term] << shift;
}

static bool holds(Formula formula, ULong first, ULong second)
{
    ULong left = value_of(formula.left, formula.shift, first, second);
    ULong right = value_of(formula.right, formula.shift, first, second);
    const bool results[COMPARISONS] = {
        [EQUAL] = left == right, [BELOW] = left < right, [LESS] = (Long)left < (Long)right};
    return results[formula.comparison] != formula.is_negated;
}

static bool agrees_after(ULong earlier_flags, const FlagTest *test, ConditionHelper *helper)
{
    for (size_t i = 0; i < (size_t)SAMPLES * SAMPLES; i++) {
        ULong first = samples[i / SAMPLES], second = samples[i % SAMPLES];
        if (helper(test->key.condition, test->key.operation, first, second, earlier_flags) !=
            holds(test->formula, first, second))
            return false;
    }
    return true;
}

/* The third operand holds earlier flags. No formula has them, so they must make no difference,
   whether they are set together or alone. */
static bool agrees(const FlagTest *test, ConditionHelper *helper)
{
    enum { CARRY = 0x1, PARITY = 0x4, IS_ZERO = 0x40, SIGN = 0x80, OVERFLOW = 0x800 };
    static const ULong flags[] = {0, ~0ULL, CARRY, PARITY, IS_ZERO, SIGN, OVERFLOW};
    for (size_t i = 0; i < LP_LENGTH(flags); i++)
        if (!agrees_after(flags[i], test, helper))
            return false;
    return true;
}

/* Negates the formula, if that makes it agree with the helper for two zeros. */
static bool agrees_with_either_sign(FlagTest *test, ConditionHelper *helper)
{
    ULong result = helper(test->key.condition, test->key.operation, 0, 0, 0);
    test->formula.is_negated = holds(test->formula, 0, 0) != result;
    return agrees(test, helper);
}

static bool find_formula(FlagTest *test, ConditionHelper *helper)
{
    for (Term left = 0; left < TERMS; left++) {
        for (Term right = 0; right <= ZERO; right++) {
            for (Comparison comparison = 0; comparison < COMPARISONS; comparison++) {
                for (unsigned width = 64; width >= 8; width /= 2) {
                    test->formula = (Formula){left, right, comparison, .shift = 64 - width};
                    if (agrees_with_either_sign(test, helper))
                        return true;
                }
            }
        }
    }
    return false;
}

/* Returns NULL if no formula fits. */
static const Formula *formula_for(ULong condition, ULong operation, ConditionHelper *helper)
{
    static LpTable tests = LP_TABLE_OF(FlagTest);
    FlagTest *test =
        lp_table_get(&tests, &(FlagTest){.key = {(UInt)condition, (UInt)operation}}.key);
    if (!test->was_sought)
        test->was_found = find_formula(test, helper);
    test->was_sought = true;
    return test->was_found ? &test->formula : NULL;
}

static IRExpr *expression_for(Term term, unsigned shift, IRExpr *first, IRExpr *second)
{
    if (term == ZERO)
        return IRExpr_Const(IRConst_U64(0));
    IRExpr *value = term == FIRST ? first : second;
    if (term == SUM || term == DIFFERENCE)
        value = IRExpr_Binop(term == SUM ? Iop_Add64 : Iop_Sub64, first, second);
    return shift ? IRExpr_Binop(Iop_Shl64, value, lp_ir_shift_count(shift)) : value;
}

IRExpr *lp_inline_condition(IRSB *out, IRExpr *call)
{
    const IRCallee *helper = call->Iex.CCall.cee;
    IRExpr **arguments = call->Iex.CCall.args;
    if (!lp_equal(helper->name, "amd64g_calculate_condition") || arguments[0]->tag != Iex_Const ||
        arguments[1]->tag != Iex_Const)
        return call;
    const Formula *formula =
        formula_for(lp_ir_integer_value(arguments[0]->Iex.Const.con),
                    lp_ir_integer_value(arguments[1]->Iex.Const.con), helper->addr);
    if (!formula)
        return call;

    /* An operand may hold a load, which must be done once, even if the formula does not use it. */
    IRExpr **operands = arguments + 2;
    for (unsigned i = 0; i < OPERANDS; i++)
        if (operands[i]->tag != Iex_Get)
            operands[i] = lp_ir_atom(out, operands[i]);

    static const IROp operations[COMPARISONS] = {
        [EQUAL] = Iop_CmpEQ64, [BELOW] = Iop_CmpLT64U, [LESS] = Iop_CmpLT64S};
    IRExpr *result =
        IRExpr_Binop(operations[formula->comparison],
                     expression_for(formula->left, formula->shift, operands[0], operands[1]),
                     expression_for(formula->right, formula->shift, operands[0], operands[1]));
    return IRExpr_Unop(Iop_1Uto64, formula->is_negated ? IRExpr_Unop(Iop_Not1, result) : result);
}
