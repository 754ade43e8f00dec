/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads an ELF file into an LpImage, which owns its memory until lp_image_free. */
#ifndef LP_IMAGE_READER_H
#define LP_IMAGE_READER_H

#include "collector/elf/image.h"

typedef struct {
    /* reads all the bytes, or fails */
    bool (*read)(void *context, uint64_t offset, void *bytes, size_t size);
    void *context;
    uint64_t size;
} LpImageFile;

/* Returns false unless the file is an ELF file of the tool's word size. A damaged table is left out
   of the image. */
bool lp_image_read(LpImage *image, const LpImageFile *file);
void lp_image_free(LpImage *image);

/* Puts the symbols in order again, after their addresses have been changed. */
void lp_image_sort_symbols(LpImage *image);

#endif
