/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/line_program.h"

#include <dwarf.h>
#include <string.h>

#include "debuginfo/paths.h"
#include "debuginfo/source_paths.h"

/* A read past the end gives 0 or "", and sets `failed`. */
typedef struct {
    const uint8_t *at, *end;
    bool is_big_endian, failed;
} Cursor;

typedef struct {
    const char *name;
    uint64_t directory;
    LpText path;
} Entry;

typedef struct {
    Entry *entries;
    uint32_t count;
} Entries;

typedef struct {
    uint32_t first, end; /* indexes into the program's rows */
    uint64_t end_address;
} Sequence;

struct LpLineProgram {
    const LpLineSections *sections;
    const char *unit_directory, *object_directory;
    uint8_t offset_size, instruction_size, line_range, opcode_base;
    int8_t line_base;
    bool starts_as_statement;
    const uint8_t *operand_counts;
    Entries directories, files;
    Cursor opcodes;

    LpLineRow *rows;
    Sequence *sequences;
    uint32_t row_count, sequence_count;
    LpSpanIndex sequence_spans;
};

static const uint8_t *take(Cursor *cursor, uint64_t size)
{
    const uint8_t *start = cursor->at;
    bool fits = size <= (uint64_t)(cursor->end - start);
    cursor->failed |= !fits;
    cursor->at = fits ? start + size : cursor->end;
    return fits ? start : NULL;
}

static Cursor take_part(Cursor *cursor, uint64_t size)
{
    Cursor part = *cursor;
    part.failed |= !take(cursor, size);
    part.end = cursor->at;
    return part;
}

static uint64_t read_fixed(Cursor *cursor, size_t size)
{
    const uint8_t *bytes = take(cursor, size);
    uint64_t value = 0;
    for (size_t i = 0; bytes && i < size; i++)
        value = value << 8 | bytes[cursor->is_big_endian ? i : size - 1 - i];
    return value;
}

static uint64_t read_leb128(Cursor *cursor, bool is_signed)
{
    uint64_t value = 0, weight = 1, byte;
    do {
        byte = read_fixed(cursor, 1);
        value += (byte & 0x7f) * weight;
        weight <<= 7;
    } while (byte & 0x80);
    return is_signed && byte & 0x40 ? value - weight : value;
}

static const char *read_string(Cursor *cursor)
{
    size_t length = strnlen((const char *)cursor->at, (size_t)(cursor->end - cursor->at));
    return (const char *)take(cursor, length + 1) ?: "";
}

static Cursor cursor_in(const Elf_Data *section, uint64_t offset, bool is_big_endian)
{
    const uint8_t *bytes = section->d_buf ?: "";
    Cursor cursor = {bytes, bytes + section->d_size, is_big_endian, false};
    take(&cursor, offset);
    return cursor;
}

static Elf_Data section_data(Elf *elf, const char *name)
{
    Elf_Data *data = elf_getdata(lp_elf_debug_section(elf, name), NULL);
    return data && data->d_buf ? *data : (Elf_Data){0};
}

LpLineSections lp_line_sections(const LpElfFile *file)
{
    const char *identity = elf_getident(file->elf, NULL);
    return (LpLineSections){section_data(file->elf, "line"), section_data(file->elf, "str"),
                            section_data(file->elf, "line_str"), identity[EI_DATA] == ELFDATA2MSB};
}

static void add_entry(Entries *list, const char *name, uint64_t directory)
{
    list->entries = lp_with_room(list->entries, list->count, sizeof *list->entries);
    list->entries[list->count++] = (Entry){name, directory, LP_UNKNOWN};
}

/* Before DWARF 5, directory 0 stands for the unit's own directory, and file numbers start at 1.
   Neither is in the header, so each list gets an empty first entry. */
static void read_old_entries(LpLineProgram *program, Cursor *header)
{
    add_entry(&program->directories, "", 0);
    for (const char *name; *(name = read_string(header));)
        add_entry(&program->directories, name, 0);
    add_entry(&program->files, "", 0);
    for (const char *name; *(name = read_string(header));) {
        add_entry(&program->files, name, read_leb128(header, false));
        read_leb128(header, false); /* skips the modification time */
        read_leb128(header, false); /* skips the file's size */
    }
}

