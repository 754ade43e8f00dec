/* Prints the libraries' tables for test_library_tables.py. Each line has a soname, the number of a
   row, one of its functions, a kind that applies to that, and the row's remedy, with tabs between.
   The last two may be empty. With an argument, it prints only remedies, for test_remedies.py. */
#include <stdio.h>

#include "common/advice/kinds.h"
#include "common/advice/known_functions.h"

static void print_function(const LpLibraryTable *table, size_t number, const char *name)
{
    const LpRowFinding *findings = table->rows[number].findings;
    printf("%s\t%zu\t%s\t\t\n", table->soname, number, name);
    for (size_t i = 0; i < LP_MOST_ROW_FINDINGS && findings[i].kind; i++)
        printf("%s\t%zu\t%s\t%s\t%s\n", table->soname, number, name, findings[i].kind,
               findings[i].remedy ? findings[i].remedy : "");
    for (const LpFindingKind *const *kind = lp_finding_kinds; *kind; kind++)
        if (table->is_part_of_libc && lp_is_one_of_functions(name, (*kind)->libc_functions))
            printf("%s\t%zu\t%s\t%s\t\n", table->soname, number, name, (*kind)->name);
}

static void print_remedies(const char *const remedies[], size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (remedies[i])
            puts(remedies[i]);
}

/* Prints the remedies of the kinds that watch the running program, and of the C library's rows. */
static void list_remedies(void)
{
    for (const LpFindingKind *const *kind = lp_finding_kinds; *kind; kind++)
        if ((*kind)->least_wasteful && !(*kind)->examine_profile && !(*kind)->saves_elapsed_time)
            print_remedies((const char *[]){(*kind)->remedy, (*kind)->cxx_remedy,
                                            (*kind)->rust_remedy, (*kind)->variant.remedy},
                           4);
    for (const LpLibraryTable *const *table = lp_library_tables; *table; table++)
        for (size_t row = 0; (*table)->is_part_of_libc && row < (*table)->row_count; row++)
            for (size_t i = 0; i < LP_MOST_ROW_FINDINGS; i++) {
                const LpRowFinding *named = &(*table)->rows[row].findings[i];
                print_remedies((const char *[]){named->remedy, named->cxx_remedy,
                                                named->rust_remedy, named->joint_remedy},
                               4);
            }
}

int main(int argc, char **argv)
{
    (void)argv;
    if (argc > 1) {
        list_remedies();
        return 0;
    }
    for (const LpLibraryTable *const *table = lp_library_tables; *table; table++)
        for (size_t row = 0; row < (*table)->row_count; row++)
            for (size_t i = 0; i < LP_MOST_ROW_NAMES && (*table)->rows[row].names[i]; i++)
                print_function(*table, row, (*table)->rows[row].names[i]);
}
