/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Links an exit of one block of x86-64 host code to the next block.

   Valgrind's own link stores the guest's instruction pointer, and jumps to the next block. That
   block may first lower the counter of the time slice, and jump over the code that ends the slice.
   These links store the pointer only if the slice has ended, and take one jump in either case. So
   the next block must not rely on the stored pointer.

   Each function changes nothing, and returns false, unless it finds exactly the bytes that it
   expects. `place` is the part of the exit that Valgrind would patch. `link_request` is the
   function that the exit calls while it is not linked. */
#ifndef LP_LINKS_H
#define LP_LINKS_H

#include "common/base/host.h"

/* A link takes this many bytes, some of which lie before the place. */
enum { LP_LINK_SIZE = 20, LP_LINK_BYTES_BEFORE_PLACE = 7 };

/* `target` is the start of a block, or the point just after its check of the time slice. */
bool lp_link_exit(uint8_t *place, const void *link_request, const uint8_t *target);
bool lp_unlink_exit(uint8_t *place, const void *link_request, const uint8_t *target);

#endif
