/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/routines.h"

#include "collector/elf/static_link.h"
#include "collector/elf/symbols.h"
#include "collector/engine/observer.h"
#include "common/base/pool.h"
#include "common/names/source_names.h"
#include "tool/code/spots.h"
#include "tool/support/limits.h"
#include "tool/support/options.h"
#include "tool/support/strings.h"
#include "tool/support/warnings.h"

/* Viewers treat functions of the same name as one function, and so does libprof. Otherwise a call
   from one C++ destructor to its twin of the same name would be a recursion whose cost is counted
   twice. */
typedef struct {
    struct {
        Addr address; /* 0 unless several functions may have the name */
        LpText name;
        LpGroup group;
        Addr is_region; /* a whole word, so that the key has no padding */
    } key;
    LpRoutine *routine;
} Named;

/* The routine at an address. In a library, the routine's name also depends on the GOT slot through
   which it is called, or else on the calling object. */
typedef struct {
    struct {
        Addr address; /* link-time */
        const void *named_by;
    } key;
    LpRoutine *routine;
} Lookup;

typedef struct {
    struct {
        Addr choice, resolver; /* link-time */
    } key;
} IfuncChoice;

typedef struct LpNaming {
    LpTable named, lookups, ifunc_choices;
} Naming;

static Naming *naming_of(LpObject *object)
{
    if (!object->naming) {
        object->naming = lp_allocate(1, sizeof(Naming));
        *object->naming =
            (Naming){LP_TABLE_OF(Named), LP_TABLE_OF(Lookup), LP_TABLE_OF(IfuncChoice)};
    }
    return object->naming;
}

/* A glob may leave out a C++ function's arguments. */
static bool names_function(LpGlobs *globs, const char *name)
{
    if (!globs->count)
        return false;
    char *stem = lp_format("%s", name);
    stem[VG_(strcspn)(stem, "(")] = '\0';
    bool matches = lp_globs_match(globs, name);
    matches |= *stem && lp_globs_match(globs, stem);
    lp_free(stem);
    return matches;
}

/* A user who asks for printf means __printf_chk too. */
static bool is_followed_inside(const char *name)
{
    bool matches = names_function(&lp_options.inside, name);
    for (unsigned i = 0; i < lp_options.inside.count; i++)
        if (lp_is_source_name(lp_options.inside.globs[i].pattern, name))
            matches = lp_options.inside.globs[i].matched = true;
    return matches;
}

/* Several source files may each have a static function of the same name. Source files are not known
   yet, so addresses tell such functions apart. But the variants of a destructor, and the instances
   of a Rust generic, count as one function. */
static bool may_have_namesake(const LpObject *object, const LpRoutine *routine)
{
    if (!routine->home || routine->is_region)
        return false;
    const char *name = lp_string_of(routine->name);
    const LpSymbol *symbol = lp_best_symbol_at(&object->image, routine->address);
    bool is_twin = lp_contains(name, "~") || (lp_contains(name, "::") && !lp_contains(name, "("));
    return !is_twin && (!symbol || symbol->flags & LP_SYMBOL_LOCAL);
}

/* Only musl's loader has __dls3, and only its start-up code has __init_libc. */
static bool is_musl(const LpImage *image)
{
    static const LpImage *last_image;
    static bool last_answer;
    if (image != last_image)
        last_answer = lp_symbol_named(image, "__dls3") || lp_symbol_named(image, "__init_libc");
    last_image = image;
    return last_answer;
}

static LpRoutine *find_or_add(LpObject *object, LpRoutine wanted)
{
    static LpPool pool;
    Named *named =
        lp_table_get(&naming_of(object)->named,
                     &(Named){.key = {may_have_namesake(object, &wanted) ? wanted.address : 0,
                                      wanted.name, wanted.group, wanted.is_region}}
                          .key);
    if (named->routine)
        return named->routine;

    const char *name = lp_string_of(wanted.name);
    wanted.object = object->path;
    wanted.soname = object->image.soname;
    wanted.is_of_musl = wanted.group == LP_GROUP_LIBC && is_musl(&object->image);
    wanted.toggles = names_function(&lp_options.toggles, name);
    wanted.is_followed = wanted.kind == LP_LIBRARY && is_followed_inside(name);
    wanted.counted = wanted.kind == LP_LIBRARY;
    if (wanted.group != LP_GROUP_PROGRAM)
        lp_offer_to_observers(&wanted, name);
    named->routine = lp_pool_take(&pool, sizeof wanted);
    *named->routine = wanted;
    return named->routine;
}

LpRoutine *lp_loader_routine(void)
{
    return find_or_add(&lp_anonymous, (LpRoutine){.name = lp_string("(dynamic loader)"),
                                                  .group = LP_GROUP_LOADER,
                                                  .kind = LP_LOADER});
}

