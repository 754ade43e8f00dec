/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/libraries.h"

/* In these lists, * stands for any text and # for a version such as 2.31. */
static const char loaders[] = "ld-linux*.so.# ld.so.# ld64.so.# ld-2.#.so ";

/* Valgrind's own files are not the program's code, so their cost is counted with the loader's. */
static const char valgrind_files[] =
    "vgpreload_core-*.so libprof-amd64-linux libprof-arm64-linux libprof-x86-linux ";

/* Each soname is followed by the name of its file before glibc 2.34. */
static const char glibc[] = "libc.so.6 libc-2.#.so "
                            "libm.so.6 libm-2.#.so "
                            "libmvec.so.1 libmvec-2.#.so "
                            "libpthread.so.0 libpthread-2.#.so "
                            "libdl.so.2 libdl-2.#.so "
                            "librt.so.1 librt-2.#.so "
                            "libresolv.so.2 libresolv-2.#.so "
                            "libutil.so.1 libutil-2.#.so "
                            "libanl.so.1 libanl-2.#.so "
                            "libnsl.so.1 libnsl-2.#.so "
                            "libBrokenLocale.so.1 libBrokenLocale-2.#.so "
                            "libnss_files.so.2 libnss_files-2.#.so "
                            "libnss_dns.so.2 libnss_dns-2.#.so "
                            "libnss_compat.so.2 libnss_compat-2.#.so "
                            "libnss_hesiod.so.2 libnss_hesiod-2.#.so "
                            "libc_malloc_debug.so.0 ";

/* musl's loader is also its C library. libm.so.5 is FreeBSD's, where callgrind runs too. */
static const char other_c_libraries[] =
    "libc.so libc.so.# libc.musl-*.so.# ld-musl-*.so.# libm.so.5 ";

/* The tables that iconv's modules share. */
static const char gconv_tables[] =
    "libCNS.so libGB.so libISOIR165.so libJIS.so libJISX0213.so libKSC.so ";

static bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

/* The pattern ends at a space, and has one * at most. */
static bool matches(const char *name, const char *pattern)
{
    const char *after_star = NULL, *retry = NULL;
    while (*name || *pattern != ' ') {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == '#' && is_digit(*name)) {
            while (is_digit(*name) || (*name == '.' && is_digit(name[1])))
                name++;
            pattern++;
        } else if (*pattern == *name && *name != ' ' && *name != '#') {
            name++, pattern++;
        } else if (retry && *retry) {
            name = ++retry;
            pattern = after_star;
        } else {
            return false;
        }
    }
    return true;
}

static bool matches_any(const char *name, const char *list)
{
    while (*list) {
        if (matches(name, list))
            return true;
        while (*list++ != ' ')
            continue;
    }
    return false;
}

/* A module is named after its character set, in capitals. */
static bool is_named_like_gconv_module(const char *name)
{
    const char *rest = name;
    while ((*rest >= 'A' && *rest <= 'Z') || is_digit(*rest) || *rest == '-' || *rest == '_' ||
           (*rest == '.' && rest[1] != 's'))
        rest++;
    return rest > name && lp_equal(rest, ".so");
}

static bool is_part_of_iconv(const char *path, const LpObjectContents *contents)
{
    static const char folder[] = "/gconv/";
    const char *name = lp_basename(path);
    size_t length = sizeof folder - 1;
    if ((size_t)(name - path) < length || !lp_starts_with(name - length, folder))
        return false;
    return lp_is_listed(name, gconv_tables) ||
           (contents ? contents->exports_gconv : is_named_like_gconv_module(name));
}

LpKind lp_system_kind_of(const char *path, const LpObjectContents *contents)
{
    const char *name = contents && contents->soname ? contents->soname : lp_basename(path);
    bool may_be_glibc = !contents || contents->soname;
    if (matches_any(name, valgrind_files) || (may_be_glibc && matches_any(name, loaders)))
        return LP_LOADER;
    if ((may_be_glibc && matches_any(name, glibc)) || is_part_of_iconv(path, contents))
        return LP_LIBRARY;
    bool may_be_libc = !contents || contents->exports_start_main;
    return may_be_libc && matches_any(name, other_c_libraries) ? LP_LIBRARY : LP_PROGRAM;
}
