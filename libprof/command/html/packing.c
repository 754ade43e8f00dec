/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/packing.h"

#include <zlib.h>

#include "common/base/host.h"
#include "hosted/host.h"

/* Higher levels take several times as long, and make the page only a little smaller. */
enum { COMPRESSION_LEVEL = 4 };

static void write_base64(FILE *stream, const unsigned char *bytes, size_t size)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t start = 0; start < size; start += 3) {
        size_t left = size - start;
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++)
            group = group << 8 | (i < left ? bytes[start + i] : 0);
        for (size_t i = 0; i < 4; i++)
            putc_unlocked(i <= left ? digits[group >> (18 - 6 * i) & 63] : '=', stream);
    }
}

void lp_write_packed(FILE *stream, const char *bytes, size_t size)
{
    uLongf packed_size = compressBound(size);
    Bytef *packed = lp_allocate(packed_size, 1);
    /* The buffer is large enough for any input, so only a lack of memory can make this fail. */
    if (compress2(packed, &packed_size, (const Bytef *)bytes, size, COMPRESSION_LEVEL) != Z_OK)
        lp_out_of_memory();
    write_base64(stream, packed, packed_size);
    lp_free(packed);
}
