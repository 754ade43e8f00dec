/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Cuts a program's whole cost into pieces that each grow in one way, and fits them.

   A piece is one loop of the user's, the rest of a function, one call into foreign code, or the
   system calls of any of these. Every piece has exact figures. A profile counts a loop only for its
   whole function, so a function is cut either by its loops or by its call paths, and never both. */
#ifndef LP_GROWTH_PIECES_H
#define LP_GROWTH_PIECES_H

#include "command/detail/growth/measures.h"

typedef enum {
    LP_PIECE_OWN_CODE,
    LP_PIECE_FOREIGN_CODE,
    LP_PIECE_SYSTEM_CALLS,
} LpPieceKind;

typedef struct {
    LpPieceKind kind;
    uint32_t context; /* if the piece has several paths, the one that grows most */
    uint32_t loop;    /* the source loop, or LP_NONE */
    LpSeries work;    /* instructions; for system calls, nanoseconds */
    LpSeries ns;
    LpSeries count; /* the passes of own code; or system calls, or the bytes that they move */
    bool counts_bytes;
    LpFit fit;
    LpCurve curve;      /* of `work` */
    double ns_per_work; /* of the work that a larger size adds */
    uint32_t cause;     /* set by lp_find_causes */
} LpPiece;

typedef struct {
    LpPiece *items;
    uint32_t count, capacity;
} LpPieces;

/* The caller frees `items`. */
LpPieces lp_cut_into_pieces(const LpMeasures *measures);

/* The piece's estimated time at any size. */
double lp_piece_ns_at(const LpPiece *piece, const LpSizes *sizes, double size);

/* The passes of a function's own recursion: its calls, and the passes of the loops that are its
   inlined copies. */
LpSeries lp_recursion_passes(const LpMeasures *measures, uint32_t context);

/* Whether the loop is a function's recursion into itself, which the compiler has inlined. */
bool lp_is_recursion_of_holder(const LpMeasures *measures, const LpSourceLoop *loop);

/* The part of a figure of the context's function that falls to the context, by its instructions. */
LpSeries lp_share_of_context(const LpMeasures *measures, uint32_t context, const LpSeries *figure);

#endif
