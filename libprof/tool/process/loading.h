/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The observer of the dynamic loader's work, and of which libraries this process and its forked
   children use. */
#ifndef LP_LOADING_H
#define LP_LOADING_H

void lp_observe_loading(void);

#endif
