/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/names/system_code.h"

#include "common/names/parts.h"

/* Each pattern is a sequence of folders that may occur anywhere in a path. A pattern that starts
   with / must start the path. Within a folder's name, * stands for anything and # for a version
   number. */
static const char *const system_folders[] = {
    /* The system's headers, here or in a toolchain's sysroot. */
    "usr/include/", "/usr/local/include/", "sysroot/include/", "*-linux-gnu/include/",
    "*-linux-musl/include/", "/usr/lib/musl/include/", "/nix/store/*-dev/include/",
    /* The compilers' own headers. */
    "include/c++/#/", "include/c++/v#/", "include/*/c++/#/", "include/*/c++/v#/",
    "lib*/gcc*/*/#/include*/", "lib*/clang/#/include/",
    /* The folders in which the compilers' run-time libraries were built. */
    "libstdc++-v3/", "libgcc/", "libcxx/include/", "libcxx/src/", "libcxxabi/src/",
    /* Rust's library, and the crates that it was built with. */
    "/rustc/*/library/", "/rustc/*/src/", "/rustc/*/vendor/", "/rust/deps/", "lib*/rustlib/",
    "rustc-#/library/", "rustc-#/vendor/", "rustc-*-src/library/", "rustc-*-src/vendor/",
    "/cargo/registry/src/*/hashbrown-#/"};

/* The compilation units of Rust's standard library have relative paths that start like this. */
static const char *const relative_rust_folders[] = {"library/std/src/", "library/core/src/",
                                                    "library/alloc/src/"};

static const char system_objects[] = "libstdc++.so* libc++.so* libc++abi.so* libgcc_s.so* ";
static const char cxx_namespaces[] = "std __gnu_cxx __gnu_debug __gnu_internal __gnu_parallel "
                                     "__gnu_pbds __cxxabiv1 __pstl ";
static const char rust_crates[] = "std core alloc hashbrown __rustc compiler_builtins std_detect "
                                  "panic_unwind panic_abort ";
static const char system_functions[] =
    "__rust_* __rdl_* __rg_* rust_begin_unwind rust_panic rust_eh_personality __cxa_* "
    "__gxx_personality* __dynamic_cast _Unwind_* __gthread_* __libcpp_* ";

static bool is_known(const char *text)
{
    return text && *text && !lp_equal(text, "???");
}

static size_t folder_size(const char *path)
{
    size_t size = 0;
    while (path[size] && path[size] != '/')
        size++;
    return size;
}

/* Returns the path with no `.`, `..` or empty folder, which the caller frees. Clang's paths are
   like /usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/vector. */
static char *normalized(const char *path)
{
    char *result = lp_allocate(lp_length(path) + 2, 1);
    size_t root = *path == '/', end = root;
    *result = '/';
    for (size_t size; *path; path += size + (path[size] == '/')) {
        size = folder_size(path);
        if (size == 2 && lp_starts_with(path, "..")) {
            for (end -= end > root; end > root && result[end - 1] != '/';)
                end--;
        } else if (size > 1 || (size && *path != '.')) {
            __builtin_memcpy(result + end, path, size);
            end += size;
            result[end++] = '/';
        }
    }
    result[end - (end > root)] = '\0';
    return result;
}

/* Compares the first folder of the path with that of the pattern, which has at most one
   wildcard. */
static bool folder_matches(const char *path, const char *pattern)
{
    while (*pattern != '/' && *pattern != '*' && *pattern != '#')
        if (*path++ != *pattern++)
            return false;
    if (*pattern == '/')
        return *path == '/';
    size_t size = folder_size(path), tail = folder_size(pattern + 1);
    if (size < tail || !path[size] || (*pattern == '#' && !lp_is_digit(*path)))
        return false;
    for (size_t i = 0; i < tail; i++)
        if (path[size - tail + i] != pattern[1 + i])
            return false;
    for (size_t i = 0; *pattern == '#' && i < size; i++)
        if (!lp_is_digit(path[i]) && path[i] != '.')
            return false;
    return true;
}

