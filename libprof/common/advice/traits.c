/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/traits.h"

#include "common/advice/silences.h"
#include "common/names/forms.h"
#include "common/names/source_names.h"
#include "common/profile/labels.h"

static const char *text_if_known(const LpProfile *profile, LpText text)
{
    return text == LP_UNKNOWN ? NULL : lp_profile_text(profile, text);
}

const char *lp_file_trait(const LpProfile *profile, LpOwnLine line)
{
    if (line.function == LP_NONE)
        return NULL;
    LpText object = lp_profile_function(profile, line.function)->key.object;
    return text_if_known(profile, line.place.line ? line.place.file : object);
}

/* Returns NULL for a name such as prog+0x1100, which the next build would change. */
static char *lasting_name(const char *name)
{
    return !name || lp_contains(name, "+0x") ? NULL : lp_bare_name(name);
}

char *lp_caller_trait(const LpProfile *profile, LpText function_name)
{
    return lasting_name(text_if_known(profile, function_name));
}

/* A drawn finding is about the call that the user's line makes. A watched one is about a function
   of a library's table, which goes by the name that the user writes. */
char *lp_called_trait(const LpProfile *profile, const LpFindingKind *kind, uint32_t function,
                      LpText through)
{
    if ((kind->examine_profile || kind->judge_use) && through != LP_UNKNOWN)
        return lasting_name(lp_profile_text(profile, through));
    LpSourceNames names = lp_source_names(lp_function_name(profile, function));
    return lasting_name(names.count ? names.names[0] : lp_function_name(profile, function));
}

bool lp_is_finding_silenced(const LpProfile *profile, const LpPlacedFinding *finding)
{
    if (!lp_has_silences())
        return false;
    const LpContext *context = lp_table_at(&profile->contexts, finding->record.key.context);
    char *caller = lp_caller_trait(profile, finding->place.function_name);
    char *called = lp_called_trait(profile, finding->kind, context->key.function, finding->through);
    bool is_silenced = lp_is_silenced(
        &(LpTraits){finding->kind->name,
                    {[LP_TRAIT_FILE] = lp_file_trait(profile, finding->place.line),
                     [LP_TRAIT_IN] = caller,
                     [LP_TRAIT_CALLS] = called,
                     [LP_TRAIT_SUBJECT] = text_if_known(profile, finding->record.key.subject)}});
    lp_free(caller);
    lp_free(called);
    return is_silenced;
}
