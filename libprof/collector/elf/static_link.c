/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/elf/static_link.h"

#include "collector/elf/symbols.h"

/* What the names at one address, taken together, say about the function there. */
typedef struct {
    LpNameOrigin origin;
    bool is_listed;   /* has a name that is in the table */
    bool is_foreign;  /* has a global name that the C library would not use */
    bool is_exported; /* has an unreserved name that was global before the link */
    bool is_ifunc;
} Evidence;

/* glibc lets a static program replace the functions in the first list. It calls those in the second
   list, although they are not part of it. */
static const char replaceable[] =
    "malloc free calloc realloc memalign aligned_alloc valloc pvalloc "
    "posix_memalign malloc_usable_size ";
static const char runtime_support[] =
    "_start _init _fini frame_dummy _Z* _Unwind_* __gxx_* __gcc_* __wrap_* ";

/* C++, Rust and the compiler's unwinder use reserved names too, but no C library uses these. */
static const char other_runtimes[] = "_Z* _R* _Unwind_* __gxx_* __gcc_personality_* __emutls_* "
                                     "__register_frame* __deregister_frame* __frame_state_for ";
static const char private_to_glibc[] = "_IO_* _dl_* _nl_* _nss_* _int_* ";

typedef struct {
    const LpLinkFacts *facts;
    uintptr_t anchor, entry;
    bool is_glibc, has_libpthread;
    bool all_are_local;      /* mold 1 makes every symbol local, so being local proves nothing */
    bool lines_mark_program; /* the C library was built without line information */
    bool next_to_library;    /* no function of the program's lies between here and the anchor */
} Survey;

/* Returns the origin of a name in this executable's C library: LP_NAME_UNKNOWN, LP_NAME_OF_LIBC or
   LP_NAME_OF_SIDE_LIBRARY. */
static LpNameOrigin origin_here(const Survey *survey, const char *name)
{
    LpNameOrigin origin = survey->facts->origin_of(name);
    if (origin == LP_NAME_OF_MUSL)
        return survey->is_glibc ? LP_NAME_UNKNOWN : LP_NAME_OF_LIBC;
    if (origin == LP_NAME_OF_FORMER_SIDE_LIBRARY)
        return survey->has_libpthread ? LP_NAME_OF_SIDE_LIBRARY : LP_NAME_OF_LIBC;
    return origin;
}

static Evidence weigh_names(const LpImage *image, LpSymbol *first, const Survey *survey)
{
    Evidence evidence = {0};
    for (LpSymbol *alias = first; alias; alias = lp_next_alias(image, alias)) {
        bool is_global = !(alias->flags & LP_SYMBOL_LOCAL);
        LpNameOrigin origin = origin_here(survey, alias->name);

        /* Linking a PIE makes glibc's hidden symbols local, public ones among them. */
        if (origin)
            alias->flags |= LP_SYMBOL_PUBLIC;
        if (origin && (is_global || survey->all_are_local || alias->name[0] == '_'))
            evidence.origin = origin;
        evidence.is_listed |= origin != LP_NAME_UNKNOWN;
        evidence.is_ifunc |= (alias->flags & LP_SYMBOL_IFUNC) != 0;
        bool was_global = is_global || alias->flags & LP_SYMBOL_HIDDEN;
        evidence.is_foreign |= is_global && !origin && alias->name[0] != '_';
        evidence.is_exported |= was_global && alias->name[0] != '_';
    }
    evidence.is_foreign &= !evidence.origin;
    return evidence;
}

static bool has_name_in(const LpImage *image, LpSymbol *first, const char *list)
{
    for (LpSymbol *alias = first; alias; alias = lp_next_alias(image, alias))
        if (lp_is_listed(alias->name, list))
            return true;
    return false;
}

/* glibc defines each function of libm under a reserved name, and gives it an alias for a _FloatN
   type, such as sinf64. */
static bool is_named_like_libm(const LpImage *image, LpSymbol *first)
{
    static const char *const types[] = {"f32", "f64", "f64x", "f128"};
    for (LpSymbol *alias = first; alias; alias = lp_next_alias(image, alias))
        for (size_t i = 0; i < LP_LENGTH(types); i++)
            if (alias->name[0] != '_' && lp_ends_with(alias->name, types[i]))
                return has_name_in(image, first, "__* ");
    return false;
}

