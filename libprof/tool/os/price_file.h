/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Reads the file of --prices. */
#ifndef LP_PRICE_FILE_H
#define LP_PRICE_FILE_H

/* Replaces the built-in prices, here and in any program that is executed. A bad file ends the run.
 */
void lp_load_prices(const char *path);

#endif
