/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/process/unwind_tables.h"

#include "lp_config.h"
#include "tool/os/files.h"
#include "tool/os/kernel.h"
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
    Addr address, text_address;
    ULong mapped_inode;
    struct vg_stat status; /* of the object's file, when it was loaded */
} Table;

static LpTable tables = LP_TABLE_OF(Table);
static bool reads_at_once;

static ULong inode_at(Addr address)
{
    const NSegment *segment = VG_(am_find_nsegment)(address);
    return segment && segment->kind & (SkFileC | SkFileV) ? segment->ino : 0;
}

static bool can_copy_later(CoreSection section)
{
    return !lp_is_sandboxed() && lp_kernel_allows_file_size(section.size);
}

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
    *table = (Table){info,
                     .epoch = epoch,
                     .section = section,
                     .address = address,
                     .text_address = VG_(DebugInfo_get_text_avma)(info),
                     .mapped_inode = inode_at(address)};
    table->is_unread = is_first && is_eh_frame && table->text_address && table->mapped_inode &&
                       !reads_at_once && !lp_core_reads_lines() && can_copy_later(section) &&
                       lp_stat(VG_(DebugInfo_get_filename)(info), &table->status);
    if (!table->is_unread)
        __real_vgModuleLocal_read_callframe_info_dwarf3(info, section, address, is_eh_frame);
}

/* The key may by now stand for another object, or for a mapping of this one that is mere data. */
static bool is_still_loaded(const Table *table)
{
    return VG_(DebugInfo_get_text_avma)(table->key) == table->text_address &&
           inode_at(table->address) == table->mapped_inode;
}

/* Writing to a file changes its mappings too, and the core gives up on a table that is garbage. */
static bool was_overwritten(const Table *table)
{
    const struct vg_stat *then = &table->status;
    struct vg_stat now;
    return lp_stat(VG_(DebugInfo_get_filename)(table->key), &now) && now.dev == then->dev &&
           now.ino == then->ino && lp_time_of_modification(&now) != lp_time_of_modification(then);
}

/* The core reads only files, and the object's own may have been deleted, or locked by the program.
   So it is given a copy of the table that is in memory. */
static void read_late(Table *table)
{
    Int copy = lp_kernel_make_memory_file((const void *)table->address, (Int)table->section.size);
    if (copy < 0)
        return;
    char path[sizeof "/proc/thread-self/fd/2147483647"];
    VG_(sprintf)(path, "/proc/thread-self/fd/%d", copy);
    table->section.file = vgModuleLocal_img_from_local_file(path);
    table->section.offset = 0;
    VG_(close)(copy);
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
        if (table && table->is_unread && is_still_loaded(table) && !was_overwritten(table))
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
