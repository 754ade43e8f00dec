/* Prints the kind and the remedy of each operation for test_operations.py, with a tab between. */
#include <stdio.h>

#include "common/advice/known_functions.h"

int main(void)
{
    for (const LpLibraryTable *const *table = lp_library_tables; *table; table++)
        for (size_t row = 0; row < (*table)->operation_count; row++)
            printf("%s\t%s\n", (*table)->operations[row].kind, (*table)->operations[row].remedy);
}
