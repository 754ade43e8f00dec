/* SPDX-License-Identifier: GPL-2.0-or-later */
/* One unit's table of files and lines.

   libdw's reader does not serve. It sorts all sequences into one list, where the rows of discarded
   functions mix with live ones, and it gives the files only after it has read every row. */
#ifndef LP_DEBUGINFO_LINE_PROGRAM_H
#define LP_DEBUGINFO_LINE_PROGRAM_H

#include "common/base/text.h"
#include "debuginfo/elf_file.h"

typedef struct LpLineProgram LpLineProgram;

/* The sections of one file. They are libelf's. */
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

/* Call it after lp_elf_begin_dwarf, which decompresses them. */
LpLineSections lp_line_sections(const LpElfFile *file);

/* Reads the header alone, and returns NULL if that is damaged. The arguments must outlast it. */
LpLineProgram *lp_line_program_open(const LpLineSections *sections, uint64_t offset,
                                    const char *unit_directory, const char *object_directory);
void lp_line_program_close(LpLineProgram *program); /* accepts NULL */

/* The path of a numbered file, or LP_UNKNOWN. Always pass the same pool. */
LpText lp_line_program_file(LpLineProgram *program, uint64_t number, LpTexts *texts);

/* Reads the sequences that start in `code`, once. Returns false if the program is damaged. */
bool lp_line_program_run(LpLineProgram *program, LpSpanIndex *code);

/* The sequences that lp_line_program_run has read. */
uint32_t lp_line_sequence_count(const LpLineProgram *program);
LpLineSequence lp_line_sequence(const LpLineProgram *program, uint32_t number);

/* The row that covers the address, or NULL. Of several at one address it is the last that covers
   the instruction, while the first, at a function's entry, is that function's own. */
const LpLineRow *lp_line_row_at(LpLineProgram *program, uint64_t address);
const LpLineRow *lp_first_line_row_at(LpLineProgram *program, uint64_t address);

#endif