/* Guesses from glibc's naming habits whether a name that is not in the table is public. glibc
   defines most functions under a reserved name, and adds the public name as an alias. Programs call
   a reserved name only where a header substitutes it: for a newer standard (__isoc23_strtol), for
   fortifying (__memcpy_chk), or for a 64-bit time_t. */
static bool looks_public(const char *name, bool has_reserved_alias)
{
    if (lp_contains(name, ".")) /* a dot marks a clone that the compiler made */
        return false;
    if (name[0] != '_')
        return has_reserved_alias || lp_starts_with(name, "stdc_") || lp_ends_with(name, "_np");
    return lp_starts_with(name, "__isoc") || lp_ends_with(name, "_chk") ||
           lp_ends_with(name, "_time64");
}

/* Marks as public those of a function's names that look public. Returns whether there were any. */
static bool publish_unlisted_names(const LpImage *image, LpSymbol *first)
{
    bool has_reserved_alias = has_name_in(image, first, "__* "), found = false;
    for (LpSymbol *alias = first; alias; alias = lp_next_alias(image, alias)) {
        if (looks_public(alias->name, has_reserved_alias)) {
            alias->flags |= LP_SYMBOL_PUBLIC;
            found = true;
        }
    }
    return found;
}

/* Whose a function is, judged by its names, if it lies after the start of the C library. */
typedef enum { OF_LIBRARY, OF_PROGRAM, OF_EITHER } Claim;

static Claim claim_after_anchor(const LpImage *image, LpSymbol *symbol, const Survey *survey)
{
    Evidence evidence = weigh_names(image, symbol, survey);
    if (evidence.origin || (evidence.is_listed && evidence.is_exported))
        return OF_LIBRARY;
    if (has_name_in(image, symbol, other_runtimes))
        return OF_PROGRAM;
    bool is_new = !evidence.is_listed && publish_unlisted_names(image, symbol);
    if (is_new || has_name_in(image, symbol, "__* ") ||
        has_name_in(image, symbol, private_to_glibc))
        return OF_LIBRARY;
    return evidence.is_exported ? OF_PROGRAM : OF_EITHER;
}

/* Marks a range of functions as undecided. A function whose name proves nothing is usually a static
   one, and belongs with its neighbours. Next to a function of the program's it could belong to
   either side, so its first caller decides. */
static void doubt_functions(const LpImage *image, uint32_t start, uint32_t end)
{
    for (LpSymbol *symbol = &image->symbols[start]; symbol < &image->symbols[end]; symbol++)
        if (symbol->flags & LP_SYMBOL_LIBRARY)
            symbol->flags ^= LP_SYMBOL_LIBRARY | LP_SYMBOL_UNDECIDED;
}

/* Gives back to the program the functions that lie among the library's: those of an archive that
   was named after -lc, and the compiler's unwinder. */
static void take_out_late_functions(const LpImage *image, const Survey *survey)
{
    uint32_t stretch = 0; /* where the symbols after the library's last certain function begin */
    bool has_program = false;
    for (uint32_t i = 0; i < image->symbol_count; i++) {
        LpSymbol *symbol = &image->symbols[i];
        if (symbol->address < survey->anchor || !(symbol->flags & LP_SYMBOL_LIBRARY))
            continue;
        Claim claim = claim_after_anchor(image, symbol, survey);
        if (claim == OF_PROGRAM) {
            symbol->flags &= ~(uint32_t)LP_SYMBOL_LIBRARY;
            has_program = true;
        } else if (claim == OF_LIBRARY) {
            if (has_program)
                doubt_functions(image, stretch, i);
            stretch = i + 1;
            has_program = false;
        }
    }
    if (has_program)
        doubt_functions(image, stretch, image->symbol_count);
}

