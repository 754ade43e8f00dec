/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/advice/language.h"

#include "common/names/parts.h"
#include "common/names/system_code.h"
#include "common/profile/frames.h"
#include "common/profile/labels.h"

static const struct {
    const char *extension;
    LpLanguage language;
} extensions[] = {
    {".c", LP_LANGUAGE_C},     {".rs", LP_LANGUAGE_RUST}, {".cc", LP_LANGUAGE_CXX},
    {".cpp", LP_LANGUAGE_CXX}, {".cxx", LP_LANGUAGE_CXX}, {".c++", LP_LANGUAGE_CXX},
    {".C", LP_LANGUAGE_CXX},   {".hh", LP_LANGUAGE_CXX},  {".hpp", LP_LANGUAGE_CXX},
    {".hxx", LP_LANGUAGE_CXX}, {".tcc", LP_LANGUAGE_CXX}, {".ipp", LP_LANGUAGE_CXX},
};

static const LpContext *context_at(const LpProfile *profile, uint32_t index)
{
    return lp_table_at(&profile->contexts, index);
}

static bool find_language_of_place(const LpProfile *profile, LpPlace place, LpLanguage *language)
{
    const char *file = lp_profile_text(profile, place.file);
    for (size_t i = 0; i < LP_LENGTH(extensions); i++) {
        if (lp_ends_with(file, extensions[i].extension)) {
            *language = extensions[i].language;
            return true;
        }
    }
    return false;
}

/* A demangled C++ name has parameters. A Rust name has a path, but no parameters. */
static LpLanguage language_of_symbol(const char *name)
{
    if (lp_starts_with(name, "__rust_") || lp_starts_with(name, "__rdl_"))
        return LP_LANGUAGE_RUST;
    LpParsedName parsed = {0};
    lp_parse_name(&parsed, name);
    bool has_parameters = parsed.has_parameters;
    lp_parsed_name_free(&parsed);
    if (has_parameters)
        return LP_LANGUAGE_CXX;
    return lp_contains(name, "::") ? LP_LANGUAGE_RUST : LP_LANGUAGE_C;
}

/* Looks at the line's callee and then at its callers. Inlined functions are passed over, since the
   summary at exit has no contexts for them. */
static bool find_language_on_path(const LpProfile *profile, uint32_t context, LpLanguage *language)
{
    for (; context != LP_NONE; context = context_at(profile, context)->key.parent) {
        uint32_t index = context_at(profile, context)->key.function;
        const LpFunction *function = lp_profile_function(profile, index);
        if (function->is_inlined || function->is_region)
            continue;
        *language = language_of_symbol(lp_function_name(profile, index));
        if (*language != LP_LANGUAGE_C)
            return true;
    }
    return false;
}

static bool has_function(const LpProfile *profile, const char *name)
{
    LP_EACH (const LpFunction, function, &profile->functions)
        if (lp_equal(lp_profile_text(profile, function->key.name), name))
            return true;
    return false;
}

/* `names` is as for lp_is_listed. */
static bool loads_library(const LpProfile *profile, const char *names)
{
    LP_EACH (const LpLoading, loading, &profile->loadings)
        if (lp_is_listed(lp_profile_text(profile, loading->key.name), names))
            return true;
    return false;
}

/* Rust's library is linked in, so a stripped program shows no trace of it but its habits. Before
   main, it checks the standard descriptors with poll, and prepares to report a stack overflow. */
bool lp_is_rust_program(const LpProfile *profile)
{
    return loads_library(profile, "libgcc_s.so* ") && has_function(profile, "poll") &&
           has_function(profile, "pthread_getattr_np") && has_function(profile, "sigaltstack");
}

LpLanguage lp_language_of_line(const LpProfile *profile, LpOwnLine line)
{
    LpLanguage language;
    if (find_language_of_place(profile, line.place, &language) ||
        find_language_on_path(profile, line.context, &language))
        return language;
    if (lp_is_rust_program(profile))
        return LP_LANGUAGE_RUST;
    return loads_library(profile, "libstdc++.so* libc++.so* ") ? LP_LANGUAGE_CXX : LP_LANGUAGE_C;
}

/* In the summary at exit, an inlined function of the language's library has no context of its own,
   so it is looked for among the source frames. */
static bool is_call_in_inlined_library_code(const LpProfile *profile, LpOwnLine line)
{
    const LpContext *call = context_at(profile, line.context);
    uint32_t index = lp_frame_of_call(profile, line.function, call->key.address, call->key.place);
    while (index != LP_NONE) {
        const LpSourceFrame *frame = lp_source_frame(&profile->frames, index);
        index = frame->key.outer;
        if (index != LP_NONE &&
            lp_is_system_code(lp_profile_text(profile, frame->key.function), NULL, NULL))
            return true;
    }
    return false;
}

bool lp_line_calls_c_function(const LpProfile *profile, LpOwnLine line)
{
    uint32_t callee = context_at(profile, line.context)->key.function;
    const char *name = lp_function_name(profile, callee);
    const char *object = lp_profile_text(profile, lp_profile_function(profile, callee)->key.object);
    return !line.makes_no_call && language_of_symbol(name) == LP_LANGUAGE_C &&
           !lp_is_system_code(name, NULL, object) &&
           !is_call_in_inlined_library_code(profile, line);
}
