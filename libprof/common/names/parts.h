/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one parser of demangled names. Private to names/.

   It gives each token to a part. Part 0, the core, is what the shortest form shows. Every other
   part can be left out: one template argument, one parameter, a return type, a suffix. A part holds
   only its own text, so `std::pair<A, B> const&` is the part `std::pair const&` and two children.
 */
#ifndef LP_NAMES_PARTS_H
#define LP_NAMES_PARTS_H

#include "common/base/format.h"
#include "common/names/tokens.h"

/* In the order in which they best tell two names apart. */
typedef enum {
    LP_PART_CORE,
    LP_PART_TRAIT, /* what surrounds the type in Rust's <Type as Trait> */
    LP_PART_ARGUMENT,
    LP_PART_PARAMETER,
    LP_PART_QUALIFIER,
    LP_PART_INLINE,
    LP_PART_TAG,
    LP_PART_RESULT,
    LP_PART_VARIANT,
    LP_PART_CLONE,
    LP_PART_HASH,
    LP_PART_IMPLIED, /* an argument that an alias such as std::string stands for */
} LpPartKind;

typedef struct {
    LpPartKind kind; /* what is nested in a list or a return type is of that one's kind */
    uint32_t parent; /* always an earlier part */
    uint32_t depth;
    uint32_t first, previous; /* in its list, if it is in one; otherwise itself */
    bool is_last;
    bool is_shown, is_list_shown; /* the second is kept in the first part of a list */
} LpPart;

/* Start with {0}; one serves many names in turn. */
typedef struct {
    LpTokens tokens;
    LpPart *parts;
    uint32_t count, capacity;
    uint32_t preamble_count; /* the tokens of an opening such as `virtual thunk to ` */
    uint32_t trait_count;    /* the brackets at the start that are not in the core */
    bool has_parameters;     /* as only C++ has */
} LpParsedName;

/* What is no C, C++ or Rust name is all core. The name must outlast the result. */
void lp_parse_name(LpParsedName *parsed, const char *name);
void lp_parsed_name_free(LpParsedName *parsed);

/* At first only the core is shown. Showing a part also shows those around it. */
void lp_show_part(LpParsedName *parsed, uint32_t part);

typedef enum {
    LP_STYLE_EXACT,
    LP_STYLE_TIDY,     /* >> for > > */
    LP_STYLE_UNSCOPED, /* also, no namespaces outside the core, and only the start of a hash */
    LP_STYLE_TERSE,    /* also, only the last two names of the core */
} LpNameStyle;

/* Appends the shown parts, with `...` for the others of their lists. */
void lp_write_shown(LpWriter *out, const LpParsedName *parsed, LpNameStyle style);

#endif
