/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/unwind_tables.h"

#include "lp_config.h"
#include "tool/os/files.h"
#include "tool/support/core_lines.h"

#ifdef LP_HOOK_UNWIND_TABLES

/* These declarations are private to the core. They are the same from 3.18 to 3.21, and configure
   leaves the hook out for any later version. */
typedef struct CoreFile CoreFile;
typedef struct {
    CoreFile *file;
    ULong offset, size;
} CoreSection;

typedef void TableReader(DebugInfo *info, CoreSection section, Addr address, Bool is_eh_frame);
typedef Bool Unwinder(void *registers, Addr lowest, Addr highest);

TableReader __real_vgModuleLocal_read_callframe_info_dwarf3,
    __wrap_vgModuleLocal_read_callframe_info_dwarf3;
Unwinder LP_REAL(use_CF_info), LP_WRAP(use_CF_info);
CoreFile *vgModuleLocal_img_from_local_file(const HChar *path);
void vgModuleLocal_img_done(CoreFile *file);
void vgModuleLocal_canonicaliseCFI(DebugInfo *info);
void vgModuleLocal_finish_CFSI_arrays(DebugInfo *info);

typedef struct {
    DebugInfo *key; /* the core may free it, and use the memory for another object's */
    bool is_unread;
    UInt epoch; /* the core begins a new one for each object that it reads */
    CoreSection section;
    Addr address;
    ULong device, inode;
} Table;

static LpTable tables = LP_TABLE_OF(Table);
static bool reads_at_once;

static void read_table(Table *table)
{
    table->is_unread = false;
    __real_vgModuleLocal_read_callframe_info_dwarf3(table->key, table->section, table->address,
                                                    True);
}

void __wrap_vgModuleLocal_read_callframe_info_dwarf3(DebugInfo *info, CoreSection section,
                                                     Addr address, Bool is_eh_frame)
{
    Table *table = lp_table_get(&tables, &info);
    UInt epoch = VG_(current_DiEpoch)().n;
    bool is_first = table->epoch != epoch;

    /* The core cannot add to a table that it has finished. So an object with a second table, such
       as .debug_frame, has both read now. */
    if (!is_first && table->is_unread)
        read_table(table);
    *table = (Table){info, .epoch = epoch, .section = section, .address = address};

    const NSegment *segment = is_first && is_eh_frame ? VG_(am_find_nsegment)(address) : NULL;
    if (!segment || reads_at_once || lp_core_reads_lines()) {
        __real_vgModuleLocal_read_callframe_info_dwarf3(info, section, address, is_eh_frame);
        return;
    }
    table->is_unread = true;
    table->device = segment->dev;
    table->inode = segment->ino;
}

/* Whether the path still leads to the table's file, and the core may open that file. */
static bool can_reopen(const Table *table, const char *path)
{
    LpFile file;
    if (!lp_file_open(&file, path))
        return false;
    lp_file_close(&file);
    return !file.is_borrowed && file.status.dev == table->device &&
           file.status.ino == table->inode &&
           (ULong)file.status.size >= table->section.offset + table->section.size;
}

static void read_late(Table *table)
{
    const char *path = VG_(DebugInfo_get_filename)(table->key);
    if (!can_reopen(table, path))
        return;
    table->section.file = vgModuleLocal_img_from_local_file(path);
    if (!table->section.file)
        return;
    read_table(table);
    vgModuleLocal_img_done(table->section.file);
    vgModuleLocal_canonicaliseCFI(table->key);
    vgModuleLocal_finish_CFSI_arrays(table->key);
}

void lp_read_unwind_tables(void)
{
    if (reads_at_once)
        return;
    reads_at_once = true;
    for (const DebugInfo *info = NULL; (info = VG_(next_DebugInfo)(info));) {
        uint32_t index = lp_table_find(&tables, &info);
        Table *table = index == LP_NONE ? NULL : lp_table_at(&tables, index);
        if (table && table->is_unread)
            read_late(table);
    }
}

Bool LP_WRAP(use_CF_info)(void *registers, Addr lowest, Addr highest)
{
    lp_read_unwind_tables();
    return LP_REAL(use_CF_info)(registers, lowest, highest);
}

#else

void lp_read_unwind_tables(void)
{
}

#endif
