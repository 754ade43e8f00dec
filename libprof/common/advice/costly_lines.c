/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/costly_lines.h"

#include "common/advice/line_to_mend.h"
#include "common/base/sort.h"
#include "common/names/source_names.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"

enum { LEAST_PERCENT_OF_USE = 10, MOST_WRITTEN_USES = 2 };

/* A source line is one line in whatever functions it is compiled into. So the key has the function
   only where there is no line. */
typedef struct {
    LpNamedLine key;
    LpCostlyLine sum;
} Line;

/* The part of a line's cost that has one callee, or one calling line. */
typedef struct {
    struct {
        uint32_t line, other;
    } key;
    uint64_t cost;
} Part;

/* A function, over all of its contexts. */
typedef struct {
    uint32_t context; /* any one of them */
    uint64_t cost;
    uint64_t sampled, sampled_on_user_lines; /* instructions */
    uint32_t main_caller;                    /* the line that leads to most of the cost */
    uint64_t cost_under_main_caller;
} Function;

typedef struct {
    const LpProfile *profile;
    const LpEntries *entries;
    bool is_time;
    Function *functions;
    LpTable lines;
    LpTable uses;    /* of Part: `other` is the callee's name */
    LpTable callers; /* of Part: `other` is the calling line */
} Gatherer;

static const LpContext *context_at(const Gatherer *gatherer, uint32_t index)
{
    return lp_table_at(&gatherer->profile->contexts, index);
}

static LpCostlyLine *line_at(const Gatherer *gatherer, uint32_t index)
{
    return &((Line *)lp_table_at(&gatherer->lines, index))->sum;
}

static uint64_t self_cost(const Gatherer *gatherer, uint32_t context)
{
    return gatherer->is_time ? gatherer->entries->self_ns[context]
                             : context_at(gatherer, context)->self.of[LP_INSTRUCTIONS];
}

static uint64_t scaled(uint64_t cost, uint64_t part, uint64_t all)
{
    return part >= all ? cost : (uint64_t)((double)cost * ((double)part / (double)all));
}

static uint32_t add_line(Gatherer *gatherer, LpUserLine user)
{
    uint32_t holder = context_at(gatherer, user.context)->key.function;
    const LpFunction *function = lp_profile_function(gatherer->profile, holder);
    LpNamedLine named = {function->key.object, user.function, user.place};
    LpNamedLine key = {.place = user.place};
    if (!user.place.line) {
        named.place.file =
            user.frame == LP_NONE
                ? function->key.file
                : lp_source_frame(&gatherer->profile->frames, user.frame)->key.definition.file;
        key = named;
    }
    uint32_t known = gatherer->lines.count, index = lp_table_add(&gatherer->lines, &key);
    if (index == known)
        line_at(gatherer, index)->line = named;
    return index;
}

static void add_part(LpTable *parts, uint32_t line, uint32_t other, uint64_t cost)
{
    ((Part *)lp_table_get(parts, &(Part){.key = {line, other}}))->cost += cost;
}

static uint32_t charge(Gatherer *gatherer, LpUserLine user, LpText callee, uint64_t cost)
{
    uint32_t line = add_line(gatherer, user);
    line_at(gatherer, line)->cost += cost;
    line_at(gatherer, line)->own_cost += callee == LP_UNKNOWN ? cost : 0;
    add_part(&gatherer->uses, line, callee, cost);
    return line;
}

static LpText function_of_frame(const LpProfile *profile, uint32_t frame)
{
    return lp_source_frame(&profile->frames, frame)->key.function;
}

/* Returns the user's line into which the line's function is inlined, or LP_NONE. A recursive
   function may be inlined into itself, and those calls are passed over. */
static uint32_t line_inlining(Gatherer *gatherer, LpUserLine user)
{
    const LpProfile *profile = gatherer->profile;
    uint32_t frame = user.frame, inlined;
    while (frame != LP_NONE && function_of_frame(profile, frame) == user.function)
        frame = lp_source_frame(&profile->frames, frame)->key.outer;
    LpUserLine outer;
    bool is_found =
        frame != LP_NONE && lp_find_user_line(&gatherer->entries->owners, profile, user.context,
                                              frame, user.place, &outer, &inlined);
    return is_found ? add_line(gatherer, outer) : LP_NONE;
}

/* Whether the context's function is the one that is inlined elsewhere under this name. A symbol may
   add parameters or a suffix to the name in the debug information. */
static bool is_copy_of(const LpProfile *profile, uint32_t context, LpText inlined)
{
    const LpContext *call = lp_table_at(&profile->contexts, context);
    const char *symbol = lp_function_name(profile, call->key.function);
    const char *name = lp_profile_text(profile, inlined);
    if (!lp_starts_with(symbol, name))
        return false;
    char next = symbol[lp_length(name)];
    return !next || next == '(' || next == '.' || next == ' ';
}

