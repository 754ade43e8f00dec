/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads one unit's table of files and lines, which DWARF encodes as a program for a state machine.

   libdw's reader is unsuitable for two reasons. It sorts all sequences into one list, in which the
   rows of functions that the linker discarded mix with live rows. And it gives the file names only
   after it has read every row. */
#ifndef LP_DEBUGINFO_LINE_PROGRAM_H
#define LP_DEBUGINFO_LINE_PROGRAM_H

#include "common/base/text.h"
#include "debuginfo/elf_file.h"

typedef struct LpLineProgram LpLineProgram;

/* The sections of one file that hold line programs and their strings. libelf owns the data. */
typedef struct {
    Elf_Data programs, strings, line_strings;
    bool is_big_endian;
} LpLineSections;

typedef struct {
    uint64_t address;
    uint32_t file : 31;
    uint32_t is_statement : 1; /* a debugger would stop here */
    uint32_t line;
} LpLineRow;

/* The rows of one unbroken run of code, by rising address. */
typedef struct {
    const LpLineRow *rows;
    uint32_t count;
    uint64_t end; /* the address after the code */
} LpLineSequence;

/* Call this after lp_elf_begin_dwarf, which decompresses the sections. */
LpLineSections lp_line_sections(const LpElfFile *file);

/* Reads only the program's header, and returns NULL if the header is damaged. The arguments must
   outlast the result. */
LpLineProgram *lp_line_program_open(const LpLineSections *sections, uint64_t offset,
                                    const char *unit_directory, const char *object_directory);
void lp_line_program_close(LpLineProgram *program); /* accepts NULL */

/* Returns the path of the file with this number, or LP_UNKNOWN. The result is cached, so always
   pass the same `texts`. */
LpText lp_line_program_file(LpLineProgram *program, uint64_t number, LpTexts *texts);

/* Reads the sequences that start within `code`. A second call reads nothing. Returns false if the
   program is damaged. */
bool lp_line_program_run(LpLineProgram *program, LpSpanIndex *code);

/* The sequences that lp_line_program_run has read. */
uint32_t lp_line_sequence_count(const LpLineProgram *program);
LpLineSequence lp_line_sequence(const LpLineProgram *program, uint32_t number);

/* Both functions return the row that covers the address, or NULL. Several rows may share an
   address. lp_line_row_at takes the last, which describes the instruction. lp_first_line_row_at
   takes the first, which at a function's entry describes the function itself. */
const LpLineRow *lp_line_row_at(LpLineProgram *program, uint64_t address);
const LpLineRow *lp_first_line_row_at(LpLineProgram *program, uint64_t address);

#endif
