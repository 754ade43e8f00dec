/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes the parts of the call graph's lines: names, positions and costs. A name is spelt at its
   first use, and is given by its id after that. */
#ifndef LP_GRAPH_WORDS_H
#define LP_GRAPH_WORDS_H

#include "common/profile/write/state.h"

/* `key` is the word before the equals sign, such as "fi". */
void lp_emit_file(LpEmitter *emitter, const char *key, LpText file);

/* These two write the three lines that name a function: the next callee if `called`, and otherwise
   the function that has the costs that follow. `name` is NULL if the id has been defined before. */
void lp_emit_function(LpEmitter *emitter, uint32_t index, bool called);
void lp_emit_name_of_function(LpEmitter *emitter, LpText object, LpText file, uint32_t id,
                              const char *name, bool called);

/* `address` and `line` are the callee's. */
void lp_emit_calls(LpEmitter *emitter, uint64_t calls, uint64_t address, uint32_t line);

/* A position begins a line, and a cost ends it. */
void lp_emit_position(LpEmitter *emitter, uint64_t address, uint32_t line);
void lp_emit_cost(LpEmitter *emitter, LpCost cost);

#endif