/* Returns the user's nearest line on the path to a context, or LP_NONE. */
static uint32_t line_leading_to(Gatherer *gatherer, uint32_t context)
{
    const LpProfile *profile = gatherer->profile;
    for (const LpContext *call = context_at(gatherer, context); call->key.parent != LP_NONE;) {
        const LpContext *parent = context_at(gatherer, call->key.parent);
        uint32_t inlined, frame = lp_frame_of_call(profile, parent->key.function, call->key.address,
                                                   call->key.place);
        LpUserLine user;
        if (lp_find_user_line(&gatherer->entries->owners, profile, call->key.parent, frame,
                              call->key.place, &user, &inlined)) {
            bool is_recursion =
                user.frame != LP_NONE && is_copy_of(profile, context, user.function);
            uint32_t outer = is_recursion ? line_inlining(gatherer, user) : LP_NONE;
            return outer == LP_NONE ? add_line(gatherer, user) : outer;
        }
        call = parent;
    }
    return LP_NONE;
}

static bool find_sampled_line(const Gatherer *gatherer, const LpLineSample *sample,
                              LpUserLine *user, uint32_t *inlined)
{
    const Function *function = &gatherer->functions[sample->key.function];
    return function->cost &&
           lp_find_user_line(&gatherer->entries->owners, gatherer->profile, function->context,
                             sample->key.frame, (LpPlace){0}, user, inlined);
}

static void sum_functions(Gatherer *gatherer)
{
    const LpProfile *profile = gatherer->profile;
    for (uint32_t i = 0; i < profile->contexts.count; i++) {
        Function *function = &gatherer->functions[context_at(gatherer, i)->key.function];
        function->context = i;
        function->cost += self_cost(gatherer, i);
    }
    LP_EACH (const LpLineSample, sample, &profile->line_samples) {
        Function *function = &gatherer->functions[sample->key.function];
        LpUserLine user;
        uint32_t inlined;
        function->sampled += sample->instructions;
        if (find_sampled_line(gatherer, sample, &user, &inlined))
            function->sampled_on_user_lines += sample->instructions;
    }
}

static void find_main_callers(Gatherer *gatherer)
{
    LpTable calls = LP_TABLE_OF(Part); /* The key is a calling line and a function. */
    for (uint32_t i = 0; i < gatherer->profile->contexts.count; i++) {
        uint32_t function = context_at(gatherer, i)->key.function;
        if (gatherer->functions[function].sampled_on_user_lines)
            add_part(&calls, line_leading_to(gatherer, i), function, self_cost(gatherer, i));
    }
    LP_EACH (const Part, call, &calls) {
        Function *function = &gatherer->functions[call->key.other];
        if (call->cost > function->cost_under_main_caller) {
            function->main_caller = call->key.line;
            function->cost_under_main_caller = call->cost;
        }
    }
    lp_table_clear(&calls);
}

/* Samples do not say on which path they were taken. Each line of a function is taken to have the
   callers that the whole function has. */
static void charge_samples(Gatherer *gatherer)
{
    LP_EACH (const LpLineSample, sample, &gatherer->profile->line_samples) {
        const Function *function = &gatherer->functions[sample->key.function];
        LpUserLine user;
        uint32_t inlined;
        if (!sample->instructions || !find_sampled_line(gatherer, sample, &user, &inlined))
            continue;
        LpText callee =
            inlined == LP_NONE ? LP_UNKNOWN : function_of_frame(gatherer->profile, inlined);
        uint64_t cost = scaled(function->cost, sample->instructions, function->sampled);
        uint32_t line = charge(gatherer, user, callee, cost);
        uint32_t caller = line_inlining(gatherer, user);
        if (caller != LP_NONE)
            add_part(&gatherer->callers, line, caller, cost);
        else
            add_part(&gatherer->callers, line, function->main_caller,
                     scaled(cost, function->cost_under_main_caller, function->cost));
    }
}

static void charge_on_path(Gatherer *gatherer, LpUserLine user, LpText callee, uint64_t cost)
{
    if (!cost)
        return;
    uint32_t line = charge(gatherer, user, callee, cost);
    uint32_t caller = user.place.line ? line_inlining(gatherer, user) : LP_NONE;
    if (caller == LP_NONE)
        caller = line_leading_to(gatherer, user.context);
    add_part(&gatherer->callers, line, caller, cost);
}

/* Charges what the samples have not: foreign code, and the user's functions without a sample. A
   foreign function may hold lines of the user's, as std::sort holds an inlined comparison. */
