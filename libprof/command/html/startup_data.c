/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "command/html/startup_data.h"

#include "command/analysis/loaded_libraries.h"

static const LpField fields[] = {
    LP_TEXT(LpLoadedLibrary, "path", key),
    LP_TEXT(LpLoadedLibrary, "name", name),
    LP_TEXT(LpLoadedLibrary, "neededBy", needed_by),
    LP_ONE_OF(LpLoadedLibrary, "used", use, lp_library_use_words),
    LP_NUMBER(LpLoadedLibrary, "estimatedNs", estimated_ns),
    LP_NUMBER(LpLoadedLibrary, "search", costs[LP_WORK_SEARCH]),
    LP_NUMBER(LpLoadedLibrary, "mapping", costs[LP_WORK_MAPPING]),
    LP_NUMBER(LpLoadedLibrary, "relocation", costs[LP_WORK_RELOCATION]),
    LP_NUMBER(LpLoadedLibrary, "lookup", costs[LP_WORK_LOOKUP]),
    LP_NUMBER(LpLoadedLibrary, "constructors", costs[LP_WORK_CONSTRUCTORS]),
    LP_NUMBER(LpLoadedLibrary, "other", costs[LP_WORK_OTHER]),
    {0},
};

void lp_write_startup_data(LpDataWriter *out)
{
    LpTable libraries = lp_loaded_libraries(out->profile, &(LpLoadedLibrary){0});
    lp_write_data_table(out, "libraries", &libraries, fields);
    lp_table_clear(&libraries);
}
