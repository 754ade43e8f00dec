/* The profile as the page reads it. viewer/types.d.ts describes the same from the other side. */
#ifndef LP_PAGE_DATA_H
#define LP_PAGE_DATA_H

#include <json.h>

#include "core/profile.h"

typedef struct {
    bool without_source;
    const char *source_directory; /* as for lp_read_source */
} LpPageOptions;

/* Names each source file that has changed on standard error. The caller releases the result with
   json_object_put. */
json_object *lp_page_data(const LpProfile *profile, const LpPageOptions *options);

#endif