static void charge_contexts(Gatherer *gatherer)
{
    const LpEntries *entries = gatherer->entries;
    uint64_t *entry_costs = lp_allocate(entries->table.count, sizeof *entry_costs);
    for (uint32_t i = 0; i < gatherer->profile->contexts.count; i++) {
        uint32_t index = context_at(gatherer, i)->key.function;
        const Function *function = &gatherer->functions[index];
        LpText name = lp_profile_function(gatherer->profile, index)->key.name;
        uint64_t cost =
            scaled(self_cost(gatherer, i), function->sampled - function->sampled_on_user_lines,
                   function->sampled);
        if (entries->of_context[i] != LP_NONE)
            entry_costs[entries->of_context[i]] += cost;
        else if (entries->owners.contexts[i] == LP_OWNER_USER)
            charge_on_path(gatherer, (LpUserLine){i, LP_NONE, .function = name}, LP_UNKNOWN, cost);
    }
    LpLineChooser chooser = lp_new_line_chooser(gatherer->profile, entries);
    for (uint32_t i = 0; i < entries->table.count; i++) {
        LpPayingLine payer = lp_line_that_pays(&chooser, i);
        charge_on_path(gatherer, payer.line, payer.callee, entry_costs[i]);
    }
    lp_line_chooser_free(&chooser);
    lp_free(entry_costs);
}

static void name_uses_and_callers(const Gatherer *gatherer)
{
    uint32_t *order = lp_largest_first(&gatherer->uses, offsetof(Part, cost));
    for (uint32_t i = 0; i < gatherer->uses.count; i++) {
        const Part *use = lp_table_at(&gatherer->uses, order[i]);
        LpLineUse *uses = line_at(gatherer, use->key.line)->uses;
        size_t named = 0;
        while (named < LP_NAMED_USES && uses[named].cost)
            named++;
        if (named < LP_NAMED_USES)
            uses[named] = (LpLineUse){use->key.other, use->cost};
    }
    lp_free(order);

    LP_EACH (const Part, call, &gatherer->callers) {
        LpCostlyLine *line = line_at(gatherer, call->key.line);
        if (call->key.other != LP_NONE && call->key.other != call->key.line &&
            call->cost > line->cost / 2) {
            line->has_caller = true;
            line->caller = line_at(gatherer, call->key.other)->line;
        }
    }
}

LpCostlyLines lp_find_costly_lines(const LpProfile *profile, const LpEntries *entries)
{
    uint64_t estimated_ns = lp_profile_estimated_ns(profile);
    Gatherer gatherer = {profile,
                         entries,
                         .is_time = estimated_ns,
                         .functions = lp_allocate(profile->functions.count, sizeof(Function)),
                         .lines = LP_TABLE_OF(Line),
                         .uses = LP_TABLE_OF(Part),
                         .callers = LP_TABLE_OF(Part)};
    sum_functions(&gatherer);
    find_main_callers(&gatherer);
    charge_samples(&gatherer);
    charge_contexts(&gatherer);
    name_uses_and_callers(&gatherer);

    LpCostlyLines lines = {.items = lp_allocate(gatherer.lines.count, sizeof(LpCostlyLine)),
                           .total = estimated_ns ? estimated_ns
                                                 : lp_profile_total(profile).of[LP_INSTRUCTIONS],
                           .is_time = gatherer.is_time};
    uint32_t *order = lp_largest_first(&gatherer.lines, offsetof(Line, sum.cost));
    for (uint32_t i = 0; i < gatherer.lines.count && line_at(&gatherer, order[i])->cost; i++)
        lines.items[lines.count++] = *line_at(&gatherer, order[i]);
    lp_free(order);
    lp_free(gatherer.functions);
    lp_table_clear(&gatherer.lines);
    lp_table_clear(&gatherer.uses);
    lp_table_clear(&gatherer.callers);
    return lines;
}

void lp_write_named_line(LpWriter *out, const LpProfile *profile, LpNamedLine line)
{
    if (line.place.line)
        lp_write_file_and_line(out, profile, line.place);
    else
        lp_write_name_label(out, lp_profile_text(profile, line.function), LP_LABEL_FUNCTION);
}

/* Uses the name that the user wrote, such as sscanf for __isoc99_sscanf. */
static void write_callee(LpWriter *out, const LpProfile *profile, LpText callee)
{
    const char *name = lp_profile_text(profile, callee);
    LpSourceNames names = lp_source_names(name);
    if (callee == LP_UNKNOWN)
        lp_write(out, "its own code");
    else
        lp_write_name_label(out, names.count ? names.names[0] : name, LP_LABEL_FUNCTION);
}

void lp_write_line_uses(LpWriter *out, const LpProfile *profile, const LpCostlyLine *line)
{
    for (size_t i = 0; i < MOST_WRITTEN_USES; i++) {
        uint64_t percent = scaled(100, line->uses[i].cost, line->cost);
        if (i && percent < LEAST_PERCENT_OF_USE)
            return;
        lp_write(out, i ? ", " : "");
        write_callee(out, profile, line->uses[i].callee);
        if (percent < 100 - LEAST_PERCENT_OF_USE) {
            lp_write_char(out, ' ');
            lp_write_decimal(out, percent);
            lp_write_char(out, '%');
        }
    }
}
