/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The C library's threads and processes, and the same as C++ and Rust offer them. */
#include "common/advice/known_functions.h"

// clang-format off
static const LpOperation operations[] = {
    {.kind = "repeated-setup",
     .calls = LP_NAMES("pthread_create", "thrd_create", "std::thread::*", "std::jthread::jthread",
                       "std::async", "std::vector::emplace_back"),
     .inside = LP_NAMES("pthread_create", "thrd_create"),
     .teardown = LP_NAMES("pthread_join", "pthread_detach", "thrd_join", "std::thread::*join",
                          "std::thread::detach", "std::jthread::~jthread"),
     .starts_thread = true,
     .evidence = "{wasteful} threads were started, and many had ended before others began.",
     .remedy = "Start a few threads once, and hand the tasks to them. "
               "If you only wait for the thread, call its function instead."},

    {.kind = "repeated-setup",
     .calls = LP_NAMES("system", "popen"),
     .least_uses = 20,
     .least_percent = 5,
     .evidence = "A shell was started {wasteful} times.",
     .remedy = "If the command can take many items, run it once for all of them."},
};
// clang-format on

const LpLibraryTable lp_threads_table = {
    .operations = operations,
    .operation_count = LP_LENGTH(operations),
};
