/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The C++ standard library: libstdc++ and libc++. They share their public names, so they share
   the rows. Of a row's inner names, those of libstdc++ come first.

   Without debug information an inlined function is not seen, and the user's code seems to call
   the inner functions itself. So `calls` has some of those too. */
#include "common/advice/known_functions.h"

static const char *const destructors[] = {
    "*::~*", "operator delete*", "std::*string::operator=", "std::vector::operator=", NULL};
static const char *const container_destructors[] = {"std::*map::~*", "std::*set::~*", NULL};

/* The forms of get that fill a buffer are told apart by the star in their parameters. */
static const char *const character_input[] = {"std::*istream::get", "std::*istream::peek",
                                              "std::*istream::unget", "std::*istream::putback",
                                              NULL};

// clang-format off
static const LpOperation operations[] = {
    {.kind = "repeated-setup",
     .calls = LP_NAMES("std::*regex::basic_regex", "std::__detail::_Compiler::_Compiler",
                       "std::*regex::__parse"),
     .teardown = LP_NAMES("std::*regex::~basic_regex", "std::locale::~locale",
                          "std::_Sp_counted_base::_M_release*"),
     .least_uses = 20,
     .evidence = "A std::regex was compiled {wasteful} times.",
     .remedy = "If the pattern is the same each time, compile it once, "
               "as a static const std::regex."},

    {.kind = "repeated-setup",
     .calls = LP_NAMES("std::*stringstream::basic_*stringstream", "std::ios_base::ios_base",
                       "std::ios_base::init"),
     .teardown = LP_NAMES("std::*stringstream::~*", "std::ios_base::~ios_base", "std::*ios::init"),
     .evidence = "A stream was constructed {wasteful} times.",
     .remedy = "Keep one stream for all the items. "
               "Reset a string stream's state, text and format between them."},

    {.kind = "repeated-setup",
     .calls = LP_NAMES("std::locale::locale"),
     .inside = LP_NAMES("newlocale", "__newlocale"),
     .teardown = LP_NAMES("std::locale::~locale"),
     .least_uses = 20,
     .evidence = "A std::locale was constructed by name {wasteful} times.",
     .remedy = "If the locale is the same each time, construct it once and keep it."},

    {.kind = "repeated-setup",
     .calls = LP_NAMES("std::*map::*map", "std::*set::*set"),
     .teardown = container_destructors,
     .fills_container = true,
     .least_percent = 5,
     .evidence = "A map or set was built and destroyed again and again, "
                 "with {wasteful} allocations.",
     .remedy = "If its contents are the same each time, and are only read, make it static const."},

    {.kind = "repeated-setup",
     .calls = LP_NAMES("std::*map::operator[]", "std::*map::insert*", "std::*map::*emplace*",
                       "std::*set::insert", "std::*set::emplace*"),
     .teardown = container_destructors,
     .fills_container = true,
     .is_mended_in_caller = true,
     .least_percent = 10,
     .evidence = "A map or set was filled and destroyed again and again, "
                 "with {wasteful} allocations.",
     .remedy = "If it gets the same contents each time, do this once, and keep the result."},

    {.kind = "costly-operation",
     .inside = LP_NAMES("__cxa_throw", "__cxa_rethrow", "std::__throw_*"),
     .teardown = LP_NAMES("__cxa_begin_catch", "__cxa_end_catch", "__cxa_allocate_exception",
                          "_Unwind_Resume"),
     .costs_only_inside = true,
     .evidence = "{wasteful} exceptions were thrown.",
     .remedy = "If this outcome is common, test for it first or return it as a value, "
               "as std::from_chars does."},

    {.kind = "costly-operation",
     .calls = LP_NAMES("__dynamic_cast", "std::dynamic_pointer_cast"),
     .inside = LP_NAMES("__dynamic_cast"),
     .costs_only_inside = true,
     .saved_percent = 90,
     .least_percent = 5,
     .evidence = "{wasteful} uses of dynamic_cast searched a class hierarchy.",
     .remedy = "If the classes are yours, ask the object through a virtual function instead."},

    {.kind = "costly-operation",
     .calls = character_input,
     .unless_name_has = "*",
     .inside = LP_NAMES("__gnu_cxx::stdio_sync_filebuf::*"),
     .costs_only_inside = true,
     .is_one_cause = true,
     .evidence = "Reading std::cin by characters made {wasteful} calls to stay in step with stdio.",
     .remedy = "If one thread uses the standard streams, and never through stdio, "
               "call std::ios::sync_with_stdio(false) first."},

    {.kind = "costly-operation",
     .calls = character_input,
     .unless_name_has = "*",
     .saved_percent = 90,
     .is_one_cause = true,
     .evidence = "{wasteful} calls each prepared an input stream for very little data.",
     .remedy = "Unless a read must flush a prompt, use sbumpc, sgetc and sungetc on its rdbuf(), "
               "and test for EOF yourself."},

    {.kind = "costly-operation",
     .calls = LP_NAMES("std::*ostream::put"),
     .saved_percent = 80,
     .least_percent = 5,
     .evidence = "{wasteful} calls of put each prepared an output stream for one character.",
     .remedy = "Gather the characters in a string, and write that in one call."},

    {.kind = "temporary-copy",
     .calls = LP_NAMES(LP_COPY_CONSTRUCTOR),
     .teardown = destructors,
     .evidence = "Copying objects that were destroyed again took {wasteful} allocations.",
     .remedy = "If the copy is only read, take a const reference instead, "
               "as in f(const T &x) or const auto &x."},

    {.kind = "temporary-copy",
     .calls = LP_NAMES("std::*string::substr"),
     .teardown = destructors,
     .evidence = "Copying substrings that were destroyed again took {wasteful} allocations.",
     .remedy = "If the part is only read, and the string outlives it, "
               "take it from a std::string_view."},

    /* With a temporary as its operand, + appends in place. */
    {.kind = "temporary-copy",
     .calls = LP_NAMES("std::operator+"),
     .unless_name_has = "&&",
     .teardown = destructors,
     .evidence = "Joining strings with + copied both, and took {wasteful} allocations.",
     .remedy = "Append to a string that you keep: write s += x, not s = s + x."},

    {.kind = "regrowth",
     .calls = LP_NAMES("std::vector::*", "std::*string::push_back", "std::*string::append",
                       "std::*string::operator+="),
     .inside = LP_NAMES("std::vector::_M_realloc_*", "std::*string::_M_mutate",
                        "std::vector::__*_back_slow_path", "std::*string::__grow_by*"),
     .teardown = destructors,
     .costs_only_inside = true,
     .least_uses = 10,
     .least_percent = 5,
     .evidence = "A vector or string outgrew its memory {wasteful} times.",
     .remedy = "Call reserve() with its final size first, "
               "or keep one and clear() it for each item."},
};
// clang-format on

const LpLibraryTable lp_cxx_table = {
    .operations = operations,
    .operation_count = LP_LENGTH(operations),
};
