/* One record for each instruction that calls, or jumps to other code. */
#ifndef LP_SITES_H
#define LP_SITES_H

#include "tool/objects.h"

typedef struct {
    Addr key; /* link-time */
    LpSite *site;
} LpSiteEntry;

/* The same record each time, however often the instruction is translated or its object loaded. */
LpSite *lp_site_at(LpObject *object, LpGroup group, Addr address);

/* The record that the returns of some stretch of code share. */
LpSite *lp_site_of_returns(LpObject *object, LpGroup group, LpRange own_code);

/* To be called when an address comes to mean other code. */
void lp_sites_forget_targets(void);

#endif
