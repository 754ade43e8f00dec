/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "collector/kernel/subjects.h"

#include "common/base/text.h"

static LpSubject new_subject(const char *name, LpUse use)
{
    return (LpSubject){lp_copy_of_text(name), use, 1};
}

void lp_subjects_add(LpSubjects *subjects, const char *name, LpUse use)
{
    LpSubject *spent = NULL;
    for (uint32_t i = 0; i < subjects->count; i++) {
        LpSubject *subject = &subjects->listed[i];
        if (lp_equal(subject->name, name)) {
            lp_use_add(&subject->use, use);
            subject->credit++;
            return;
        }
        if (!subject->credit && (!spent || subject->use.count < spent->use.count))
            spent = subject;
    }

    if (subjects->count < LP_MOST_SUBJECTS) {
        subjects->listed = lp_reallocate(subjects->listed, subjects->count + 1, sizeof(LpSubject));
        subjects->listed[subjects->count++] = new_subject(name, use);
    } else if (spent) {
        lp_use_add(&subjects->others, spent->use);
        lp_free(spent->name);
        *spent = new_subject(name, use);
    } else {
        lp_use_add(&subjects->others, use);
        for (uint32_t i = 0; i < subjects->count; i++)
            subjects->listed[i].credit--;
    }
}

void lp_subjects_free(LpSubjects *subjects)
{
    for (uint32_t i = 0; i < subjects->count; i++)
        lp_free(subjects->listed[i].name);
    lp_free(subjects->listed);
    *subjects = (LpSubjects){0};
}
