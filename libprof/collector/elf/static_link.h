/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Tells the C library's code from the program's in a static executable.

   The linker puts the C library last, with __libc_start_main (the "anchor") at or near its start.
   For example:

       main  parse  sin  | __libc_start_main  malloc  _Unwind_Resume  strlen
       program      libm | libc                       program         libc

   A function after the anchor is the library's. The exceptions are functions with names that a C
   library would not export, and the static functions around them.

   A function before the anchor is the library's if it has one of the library's public names and
   lies where the linker puts such functions. A private function there is the library's if the
   library calls it first.

   A name that is newer than our table counts as public if it follows the library's naming
   habits. */
#ifndef LP_STATIC_LINK_H
#define LP_STATIC_LINK_H

#include "collector/elf/image.h"

typedef enum {
    LP_NAME_UNKNOWN,
    LP_NAME_OF_LIBC,
    LP_NAME_OF_SIDE_LIBRARY, /* libm and others, which glibc keeps in archives of their own */
    LP_NAME_OF_FORMER_SIDE_LIBRARY, /* libpthread and others, which joined libc in glibc 2.34 */
    LP_NAME_OF_MUSL,                /* a name that musl has and glibc lacks */
} LpNameOrigin;

typedef struct {
    LpNameOrigin (*origin_of)(const char *name);
    bool (*has_source_line)(uintptr_t address, void *context);
    void *context;
} LpLinkFacts;

/* Sets the symbols' PUBLIC, LIBRARY and UNDECIDED flags. Returns the longest run of code from
   __libc_start_main on that is all the library's, which is empty if there is no such function. */
LpRange lp_divide_static_image(LpImage *image, const LpLinkFacts *facts);

/* Notes that code in the library, or in the program, calls or jumps directly to `address`. That
   decides whose function it is, if it was still undecided. */
void lp_note_static_reference(LpImage *image, uintptr_t address, bool from_library);

#endif
