/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Works out who else may use the descriptors that a call path reads, writes or seeks in.

   A buffer is invisible only to the code that owns it. For example, a shell reads a pipe one byte
   at a time, because a command that it starts must get the rest. */
#ifndef LP_SHARING_H
#define LP_SHARING_H

#include "collector/detection/watches.h"

typedef enum {
    LP_INHERITED = 1 << 0,     /* it is a standard stream, or this program did not open it */
    LP_LEFT_UNREAD = 1 << 1,   /* it is inherited, and no read has reached its end */
    LP_FROM_PARENT = 1 << 2,   /* it was open when this process was forked */
    LP_PASSED_BEFORE = 1 << 3, /* a child was started with it, before the path used it */
    LP_PASSED_ON = 1 << 4,     /* another program or a child got it afterwards, before its end */
    LP_USED_BY_THREADS = 1 << 5,
    LP_APPENDS = 1 << 6, /* O_APPEND, which serves to share a file among writers */
    LP_SYNCS = 1 << 7,   /* O_SYNC or O_DSYNC */

    /* The program has made its stream unbuffered or line-buffered, as for a reader that waits. */
    LP_HAS_CHOSEN_NO_BUFFER = 1 << 8,
} LpSharing;

/* With any of these, reading ahead could take input from someone else. */
enum { LP_HAS_OTHER_READERS = LP_LEFT_UNREAD | LP_FROM_PARENT | LP_PASSED_ON | LP_USED_BY_THREADS };

/* With any of these, a buffer that fills in the middle of a record could tear that record. */
enum {
    LP_HAS_OTHER_WRITERS =
        LP_FROM_PARENT | LP_PASSED_BEFORE | LP_PASSED_ON | LP_USED_BY_THREADS | LP_APPENDS
};

/* This must be told of every system call, before the detectors are. */
void lp_sharing_after_system_call(const LpSystemCall *call);

/* All open descriptors are about to go to another program. */
void lp_note_passing_on(void);

/* The program is calling setvbuf or the like. `sp` is the stack pointer on entry to that. */
void lp_note_buffering_call(const char *libc_function, uintptr_t sp);

/* Notes that the path has wasted this system call, which works on a descriptor. */
void lp_note_descriptor_use(const LpWatch *watch, const LpSystemCall *call);

/* The LpSharing bits of all the descriptors that were noted for the path. */
unsigned lp_sharing_of(const LpWatch *watch);

/* To be called when the watches are cleared. */
void lp_sharing_forget_watches(void);

#endif