static uint32_t classify(const LpImage *image, LpSymbol *symbol, Survey *survey)
{
    const LpLinkFacts *facts = survey->facts;
    Evidence evidence = weigh_names(image, symbol, survey);
    if (survey->lines_mark_program && facts->has_source_line(symbol->address, facts->context)) {
        survey->next_to_library &= symbol->address > survey->anchor;
        return 0;
    }
    if (symbol->address >= survey->anchor)
        return has_name_in(image, symbol, "main _fini ") ? 0 : LP_SYMBOL_LIBRARY;
    if (survey->is_glibc && is_named_like_libm(image, symbol)) {
        if (!evidence.is_listed)
            publish_unlisted_names(image, symbol);
        return LP_SYMBOL_LIBRARY;
    }
    if (evidence.is_foreign || has_name_in(image, symbol, replaceable) ||
        has_name_in(image, symbol, "main ")) {
        survey->next_to_library = false;
        return 0;
    }
    if (has_name_in(image, symbol, runtime_support))
        return 0;
    if (survey->is_glibc && has_name_in(image, symbol, private_to_glibc))
        return LP_SYMBOL_LIBRARY;
    if (!evidence.origin)
        return evidence.is_ifunc && symbol->name[0] == '_' ? LP_SYMBOL_LIBRARY
                                                           : LP_SYMBOL_UNDECIDED;

    /* Functions that seldom run, such as abort, are gathered before the entry point. */
    bool in_place = symbol->address < survey->entry ||
                    (survey->next_to_library &&
                     (!survey->is_glibc || evidence.origin == LP_NAME_OF_SIDE_LIBRARY));

    /* glibc gives each of its functions several names. A program that reuses one of those names for
       a function of its own does not. */
    return in_place || lp_next_alias(image, symbol) ? LP_SYMBOL_LIBRARY : 0;
}

static bool all_are_local(const LpImage *image)
{
    for (uint32_t i = 0; i < image->symbol_count; i++)
        if (!(image->symbols[i].flags & LP_SYMBOL_LOCAL))
            return false;
    return true;
}

static LpRange library_run(const LpImage *image, uintptr_t anchor)
{
    for (uint32_t i = 1; i < image->symbol_count; i++) {
        const LpSymbol *symbol = &image->symbols[i];
        if (symbol->address > anchor && symbol[-1].address != symbol->address &&
            !(symbol->flags & LP_SYMBOL_LIBRARY))
            return (LpRange){anchor, symbol->address};
    }
    return (LpRange){anchor, image->symbols[image->symbol_count - 1].address + 1};
}

LpRange lp_divide_static_image(LpImage *image, const LpLinkFacts *facts)
{
    const LpSymbol *anchor = lp_symbol_named(image, "__libc_start_main");
    if (!anchor)
        return (LpRange){0};
    Survey survey = {
        .facts = facts,
        .anchor = anchor->address,
        .entry = image->entry,
        .is_glibc = lp_symbol_named(image, "__libc_setup_tls") != NULL,
        /* glibc 2.34 removed this function too */
        .has_libpthread = lp_symbol_named(image, "__libc_csu_init") != NULL,
        .all_are_local = all_are_local(image),
        .lines_mark_program = !facts->has_source_line(anchor->address, facts->context),
        .next_to_library = true,
    };
    for (uint32_t i = image->symbol_count; i--;) {
        LpSymbol *symbol = &image->symbols[i];
        if (!i || symbol[-1].address != symbol->address)
            symbol->flags |= classify(image, symbol, &survey);
    }
    take_out_late_functions(image, &survey);
    LP_EACH (LpSlot, slot, &image->slots)
        if (slot->resolver && lp_symbol_at(image, slot->resolver))
            slot->name = lp_best_symbol_at(image, slot->resolver)->name;
    return library_run(image, anchor->address);
}

void lp_note_static_reference(LpImage *image, uintptr_t address, bool from_library)
{
    LpSymbol *symbol = lp_symbol_around(image, address);
    if (!symbol || !(symbol->flags & LP_SYMBOL_UNDECIDED))
        return;
    symbol->flags &= ~(uint32_t)LP_SYMBOL_UNDECIDED;
    if (from_library)
        symbol->flags |= LP_SYMBOL_LIBRARY;
}
