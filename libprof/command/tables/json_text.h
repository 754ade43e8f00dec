/* SPDX-License-Identifier: GPL-2.0-or-later */
/* JSON goes out as it is made, so that no document has to fit in memory. */
#ifndef LP_JSON_TEXT_H
#define LP_JSON_TEXT_H

#include <stdio.h>

/* Both write a JSON string, with its quotes. The second is safe inside an HTML <script>. */
void lp_print_json_text(FILE *stream, const char *text);
void lp_print_script_text(FILE *stream, const char *text);

#endif
