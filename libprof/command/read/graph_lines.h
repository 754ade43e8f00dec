/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the body of a callgrind file: names, self costs and calls. Only this module changes the
   parser's `graph`. */
#ifndef LP_GRAPH_LINES_H
#define LP_GRAPH_LINES_H

#include "command/read/state.h"

void lp_reset_graph(LpParser *parser);
bool lp_take_cost(LpParser *parser, LpCost *cost);
bool lp_parse_cost_line(LpParser *parser);
bool lp_parse_specification(LpParser *parser); /* reads a line of the form key=value */

#endif
