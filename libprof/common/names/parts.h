/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The one parser of demangled names. Private to names/.

   The parser assigns each token to a part. Part 0, the core, is what the shortest form of the name
   shows. Every other part can be left out: one template argument, one parameter, a return type or a
   suffix. For example, `int ns::f<T>(char)` has the core `ns::f`, and the parts `int`, `T` and
   `char`.

   A part holds only its own text. So `std::pair<A, B> const&` is the part `std::pair const&` with
   two children. */
#ifndef LP_NAMES_PARTS_H
#define LP_NAMES_PARTS_H

#include "common/base/format.h"
#include "common/names/tokens.h"

/* The kinds of part, starting with those that best tell two names apart. */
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
    LP_PART_IMPLIED, /* A template argument that an alias hides, as std::string hides `char`. */
} LpPartKind;

typedef struct {
    LpPartKind kind; /* a part nested in a list or a return type has its parent's kind */
    uint32_t parent; /* always an earlier part */
    uint32_t depth;
    /* The first and the previous part of its list. If it is in no list, both are the part
       itself. */
    uint32_t first, previous;
    bool is_last;
    bool is_shown, is_list_shown; /* is_list_shown is valid in a list's first part */
} LpPart;

/* Start with {0}. One LpParsedName can be used for many names in turn. */
typedef struct {
    LpTokens tokens;
    LpPart *parts;
    uint32_t count, capacity;
    uint32_t preamble_count; /* the tokens of an opening such as `virtual thunk to ` */
    uint32_t trait_count;    /* the brackets at the start that are not in the core */
    bool has_parameters;     /* only a C++ name has them */
} LpParsedName;

/* If the text is not a C, C++ or Rust name, all of it is the core. The name must outlast the
   result. */
void lp_parse_name(LpParsedName *parsed, const char *name);
void lp_parsed_name_free(LpParsedName *parsed);

/* At first only the core is shown. Showing a part also shows the parts that enclose it. */
void lp_show_part(LpParsedName *parsed, uint32_t part);

typedef enum {
    LP_STYLE_EXACT,
    LP_STYLE_TIDY,     /* writes >> instead of > > */
    LP_STYLE_UNSCOPED, /* as TIDY, with hashes cut and no namespaces outside the core */
    LP_STYLE_TERSE,    /* as UNSCOPED, with only the last two names of the core */
} LpNameStyle;

/* Appends the shown parts. The hidden parts of a shown list become `...`. */
void lp_write_shown(LpWriter *out, const LpParsedName *parsed, LpNameStyle style);

#endif