static bool admits_region(const char *name)
{
    static LpTexts names;
    if (!names.strings.count)
        lp_texts_init(&names);
    if (!lp_is_interned(&names, name) && !lp_limit_admits(LP_REGION_NAMES))
        return false;
    lp_intern(&names, name);
    return true;
}

LpRoutine *lp_region_routine(const char *name, const LpSite *begin)
{
    if (!admits_region(name))
        name = LP_OTHER_REGIONS;
    return find_or_add(begin->object, (LpRoutine){.is_region = true,
                                                  .name = lp_string("%s", name),
                                                  .home = begin->object,
                                                  .address = begin->address});
}

static LpText name_by_offset(const LpObject *object, Addr address)
{
    if (object->path == LP_UNKNOWN)
        return lp_string("(anonymous)+0x%lx", address);
    char *name =
        lp_format("%s+0x%lx", lp_basename(lp_string_of(object->path)), address - object->bias);
    LpText text = lp_intern(&lp_strings, name); /* the path is escaped already */
    lp_free(name);
    return text;
}

static LpText without_version(const char *name)
{
    char *bare = lp_format("%s", name);
    bare[VG_(strcspn)(bare, "@")] = '\0';
    LpText text = lp_string("%s", bare);
    lp_free(bare);
    return text;
}

/* mold 2 moves an IFUNC's symbol to its stub, and leaves it the size of the resolver. Valgrind then
   gives that name to code that follows the stubs. */
static bool is_stray_ifunc_name(const LpObject *object, Addr address, const char *name)
{
    const LpSymbol *symbol = object->is_divided ? lp_symbol_named(&object->image, name) : NULL;
    return symbol && symbol->flags & LP_SYMBOL_IFUNC && symbol->address != address - object->bias;
}

/* Valgrind demangles and reads separate debug files, but drops symbols that have no size. */
LpText lp_name_of_code(const LpObject *object, Addr address)
{
    const HChar *name;
    if (VG_(get_fnname_if_entry)(VG_(current_DiEpoch)(), address, &name) &&
        !is_stray_ifunc_name(object, address, name))
        return without_version(name);
    const LpSymbol *symbol = lp_best_symbol_at(&object->image, address - object->bias);
    return symbol ? without_version(symbol->name) : name_by_offset(object, address);
}

static void warn_if_foreign_malloc(const LpObject *object, Addr address)
{
    const LpImage *image = &object->image;
    for (LpSymbol *alias = lp_symbol_at(image, address - object->bias); alias;
         alias = lp_next_alias(image, alias)) {
        if (lp_options.profile_libc && lp_equal(alias->name, "malloc") &&
            !(alias->flags & LP_SYMBOL_LOCAL)) {
            char *sentence = lp_format("malloc comes from %s, not from the C library, so the "
                                       "cost of allocation is in Program code.",
                                       lp_basename(lp_string_of(object->path)));
            lp_warn(lp_intern(&lp_strings, sentence));
            lp_free(sentence);
        }
    }
}

static LpRoutine *program_routine(LpObject *object, Addr address)
{
    warn_if_foreign_malloc(object, address);
    return find_or_add(object, (LpRoutine){.name = lp_name_of_code(object, address),
                                           .home = object,
                                           .address = address - object->bias});
}

static bool takes_address_of(const LpObject *caller, const char *name)
{
    if (caller)
        LP_EACH (const LpSlot, slot, &caller->image.slots)
            if (slot->takes_address && lp_equal(slot->name, name))
                return true;
    return false;
}

/* Several names may lead to the same code, as memcpy and memmove can. The name of the GOT slot is
   the one that the caller used. If there is no slot, the likeliest name is one whose address the
   caller imports. */
typedef struct {
    const char *slot_name;
    const LpObject *caller;
    const LpSymbol *best;
    enum { OTHER, IMPORTED, OF_THE_SLOT } standing;
} Choice;

static void consider_names_at(const LpImage *image, Addr address, Choice *choice)
{
    for (LpSymbol *alias = lp_symbol_at(image, address); alias && choice->standing != OF_THE_SLOT;
         alias = lp_next_alias(image, alias)) {
        unsigned standing = OF_THE_SLOT;
        if (!choice->slot_name || !lp_equal(alias->name, choice->slot_name))
            standing = !choice->slot_name && takes_address_of(choice->caller, alias->name)
                           ? IMPORTED
                           : OTHER;
        if (!choice->best || standing > choice->standing ||
            (standing == choice->standing && lp_is_better_known(alias, choice->best))) {
            choice->best = alias;
            choice->standing = standing;
        }
    }
}

