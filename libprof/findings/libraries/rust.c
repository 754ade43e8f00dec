/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Rust's standard library, from version 1.63 on. Its inner names change between versions, so some
   rows have several for one function. */
#include "common/advice/known_functions.h"

static const char *const drops[] = {"core::ptr::drop_in_place", "core::mem::drop", NULL};

// clang-format off
static const LpOperation operations[] = {
    /* The default hasher, SipHash, is mostly inlined into the table's code, and is about half of a
       look-up. Only it asks for random keys. A look-up with a cheap hasher takes about 40
       instructions. */
    {.kind = "costly-operation",
     .calls = LP_NAMES("std::collections::hash::*::insert", "std::collections::hash::*::get*",
                       "std::collections::hash::*::contains*", "std::collections::hash::*::entry",
                       "std::collections::hash::*::remove", "std::collections::hash::*::index",
                       "hashbrown::map::HashMap::insert", "hashbrown::*::rustc_entry",
                       "core::hash::BuildHasher::hash_one"),
     .least_instructions = 80,
     .if_run_calls = "*::hashmap_random_keys*",
     .saved_percent = 45,
     .is_one_cause = true,
     .least_percent = 5,
     .evidence = "Look-ups in hash tables made {wasteful} calls, "
                 "and the run uses the default hasher.",
     .remedy = "If this table has that hasher, and no attacker chooses its keys, "
               "give it a cheaper one, such as FxHash or FNV."},

    {.kind = "costly-operation",
     .inside = LP_NAMES("core::panicking::panic_fmt", "std::panicking::begin_panic",
                        "std::panic::resume_unwind"),
     .costs_only_inside = true,
     .evidence = "{wasteful} panics were raised.",
     .remedy = "If this outcome is common, return it in a Result or an Option."},

    {.kind = "temporary-copy",
     .calls = LP_NAMES(LP_RUST_CLONE, "*::to_vec", "*::to_owned"),
     .teardown = drops,
     .evidence = "Cloning values that were dropped again took {wasteful} allocations.",
     .remedy = "If the clone is only read, borrow the value. "
               "If it is kept to undo a change, undo just that change."},

    {.kind = "temporary-copy",
     .calls = LP_NAMES("*::to_string", "*::to_owned", "*::into", "alloc::string::String::from"),
     .inside = LP_NAMES("*str*::to_owned"),
     .teardown = drops,
     .evidence = "Copying text into Strings that were dropped again took {wasteful} allocations.",
     .remedy = "If the text is only read, and outlives the String, keep it as a &str."},

    {.kind = "regrowth",
     .calls = LP_NAMES("alloc::vec::Vec::push", "alloc::vec::Vec::extend*",
                       "alloc::string::String::push*", "alloc::raw_vec::*"),
     .inside = LP_NAMES("alloc::raw_vec::*::grow_one", "alloc::raw_vec::*::reserve_for_push",
                        "alloc::raw_vec::*::do_reserve_and_handle"),
     .teardown = drops,
     .costs_only_inside = true,
     .least_uses = 10,
     .least_percent = 5,
     .evidence = "A Vec or String outgrew its memory {wasteful} times.",
     .remedy = "Make it with with_capacity, or keep one and clear() it for each item."},
};
// clang-format on

const LpLibraryTable lp_rust_table = {
    .operations = operations,
    .operation_count = LP_LENGTH(operations),
};