static bool starts_with_folders(const char *path, const char *pattern)
{
    for (; *pattern; path += folder_size(path) + 1, pattern += folder_size(pattern) + 1)
        if (!folder_matches(path, pattern))
            return false;
    return true;
}

bool lp_is_system_path(const char *path)
{
    if (!is_known(path))
        return false;
    char *clean = normalized(path);
    size_t size = lp_length(clean);
    bool found = false, is_rust = size > 3 && lp_equal(clean + size - 3, ".rs");
    for (size_t i = 0; is_rust && i < LP_LENGTH(relative_rust_folders); i++)
        found |= lp_starts_with(clean, relative_rust_folders[i]);
    for (const char *at = clean; at < clean + size && !found; at += folder_size(at) + 1)
        for (size_t i = 0; i < LP_LENGTH(system_folders) && !found; i++)
            found = starts_with_folders(at, system_folders[i]);
    lp_free(clean);
    return found;
}

/* Rust's standard library is libstd-HASH.so. */
static bool is_system_object(const char *name)
{
    if (!lp_starts_with(name, "libstd-"))
        return lp_is_listed(name, system_objects);
    for (name += lp_length("libstd-"); lp_is_digit(*name) || (*name >= 'a' && *name <= 'f');)
        name++;
    return lp_equal(name, ".so");
}

static bool starts_path(const LpToken *tokens, uint32_t at)
{
    return tokens[at].type == LP_TOKEN_WORD && (!at || tokens[at - 1].type != LP_TOKEN_SCOPE) &&
           lp_starts_with(tokens[at + 1 + (tokens[at + 1].type == LP_TOKEN_HASH)].text, "::");
}

/* Rust's <Type as Trait>::f is the user's if either the type or the trait is. */
static bool is_system_impl(const LpParsedName *parsed)
{
    const LpToken *tokens = parsed->tokens.at;
    for (uint32_t at = 0; at < tokens->partner; at++) {
        const LpPart *part = &parsed->parts[tokens[at].part];
        bool is_outermost = !tokens[at].part || (part->kind == LP_PART_TRAIT && !part->parent);
        if (is_outermost && starts_path(tokens, at) &&
            !lp_token_is_listed(&tokens[at], rust_crates))
            return false;
    }
    return true;
}

static bool is_system_name(const LpParsedName *parsed)
{
    const LpToken *tokens = parsed->tokens.at;
    if (*tokens->text == '<')
        return tokens->type == LP_TOKEN_OPEN && tokens->partner < parsed->tokens.count &&
               lp_starts_with(tokens[tokens->partner].text, ">::") && is_system_impl(parsed);
    uint32_t at = parsed->preamble_count;
    while (at < parsed->tokens.count && tokens[at].part)
        at++;
    const LpToken *first = &tokens[at];
    if (at && first[-1].type == LP_TOKEN_TAG && !parsed->parts[first[-1].part].parent)
        return false; /* The function is in an anonymous namespace. */
    if (starts_path(tokens, at))
        return lp_token_is_listed(first, cxx_namespaces) ||
               (!parsed->has_parameters && lp_token_is_listed(first, rust_crates));
    return lp_token_is_listed(first, system_functions) ||
           lp_starts_with(first->text, "operator new") ||
           lp_starts_with(first->text, "operator delete");
}

bool lp_is_system_code(const char *function, const char *file, const char *object)
{
    if (is_known(object) && is_system_object(lp_basename(object)))
        return true;
    if (is_known(file))
        return lp_is_system_path(file);
    if (!is_known(function))
        return false;
    LpParsedName parsed = {0};
    lp_parse_name(&parsed, function);
    bool is_system = is_system_name(&parsed);
    lp_parsed_name_free(&parsed);
    return is_system;
}
