/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/code/places.h"

#include "collector/engine/line_samples.h"
#include "collector/engine/tree.h"
#include "common/profile/frames.h"
#include "tool/code/questions.h"
#include "tool/support/strings.h"

/* Older versions of Valgrind leave some names mangled, and miss some debug files. */
static bool lacks_readable_name(const LpRoutine *routine)
{
    const char *name = lp_string_of(routine->name);
    return lp_starts_with(name, "_Z") || lp_starts_with(name, "_R") || lp_contains(name, "+0x");
}

static void place_routine(void *subject, LpAnswer answer)
{
    LpRoutine *routine = subject;
    if (routine->is_region) {
        routine->place = lp_place_in(answer);
        return;
    }
    if (answer.frame != LP_NONE)
        routine->place = lp_start_of_function(&lp_source_frames, answer.frame);
    if (answer.symbol != LP_UNKNOWN && lacks_readable_name(routine))
        routine->name = answer.symbol;
}

static void place_site(void *subject, LpAnswer answer)
{
    LpSite *site = subject;
    site->place = lp_place_in(answer);
    site->is_inlined =
        site->place.line && lp_source_frame(&lp_source_frames, answer.frame)->key.outer != LP_NONE;
    site->frame = answer.frame;
}

void lp_locate_routine(LpRoutine *routine)
{
    if (routine->home && !routine->is_located)
        lp_add_question(routine->home, routine->address, place_routine, routine);
    routine->is_located = true;
}

void lp_locate_site(LpSite *site)
{
    if (site->address && !site->is_located)
        lp_add_question(site->object, site->address, place_site, site);
    site->is_located = true;
}

static void place_sample(void *frame, LpAnswer answer)
{
    *(uint32_t *)frame = answer.frame;
}

static void ask_about_sample(LpObject *object, uintptr_t address, uint32_t *frame)
{
    lp_add_question(object, address, place_sample, frame);
}

void lp_locate_samples(void)
{
    lp_locate_line_samples(ask_about_sample);
}

void lp_locate_tree(void)
{
    for (uint32_t i = 0; i < lp_tree.awake_count; i++) {
        lp_locate_routine(lp_tree.awake[i]->routine);
        if (lp_tree.awake[i]->site)
            lp_locate_site(lp_tree.awake[i]->site);
    }
    lp_ask_questions();
}

void lp_export_objects(LpExport *export)
{
    for (const LpObject *object = lp_anonymous.next; object; object = object->next) {
        if (object->stamp == LP_UNKNOWN || !lp_export_has_text(export, object->path))
            continue;
        LpObjectFile wanted = {
            .key = {lp_export_text(export, object->path), lp_export_text(export, object->stamp)}};
        LpObjectFile *record = lp_table_get(&export->profile->objects, &wanted.key);
        record->has_lines = object->lines == LP_LINES_FOUND;
    }
}