static uint64_t read_form(const LpLineProgram *program, Cursor *header, uint64_t form,
                          const char **text)
{
    switch (form) {
    case DW_FORM_string:
        *text = read_string(header);
        return 0;
    case DW_FORM_strp:
    case DW_FORM_line_strp: {
        const LpLineSections *sections = program->sections;
        Cursor pool = cursor_in(form == DW_FORM_strp ? &sections->strings : &sections->line_strings,
                                read_fixed(header, program->offset_size), false);
        *text = read_string(&pool);
        header->failed |= pool.failed;
        return 0;
    }
    case DW_FORM_udata:
        return read_leb128(header, false);
    case DW_FORM_data1:
        return read_fixed(header, 1);
    case DW_FORM_data2:
        return read_fixed(header, 2);
    case DW_FORM_data4:
        return read_fixed(header, 4);
    case DW_FORM_data8:
        return read_fixed(header, 8);
    case DW_FORM_data16:
        return read_fixed(header, 16);
    case DW_FORM_block:
        take(header, read_leb128(header, false));
        return 0;
    default:
        header->failed = true;
        return 0;
    }
}

static void read_entries(const LpLineProgram *program, Cursor *header, Entries *list)
{
    uint64_t field_count = read_fixed(header, 1);
    const Cursor first_field = *header;
    for (uint64_t i = 0; i < 2 * field_count; i++)
        read_leb128(header, false);
    for (uint64_t left = read_leb128(header, false); left && !header->failed; left--) {
        Cursor fields = first_field;
        const char *name = NULL;
        uint64_t directory = 0;
        for (uint64_t i = 0; i < field_count; i++) {
            const char *text = NULL;
            uint64_t content = read_leb128(&fields, false);
            uint64_t number = read_form(program, header, read_leb128(&fields, false), &text);
            if (content == DW_LNCT_path)
                name = text;
            else if (content == DW_LNCT_directory_index)
                directory = number;
        }
        header->failed |= !name;
        add_entry(list, name, directory);
    }
}

static bool read_header(LpLineProgram *program, Cursor section)
{
    uint64_t length = read_fixed(&section, 4);
    program->offset_size = length == DWARF3_LENGTH_64_BIT ? 8 : 4;
    Cursor unit = take_part(&section, program->offset_size == 8 ? read_fixed(&section, 8) : length);
    uint64_t version = read_fixed(&unit, 2);
    if (version >= 5)
        take(&unit, 2); /* skips the sizes of an address and a segment selector */
    Cursor header = take_part(&unit, read_fixed(&unit, program->offset_size));
    program->opcodes = unit;
    program->instruction_size = (uint8_t)read_fixed(&header, 1);
    if (version >= 4)
        take(&header, 1); /* skips the number of operations per instruction */
    program->starts_as_statement = read_fixed(&header, 1);
    program->line_base = (int8_t)read_fixed(&header, 1);
    program->line_range = (uint8_t)read_fixed(&header, 1);
    program->opcode_base = (uint8_t)read_fixed(&header, 1);
    program->operand_counts = take(&header, program->opcode_base - 1U);
    if (version >= 5) {
        read_entries(program, &header, &program->directories);
        read_entries(program, &header, &program->files);
    } else {
        read_old_entries(program, &header);
    }
    return !header.failed && version >= 2 && version <= 5 && program->line_range;
}

LpLineProgram *lp_line_program_open(const LpLineSections *sections, uint64_t offset,
                                    const char *unit_directory, const char *object_directory)
{
    LpLineProgram *program = lp_allocate(1, sizeof *program);
    program->sections = sections;
    program->unit_directory = unit_directory;
    program->object_directory = object_directory;
    if (read_header(program, cursor_in(&sections->programs, offset, sections->is_big_endian)))
        return program;
    lp_line_program_close(program);
    return NULL;
}

void lp_line_program_close(LpLineProgram *program)
{
    if (!program)
        return;
    lp_free(program->directories.entries);
    lp_free(program->files.entries);
    lp_free(program->rows);
    lp_free(program->sequences);
    lp_spans_free(&program->sequence_spans);
    lp_free(program);
}

LpText lp_line_program_file(LpLineProgram *program, uint64_t number, LpTexts *texts)
{
    if (number >= program->files.count)
        return LP_UNKNOWN;
    Entry *file = &program->files.entries[number];
    if (file->path || !*file->name || file->directory >= program->directories.count)
        return file->path;

    /* In DWARF 5, directory 0 repeats the unit's directory, which may be relative. It is skipped
       here, or it would be prefixed twice. */
    const Entry *directories = program->directories.entries;
    char *name = lp_path_in(file->directory ? directories[file->directory].name : "", file->name);
    char *path = lp_source_path(program->object_directory,
                                program->unit_directory ?: directories[0].name, name);
    file->path = lp_intern(texts, path);
    lp_free(path);
    lp_free(name);
    return file->path;
}

