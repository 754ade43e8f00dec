/* Prints the columns of each kind of record, for packaging/test_file_format.py to compare with the
   manual. A line is the record's name and the type of each column. Optional ones are in brackets.
 */
#include <stdio.h>

#include "common/profile/records.h"

static const char *type_of(const LpColumn *column)
{
    switch (column->type) {
    case LP_COLUMN_TEXT:
        return "TEXT";
    case LP_COLUMN_FUNCTION:
        return "FN";
    case LP_COLUMN_FILE:
        return "FILE";
    case LP_COLUMN_COST:
        return "COST";
    case LP_COLUMN_ADDRESS:
        return "ADDRESS";
    case LP_COLUMN_KIND:
    case LP_COLUMN_WAIT_KIND:
        return "WORD";
    default:
        return "NUMBER";
    }
}

int main(void)
{
    for (LpRecordKind kind = 0; kind < LP_RECORD_KINDS; kind++) {
        const LpRecordLayout *layout = &lp_record_layouts[kind];
        if (!layout->name)
            continue;
        fputs(layout->name, stdout);
        if (layout->numbered)
            fputs(kind == LP_RECORD_FUNCTION ? " FN" : " NUMBER", stdout);
        for (unsigned i = 0; i < layout->required; i++)
            printf(" %s", type_of(&layout->columns[i]));
        if (layout->run)
            fputs(" STEPS", stdout);
        for (const LpColumn *column = layout->columns + layout->required; column->type; column++)
            printf(" [%s]", type_of(column));
        putchar('\n');
    }
    return 0;
}
