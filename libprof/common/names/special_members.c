/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/special_members.h"

#include "common/base/text.h"

/* A stretch of a name, from `start` up to but not including `end`. */
typedef struct {
    const char *start, *end;
} Span;

static bool spans_equal(Span left, Span right)
{
    if (left.end - left.start != right.end - right.start)
        return false;
    for (; left.start < left.end; left.start++, right.start++)
        if (*left.start != *right.start)
            return false;
    return true;
}

/* Removes `suffix` from the end of the span, and returns whether it was there. */
static bool drop_suffix(Span *span, const char *suffix)
{
    size_t size = lp_length(suffix);
    if ((size_t)(span->end - span->start) < size || !lp_starts_with(span->end - size, suffix))
        return false;
    span->end -= size;
    return true;
}

/* Removes a closing group such as <int, Pair<A, B>> from the span, and returns what it holds. */
static Span drop_group(Span *span, char open, char close)
{
    const char *end = span->end;
    if (span->start == end || end[-1] != close)
        return (Span){end, end};
    int depth = 0;
    do {
        span->end--;
        depth += (*span->end == close) - (*span->end == open);
    } while (depth && span->end > span->start);
    return depth ? (Span){end, end} : (Span){span->end + 1, end - 1};
}

/* Returns `Box` for ns::Box<int>. */
static Span last_name(Span span)
{
    drop_group(&span, '<', '>');
    const char *start = span.end;
    while (start > span.start && start[-1] != ':')
        start--;
    return (Span){start, span.end};
}

/* Splits scope::member(parameter), and returns false if the name has no scope. */
static bool split_member(const char *name, Span *scope, Span *member, Span *parameter)
{
    *scope = (Span){name, name + lp_length(name)};
    while (scope->end > name && scope->end[-1] != ')')
        scope->end--; /* This passes over a suffix such as [clone .cold]. */
    *parameter = drop_group(scope, '(', ')');
    *member = last_name(*scope);
    scope->end = member->start;
    return drop_suffix(scope, "::");
}

bool lp_is_copy_constructor(const char *name)
{
    Span scope, member, parameter;
    return split_member(name, &scope, &member, &parameter) &&
           spans_equal(member, last_name(scope)) && drop_suffix(&parameter, " const&") &&
           spans_equal(parameter, scope);
}

bool lp_is_special_member(const char *name)
{
    Span scope, member, parameter;
    if (!split_member(name, &scope, &member, &parameter))
        return false;
    if (*member.start == '~')
        return true;
    bool is_constructor = spans_equal(member, last_name(scope));
    if (parameter.start == parameter.end)
        return is_constructor;
    bool is_reference = drop_suffix(&parameter, " const&") || drop_suffix(&parameter, "&&");
    return is_reference && spans_equal(parameter, scope) &&
           (is_constructor || lp_starts_with(member.start, "operator=("));
}

bool lp_is_rust_clone(const char *name)
{
    return *name == '<' && lp_contains(name, "::clone::Clone>::clone");
}