static const LpSymbol *likeliest_symbol(LpObject *object, Addr address, Choice choice)
{
    consider_names_at(&object->image, address - object->bias, &choice);
    LP_EACH (const IfuncChoice, made, &naming_of(object)->ifunc_choices)
        if (made->key.choice == address - object->bias)
            consider_names_at(&object->image, made->key.resolver, &choice);
    return choice.best;
}

/* A resolver's choice is noted at its return, so it is missed if the resolver ends in a tail call.
 */
static const LpSymbol *ifunc_named(const LpObject *object, const char *name)
{
    const LpSymbol *symbol = name ? lp_symbol_named(&object->image, name) : NULL;
    return symbol && symbol->flags & LP_SYMBOL_IFUNC ? symbol : NULL;
}

/* In a static executable, the compiler's support functions lie among the C library's. So a function
   there counts as program code if the C library does not export its name. */
static bool is_support_function(const LpObject *object, const LpSymbol *symbol)
{
    return object->is_divided && symbol && !(symbol->flags & (LP_SYMBOL_PUBLIC | LP_SYMBOL_IFUNC));
}

static LpRoutine *opaque_routine(LpObject *object, LpGroup group, Addr address,
                                 const char *slot_name, const LpObject *caller)
{
    const LpSymbol *symbol =
        likeliest_symbol(object, address, (Choice){.slot_name = slot_name, .caller = caller});
    if ((!symbol || !(symbol->flags & LP_SYMBOL_PUBLIC)) && ifunc_named(object, slot_name))
        symbol = ifunc_named(object, slot_name);
    const char *name = symbol ? symbol->name : NULL;
    if (group == LP_GROUP_LOADER && !name)
        return lp_loader_routine();

    LpRoutine wanted = {.group = group, .kind = LP_PROGRAM};
    if (group == LP_GROUP_LOADER)
        wanted.kind = LP_LOADER;
    else if (object->is_profiled && !is_support_function(object, symbol))
        wanted.kind = LP_LIBRARY;

    /* The C library's names must not depend on whether its debug package is installed. */
    if (name && !lp_starts_with(name, "_Z"))
        wanted.name = without_version(name);
    else if (name || group != LP_GROUP_LIBC)
        wanted.name = lp_name_of_code(object, address);
    else
        wanted.name = name_by_offset(object, address);
    return find_or_add(object, wanted);
}

static LpRoutine *other_generated_code(void)
{
    static LpRoutine *shared;
    if (!shared)
        shared =
            find_or_add(&lp_anonymous, (LpRoutine){.name = lp_string(LP_OTHER_GENERATED_CODE)});
    return shared;
}

static LpRoutine *routine_at(LpObject *object, Addr address, const char *slot_name,
                             const LpObject *caller)
{
    LpGroup group = lp_group_at(object, address);
    const void *named_by = slot_name ? (const void *)slot_name : caller;
    Lookup wanted = {.key = {address - object->bias, group == LP_GROUP_PROGRAM ? NULL : named_by}};
    LpTable *lookups = &naming_of(object)->lookups;
    if (lp_is_generated(object) && lp_table_find(lookups, &wanted.key) == LP_NONE &&
        !lp_limit_admits(LP_GENERATED_FUNCTIONS))
        return other_generated_code();
    Lookup *lookup = lp_table_get(lookups, &wanted.key);
    if (!lookup->routine)
        lookup->routine = group == LP_GROUP_PROGRAM
                              ? program_routine(object, address)
                              : opaque_routine(object, group, address, slot_name, caller);
    return lookup->routine;
}

LpRoutine *lp_guest_routine_around(uintptr_t address)
{
    LpObject *object = lp_object_at(address);
    Addr start = lp_function_around(&object->image, address - object->bias).start;
    return routine_at(object, start ? start + object->bias : address, NULL, NULL);
}

/* A call may go to a label within a function, as a retpoline's does. */
static bool is_within_named_function(const LpObject *object, Addr address)
{
    const HChar *name;
    DiEpoch epoch = VG_(current_DiEpoch)();
    return object->image.has_symbol_table && lp_guest_code(address).spot == LP_AT_INSIDE &&
           VG_(get_fnname)(epoch, address, &name) &&
           !VG_(get_fnname_if_entry)(epoch, address, &name);
}

LpRoutine *lp_guest_callee(const LpSite *site, uintptr_t address)
{
    LpObject *object = lp_object_at(address);
    if (!site->slot_name && is_within_named_function(object, address))
        return lp_guest_routine_around(address);
    return routine_at(object, address, site->slot_name, site->object);
}

void lp_note_ifunc_choice(LpObject *object, Addr resolver, Addr choice)
{
    IfuncChoice made = {{choice - object->bias, resolver - object->bias}};
    lp_table_add(&naming_of(object)->ifunc_choices, &made.key);
    lp_note_static_reference(&object->image, made.key.choice, true);
}
