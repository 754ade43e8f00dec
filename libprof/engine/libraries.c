#include "engine/libraries.h"

/* What Valgrind itself puts into the process is no more the program's than the loader is. */
static const char loaders[] = "ld-linux* ld.so* vgpreload_core-* libprof-amd64-linux "
                              "libprof-x86-linux ";

/* musl's loader is its C library. */
static const char c_library[] =
    "libc.so* libm.so* libmvec.so* libpthread.so* libdl.so* librt.so* libresolv.so* libutil.so* "
    "libanl.so* libnsl.so.1 libBrokenLocale.so* libc_malloc_debug.so* libnss_files.so* "
    "libnss_dns.so* libnss_compat.so* libnss_hesiod.so* libc.musl-* ld-musl-* ";

LpGroup lp_system_group_of(const char *path, const char *soname)
{
    const char *name = soname ? soname : lp_basename(path);
    if (lp_is_listed(name, loaders))
        return LP_GROUP_LOADER;
    if (lp_is_listed(name, c_library) || lp_contains(path, "/gconv/"))
        return LP_GROUP_LIBC;
    return LP_GROUP_PROGRAM;
}
