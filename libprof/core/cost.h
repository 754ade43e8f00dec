#ifndef LP_COST_H
#define LP_COST_H

#include "core/host.h"

/* The file's events: Ns, Ir and LibCalls. */
typedef struct {
    uint64_t ns;
    uint64_t instructions;
    uint64_t library_calls;
} LpCost;

static inline void lp_cost_add(LpCost *sum, LpCost cost)
{
    sum->ns += cost.ns;
    sum->instructions += cost.instructions;
    sum->library_calls += cost.library_calls;
}

static inline LpCost lp_cost_minus(LpCost left, LpCost right)
{
    return (LpCost){left.ns - right.ns, left.instructions - right.instructions,
                    left.library_calls - right.library_calls};
}

static inline bool lp_cost_is_zero(LpCost cost)
{
    return !(cost.ns | cost.instructions | cost.library_calls);
}

/* Which part of the summary a function's self cost goes to. */
typedef enum { LP_PROGRAM, LP_LIBRARY, LP_LOADER } LpKind;

#endif
