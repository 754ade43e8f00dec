/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/startup/libraries.h"

#include "collector/estimate/pricing.h"
#include "common/cpu/cpu.h"

typedef struct {
    LpText key;
    LpLibrary *library;
} ByPath;

typedef struct {
    uintptr_t key;
    LpLibrary *library;
} ByLinkMap;

static const char runtimes[] =
    "libstdc++.so* libc++.so* libc++abi.so* libgcc_s.so* libgfortran.so* "
    "libgomp.so* libomp.so* libubsan.so* libobjc.so* libgnat-* ";

LpLibrary lp_no_library;

static LpTable by_path = LP_TABLE_OF(ByPath), by_link_map = LP_TABLE_OF(ByLinkMap);
static LpLibrary *last = &lp_no_library;
static LpLibrary *unidentified; /* the newest, until its link map has been seen */

bool lp_library_needs(const LpLibrary *library, const LpLibrary *other)
{
    const LpImage *image = library->file.image;
    const char *soname = other->file.image->soname;
    for (uint32_t i = 0; i < image->dynamic.needed.count; i++) {
        const char *name = image->dynamic_strings + image->dynamic.needed.items[i];
        if (soname ? lp_equal(name, soname) : lp_equal(lp_basename(name), other->file.file_name))
            return true;
    }
    return false;
}

/* The loader goes through the libraries in the order of loading. So the first library that lists
   this one as needed is the one that caused it to be loaded. */
static LpLibrary *first_to_need(const LpLibrary *library)
{
    LpLibrary *other = lp_no_library.next;
    while (other &&
           (other->latest_load != library->latest_load || !lp_library_needs(other, library)))
        other = other->next;
    return other;
}

static LpLibrary *new_library(LpLoadedFile file, LpNode *load)
{
    /* People know libz.so.1, though the file is libz.so.1.2.13. */
    const char *soname = file.image->soname;
    const char *name = soname && lp_starts_with(file.file_name, soname) ? soname : file.file_name;
    LpLibrary *library = lp_allocate(1, sizeof *library);
    *library = (LpLibrary){file, name, load, load, .is_program = !lp_no_library.next};
    library->is_from_start = library->is_program || load == lp_no_library.next->first_load;
    library->is_runtime = file.group == LP_GROUP_LIBC || lp_is_listed(name, runtimes);
    library->needed_by = first_to_need(library);
    last = last->next = library;
    return library;
}

LpLibrary *lp_library_add(LpLoadedFile file, LpNode *load)
{
    ByPath *known = lp_table_get(&by_path, &file.path);
    if (!known->library)
        known->library = new_library(file, load);
    known->library->file = file;
    known->library->latest_load = load;
    return unidentified = known->library;
}

LpLibrary *lp_library_of(LpText path)
{
    uint32_t index = lp_table_find(&by_path, &path);
    return index == LP_NONE ? NULL : ((ByPath *)lp_table_at(&by_path, index))->library;
}

bool lp_seeks_link_map(void)
{
    return unidentified;
}

/* Debuggers rely on a link map's first three words: the bias, the name and the dynamic section. */
void lp_consider_link_map(uintptr_t address)
{
    const LpLoadedFile *file = &unidentified->file;
    if (address % LP_WORD ||
        lp_guest_word(address + 2 * LP_WORD) != file->bias + file->image->dynamic.address ||
        lp_guest_word(address) != file->bias)
        return;
    ((ByLinkMap *)lp_table_get(&by_link_map, &address))->library = unidentified;
    unidentified->has_link_map = true;
    unidentified = NULL;
}

LpLibrary *lp_library_with_link_map(uintptr_t address)
{
    uint32_t index = lp_table_find(&by_link_map, &address);
    return index == LP_NONE ? NULL : ((ByLinkMap *)lp_table_at(&by_link_map, index))->library;
}

static bool lists(LpRange array, uintptr_t bias, uintptr_t function)
{
    for (uintptr_t at = array.start; at < array.end; at += LP_WORD)
        if (lp_guest_word(at + bias) == function)
            return true;
    return false;
}

bool lp_is_constructor(const LpLibrary *library, uintptr_t function)
{
    const LpDynamic *dynamic = &library->file.image->dynamic;
    uintptr_t bias = library->file.bias;
    return function == dynamic->init + bias || function == dynamic->fini + bias ||
           lists(dynamic->init_array, bias, function) || lists(dynamic->fini_array, bias, function);
}

void lp_expense_add(LpExpense *sum, LpExpense expense)
{
    lp_cost_add(&sum->cost, expense.cost);
    sum->system_calls += expense.system_calls;
    sum->their_price += expense.their_price;
}

uint64_t lp_price_of_expense(LpExpense expense)
{
    return lp_price_of_instructions(expense.cost.of[LP_INSTRUCTIONS]) + expense.their_price;
}

void lp_library_charge(LpLibrary *library, LpLoaderWork work, LpExpense expense)
{
    lp_expense_add(&library->expenses[work], expense);
    if (library->latest_load == library->first_load)
        library->avoidable_ps += lp_price_of_expense(expense);
}
