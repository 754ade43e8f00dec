/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The cache has one file for each object at each address. A process reads the whole file when it
   first runs the object's code. It appends its new translations before it forks, executes another
   program or ends.

   Writers exclude each other with a lock, and one that cannot have the lock does not wait. Readers
   take no lock, since half a record is as harmless to them as a damaged one. The file is read and
   never mapped, because a mapping would raise SIGBUS if the file were cut short. */
#ifndef LP_CACHE_FILE_H
#define LP_CACHE_FILE_H

#include "collector/code_cache/translation_set.h"
#include "tool/code/objects.h"

typedef struct LpCacheFile {
    const LpObject *object;
    Addr bias;         /* an object that is loaded again may get another one */
    char *object_path; /* as the kernel takes it, whereas object->path is escaped */
    LpTranslationSet kept;
    LpWriter fresh;       /* the records that this process has made and not yet saved */
    LpTable fresh_blocks; /* the address and the additions of each fresh record */
    struct LpCacheFile *next;
} LpCacheFile;

/* Returns the file for the code at an address, or NULL unless that code is in a read-only mapping
   of an ELF file. `size` receives the bytes from there to the end of the mapping. */
LpCacheFile *lp_cache_file_at(Addr address, uint64_t code_key, size_t *size);

void lp_keep_translation(LpCacheFile *file, LpTranslation head, LpTranslationParts parts);

/* Writes the fresh translations of every file. */
void lp_save_cache_files(void);

/* Reads what other processes have added to the files. */
void lp_refresh_cache_files(void);

#endif
