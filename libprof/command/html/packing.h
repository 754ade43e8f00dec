/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Compresses data into a form that can stand in a page. viewer/page_data.js reads it. */
#ifndef LP_PACKING_H
#define LP_PACKING_H

#include <stdio.h>

/* Writes the bytes in zlib's format, as base64 without line breaks. */
void lp_write_packed(FILE *stream, const char *bytes, size_t size);

#endif
