/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Writes JSON strings. JSON is written out as it is made, so that no document has to fit in
   memory. */
#ifndef LP_JSON_TEXT_H
#define LP_JSON_TEXT_H

#include <stdio.h>

/* Both functions write a JSON string with its quotes. The output of lp_print_script_text is also
   safe inside an HTML <script>. */
void lp_print_json_text(FILE *stream, const char *text);
void lp_print_script_text(FILE *stream, const char *text);

#endif
