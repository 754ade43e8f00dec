/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Hashes of a sampled call's arguments and of its results, for telling whether two calls are alike.
   Pointers count by the data that they point to, so equal strings in two places hash alike. */
#ifndef LP_CALL_HASHES_H
#define LP_CALL_HASHES_H

#include "collector/detection/sample.h"

/* To be called before the call runs. It returns 0 if the call cannot be compared with others: its
   data is too long or unreadable, it has side effects, or its arguments do not say all. */
uint64_t lp_hash_arguments(const LpSample *sample);

/* The same, but it leaves out the scanned string. */
uint64_t lp_hash_arguments_but_scanned(const LpSample *sample);

/* To be called just after the call. It covers the result, and any buffer that the call filled. */
uint64_t lp_hash_results(const LpSample *sample);

/* This must be told of each call path of a function that has an LP_ARG_NEW_OBJECT. */
void lp_note_path_that_sets_up_objects(const LpNode *node);

#endif