static void add_row(LpLineProgram *program, LpLineRow row)
{
    program->rows = lp_with_room(program->rows, program->row_count, sizeof row);
    program->rows[program->row_count++] = row;
}

/* Returns whether the sequence has ended. */
static bool run_extended_opcode(Cursor *opcodes, LpLineRow *row)
{
    Cursor operation = take_part(opcodes, read_leb128(opcodes, false));
    uint64_t opcode = read_fixed(&operation, 1);
    if (opcode == DW_LNE_set_address)
        row->address = read_fixed(&operation, (size_t)(operation.end - operation.at));
    return opcode == DW_LNE_end_sequence;
}

/* Returns the address at which the sequence ends. */
static uint64_t run_sequence(LpLineProgram *program)
{
    Cursor *opcodes = &program->opcodes;
    uint64_t step = program->instruction_size;
    LpLineRow row = {.file = 1, .is_statement = program->starts_as_statement, .line = 1};
    while (opcodes->at < opcodes->end) {
        unsigned opcode = (unsigned)read_fixed(opcodes, 1);
        if (opcode >= program->opcode_base) {
            opcode -= program->opcode_base;
            row.address += opcode / program->line_range * step;
            row.line += (uint32_t)program->line_base + opcode % program->line_range;
            add_row(program, row);
            continue;
        }
        switch (opcode) {
        case 0:
            if (run_extended_opcode(opcodes, &row))
                return row.address;
            break;
        case DW_LNS_copy:
            add_row(program, row);
            break;
        case DW_LNS_advance_pc:
            row.address += read_leb128(opcodes, false) * step;
            break;
        case DW_LNS_const_add_pc:
            row.address += (UINT8_MAX - program->opcode_base) / program->line_range * step;
            break;
        case DW_LNS_fixed_advance_pc:
            row.address += read_fixed(opcodes, 2);
            break;
        case DW_LNS_advance_line:
            row.line += (uint32_t)read_leb128(opcodes, true);
            break;
        case DW_LNS_negate_stmt:
            row.is_statement = !row.is_statement;
            break;
        case DW_LNS_set_file:
            row.file = (uint32_t)read_leb128(opcodes, false);
            break;
        default:
            for (unsigned i = 0; i < program->operand_counts[opcode - 1]; i++)
                read_leb128(opcodes, false);
        }
    }
    return row.address;
}

bool lp_line_program_run(LpLineProgram *program, LpSpanIndex *code)
{
    while (program->opcodes.at < program->opcodes.end) {
        uint32_t first = program->row_count, number = program->sequence_count;
        uint64_t end = run_sequence(program);
        if (first == program->row_count || !lp_spans_find(code, program->rows[first].address))
            continue;
        lp_spans_add(&program->sequence_spans, program->rows[first].address, end, ~number, number);
        program->sequences = lp_with_room(program->sequences, number, sizeof(Sequence));
        program->sequences[program->sequence_count++] = (Sequence){first, program->row_count, end};
    }
    return !program->opcodes.failed;
}

uint32_t lp_line_sequence_count(const LpLineProgram *program)
{
    return program->sequence_count;
}

LpLineSequence lp_line_sequence(const LpLineProgram *program, uint32_t number)
{
    Sequence sequence = program->sequences[number];
    return (LpLineSequence){program->rows + sequence.first, sequence.end - sequence.first,
                            sequence.end_address};
}

static const LpLineRow *find_row(LpLineProgram *program, uint64_t address, bool wants_first)
{
    const LpRankedSpan *span = lp_spans_find(&program->sequence_spans, address);
    if (!span)
        return NULL;
    const LpLineRow *rows = program->rows;
    Sequence sequence = program->sequences[span->value];
    uint32_t low = sequence.first;
    for (uint32_t high = sequence.end; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        if (rows[middle].address <= address)
            low = middle;
        else
            high = middle;
    }
    while (wants_first && low > sequence.first && rows[low - 1].address == address)
        low--;
    return &rows[low];
}

const LpLineRow *lp_line_row_at(LpLineProgram *program, uint64_t address)
{
    return find_row(program, address, false);
}

const LpLineRow *lp_first_line_row_at(LpLineProgram *program, uint64_t address)
{
    return find_row(program, address, true);
}
