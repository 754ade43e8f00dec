/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Gives routines and sites their source lines. That is put off until a profile is written, so that
   debug information is read only for code that has run. */
#ifndef LP_PLACES_H
#define LP_PLACES_H

#include "collector/engine/export.h"

/* These two only queue a question. The lines arrive at the next lp_ask_questions. */
void lp_locate_routine(LpRoutine *routine);
void lp_locate_site(LpSite *site);

/* Locates the routines and sites of all the calls that the next profile will hold. */
void lp_locate_tree(void);

/* Adds the objects that have functions in the profile. */
void lp_export_objects(LpExport *export);

/* Adds the questions for the instructions that the line samples have found to run often. */
void lp_locate_samples(void);

#endif
