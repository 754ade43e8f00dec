/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/estimate/pages.h"

enum { PAGES_PER_CHUNK = 256, CHUNK_SIZE = PAGES_PER_CHUNK * LP_PAGE_SIZE };

/* The state of a page. In the last two states, it holds memory of the process's own. */
typedef enum { ABSENT, ZEROS, OF_FILE, SHARED_BY_FORK, WRITABLE } State;

typedef struct {
    uintptr_t key; /* the chunk's first address */
    uint8_t states[PAGES_PER_CHUNK];
} Chunk;

LpPages lp_new_pages(LpFindFileMapping *find_file_mapping)
{
    return (LpPages){.find_file_mapping = find_file_mapping, .chunks = LP_TABLE_OF(Chunk)};
}

void lp_pages_free(LpPages *pages)
{
    lp_table_clear(&pages->chunks);
}

/* The result lasts until the next call. */
static uint8_t *state_of(LpPages *pages, uintptr_t address)
{
    uintptr_t key = address - address % CHUNK_SIZE;
    uint32_t *index = &pages->recent[address / CHUNK_SIZE % LP_LENGTH(pages->recent)];
    if (*index >= pages->chunks.count || ((Chunk *)pages->chunks.records)[*index].key != key)
        *index = lp_table_add(&pages->chunks, &key);
    return &((Chunk *)pages->chunks.records)[*index].states[address % CHUNK_SIZE / LP_PAGE_SIZE];
}

static void map_file_around(LpPages *pages, uintptr_t address, uintptr_t first, uintptr_t last)
{
    enum { WINDOW = LP_PAGES_PER_FILE_FAULT * LP_PAGE_SIZE };
    uintptr_t start = address - address % WINDOW;
    start = start < first ? first : start;
    for (uintptr_t offset = 0; offset < WINDOW && offset <= last - start; offset += LP_PAGE_SIZE) {
        uint8_t *state = state_of(pages, start + offset);
        if (*state == ABSENT)
            *state = OF_FILE;
    }
}

LpFault lp_pages_use(LpPages *pages, uintptr_t address, bool writes)
{
    uint8_t *state = state_of(pages, address);
    if (writes ? *state == WRITABLE : *state != ABSENT)
        return LP_NO_FAULT;
    uintptr_t first, last;
    if (!writes && pages->find_file_mapping(address, &first, &last)) {
        map_file_around(pages, address, first, last);
        return LP_FILE_FAULT;
    }
    *state = writes ? WRITABLE : ZEROS;
    return writes ? LP_WRITE_FAULT : LP_READ_FAULT;
}

typedef struct {
    uintptr_t start, size;
    uintptr_t distance; /* how far the pages move, or 0 if they are unmapped */
    void (*on_page)(uintptr_t address);
    uint64_t written;
} Removal;

static void remove_from_chunk(LpPages *pages, uint32_t index, Removal *removal)
{
    uintptr_t key = ((Chunk *)lp_table_at(&pages->chunks, index))->key;
    uintptr_t page = key < removal->start ? (removal->start - key) / LP_PAGE_SIZE : 0;
    for (; page < PAGES_PER_CHUNK; page++) {
        uintptr_t address = key + page * LP_PAGE_SIZE;
        if (address - removal->start >= removal->size)
            return;
        uint8_t *place = &((Chunk *)lp_table_at(&pages->chunks, index))->states[page];
        State state = *place;
        if (state == ABSENT)
            continue;
        *place = ABSENT;
        removal->written += state >= SHARED_BY_FORK;
        removal->on_page(address);
        if (removal->distance)
            *state_of(pages, address + removal->distance) = state;
    }
}

/* A runtime may reserve terabytes. So this walks either the address range or the table of chunks,
   whichever is shorter. */
static void remove_pages(LpPages *pages, Removal *removal)
{
    uint32_t count = pages->chunks.count;
    if (removal->size / CHUNK_SIZE > count) {
        for (uint32_t index = 0; index < count; index++)
            remove_from_chunk(pages, index, removal);
        return;
    }
    uintptr_t lead = removal->start % CHUNK_SIZE;
    for (uint64_t offset = 0; offset < (uint64_t)lead + removal->size; offset += CHUNK_SIZE) {
        uintptr_t key = removal->start - lead + (uintptr_t)offset;
        uint32_t index = lp_table_find(&pages->chunks, &key);
        if (index != LP_NONE)
            remove_from_chunk(pages, index, removal);
    }
}

uint64_t lp_pages_unmap(LpPages *pages, uintptr_t start, uintptr_t size,
                        void on_page(uintptr_t address))
{
    Removal removal = {start, size, .on_page = on_page};
    remove_pages(pages, &removal);
    return removal.written;
}

void lp_pages_move(LpPages *pages, uintptr_t from, uintptr_t to, uintptr_t size,
                   void on_page(uintptr_t address))
{
    if (from != to)
        remove_pages(pages, &(Removal){from, size, to - from, .on_page = on_page});
}

void lp_pages_fork(LpPages *pages, bool is_child)
{
    LP_EACH (Chunk, chunk, &pages->chunks) {
        for (uint8_t *state = chunk->states; state < chunk->states + PAGES_PER_CHUNK; state++) {
            if (*state == WRITABLE)
                *state = SHARED_BY_FORK;
            else if (*state == OF_FILE && is_child)
                *state = ABSENT;
        }
    }
}
