/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/source_paths.h"

#include <string.h>
#include <unistd.h>

#include "common/base/text.h"
#include "debuginfo/paths.h"

static bool exists(const char *directory, const char *name)
{
    char *path = lp_path_in(directory, name);
    bool found = access(path, F_OK) == 0;
    lp_free(path);
    return found;
}

static char *plain_path_in(const char *directory, const char *name)
{
    char *path = lp_path_in(directory, name), *plain = lp_plain_path(path);
    lp_free(path);
    return plain;
}

/* Supposes that the "." of a prefix map stood for `root`. Returns the source file's path, or NULL
   if the file is not there. */
static char *path_under(const char *root, const char *unit_directory, const char *name)
{
    char *built_in = lp_path_in(root, unit_directory), *path = NULL;
    if (exists(built_in, name))
        path = plain_path_in(built_in, name);
    else if (lp_starts_with(name, "./") && exists(built_in, ".") && exists(root, name))
        path = plain_path_in(root, name);
    lp_free(built_in);
    return path;
}

static char *search_upwards(const char *object_directory, const char *unit_directory,
                            const char *name)
{
    char *root = lp_printed("%s", object_directory), *path = NULL;
    for (char *slash; !path && *root == '/' && (slash = strrchr(root, '/')) > root;) {
        *slash = '\0';
        path = path_under(root, unit_directory, name);
    }
    lp_free(root);
    return path;
}

char *lp_source_path(const char *object_directory, const char *unit_directory, const char *name)
{
    const char *directory = unit_directory && *unit_directory ? unit_directory : ".";
    if (*name == '/' || (*directory == '/' && !lp_starts_with(name, "./")))
        return plain_path_in(unit_directory, name);
    char *found = search_upwards(object_directory, directory, name);
    if (found)
        return found;

    /* If the build directory lay outside the mapped directory, it stays absolute while the name is
       rewritten. The name is then relative to the mapped directory, so the two are not joined. */
    bool is_mapped = *directory == '/' && exists(directory, ".") && !exists(directory, name);
    return plain_path_in(is_mapped ? NULL : unit_directory, name);
}
