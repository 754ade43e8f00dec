/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/known_functions.h"

#include "common/base/text.h"
#include "common/names/source_names.h"

static const LpKnownFunction *row_named(const LpLibraryTable *table, const char *name)
{
    for (const LpKnownFunction *row = table->rows; row < table->rows + table->row_count; row++)
        for (size_t i = 0; i < LP_MOST_ROW_NAMES && row->names[i]; i++)
            if (*name == *row->names[i] && lp_equal(name, row->names[i]))
                return row;
    return NULL;
}

/* A variant such as __strcpy_chk or fopen64 takes the row of the name that the user wrote, unless
   it has a row of its own. It needs one if its arguments differ, as those of __fread_chk do. */
static const LpKnownFunction *row_of_symbol(const LpLibraryTable *table, const char *symbol)
{
    const LpKnownFunction *row = row_named(table, symbol);
    if (row)
        return row;
    LpSourceNames source_names = lp_source_names(symbol);
    for (unsigned i = 0; !row && i < source_names.count; i++)
        row = row_named(table, source_names.names[i]);
    return row;
}

const LpKnownFunction *lp_known_libc_function(const char *symbol)
{
    const LpKnownFunction *row = NULL;
    for (const LpLibraryTable *const *table = lp_library_tables; *table && !row; table++)
        if ((*table)->is_part_of_libc)
            row = row_of_symbol(*table, symbol);
    return row;
}

static bool has_soname(const char *library, const char *soname)
{
    if (!lp_starts_with(library, soname))
        return false;
    char next = library[lp_length(soname)];
    return next == '\0' || next == '.';
}

const LpKnownFunction *lp_known_library_function(const char *library, const char *symbol)
{
    for (const LpLibraryTable *const *table = lp_library_tables; *table; table++)
        if ((*table)->rows && has_soname(library, (*table)->soname))
            return row_of_symbol(*table, symbol);
    return NULL;
}

const LpRowFinding *lp_row_finding(const LpKnownFunction *row, const char *kind)
{
    for (size_t i = 0; row && i < LP_MOST_ROW_FINDINGS && row->findings[i].kind; i++)
        if (lp_equal(kind, row->findings[i].kind))
            return &row->findings[i];
    return NULL;
}

bool lp_is_one_of_functions(const char *symbol, const char *const *names)
{
    for (; names && *names; names++)
        if (lp_is_source_name(*names, symbol))
            return true;
    return false;
}
