# LP_MISSING(WHAT, DEBIAN-PACKAGE, FEDORA-PACKAGE)
AC_DEFUN([LP_MISSING], [AC_MSG_ERROR([$1 is missing (Debian package: $2; Fedora package: $3)])])

# LP_VALGRIND
# Finds one Valgrind, installed or only built, and sets:
#   VALGRIND, VGDB, CALLGRIND_ANNOTATE   its programs
#   VALGRIND_CPPFLAGS                    the way to its headers
#   VALGRIND_LDFLAGS                     the way to its archives, and the tool's load address
#   VALGRIND_AMD64_LDFLAGS               the hooks that only the tool for x86-64 has
#   VALGRIND_TOOL_DIR                    the directory of its tools and run-time files
#   VALGRIND_VERSION, VALGRIND_PLATFORMS and the Automake conditionals HAVE_ARM64 and HAVE_X86
AC_DEFUN([LP_VALGRIND], [
AC_ARG_WITH([valgrind],
    [AS_HELP_STRING([--with-valgrind=DIR],
        [Valgrind's install prefix, or a built source tree @<:@default: ask pkg-config@:>@])],
    [], [with_valgrind=yes])

AC_MSG_CHECKING([for Valgrind's tool API])
AS_CASE([$with_valgrind],
    [no], [AC_MSG_ERROR([libprof is a Valgrind tool, and cannot be built without Valgrind])],
    [yes], [lp_package=valgrind
            $PKG_CONFIG --exists valgrind ||
                LP_MISSING([Valgrind's tool API (valgrind.pc)], [valgrind], [valgrind-devel])],
    [_LP_VALGRIND_PACKAGE_IN([$with_valgrind])])
lp_variable() { $PKG_CONFIG --variable="$[]1" "$lp_package"; }
VALGRIND_VERSION=`$PKG_CONFIG --modversion "$lp_package"`
AC_MSG_RESULT([$VALGRIND_VERSION])

$PKG_CONFIG --atleast-version=3.18 "$lp_package" ||
    AC_MSG_ERROR([libprof needs Valgrind 3.18 or later, and this is $VALGRIND_VERSION])
lp_platform=`lp_variable platform`
AS_CASE([$lp_platform], [amd64-linux | arm64-linux], [],
    [AC_MSG_ERROR([libprof runs on amd64-linux and arm64-linux only, and this Valgrind is for $lp_platform])])
VALGRIND_PLATFORMS=$lp_platform
AM_CONDITIONAL([HAVE_ARM64], [test "$lp_platform" = arm64-linux])
AC_DEFINE_UNQUOTED([LP_MAIN_PLATFORM], ["$lp_platform"], [The platform that Valgrind is built for.])

AS_IF([test -d "${lp_package%/*}/coregrind"], [_LP_VALGRIND_BUILT], [_LP_VALGRIND_INSTALLED])
for lp_file in "$VALGRIND" "$VALGRIND_TOOL_DIR/vgpreload_core-$lp_platform.so"; do
    test -f "$lp_file" || LP_MISSING([$lp_file], [valgrind], [valgrind])
done
lp_file=$lp_archives/libcoregrind-$lp_platform.a
test -f "$lp_file" || LP_MISSING([$lp_file], [valgrind], [valgrind-tools-devel])
test -f "$VGDB" ||
    AC_MSG_WARN([$VGDB is missing, and 'libprof control' needs it (Fedora package: valgrind-gdb)])
VALGRIND_LDFLAGS="$VALGRIND_LDFLAGS -Wl,-Ttext-segment=`lp_variable valt_load_address`"

_LP_VALGRIND_X86
_LP_VALGRIND_HOOKS

AC_SUBST([VALGRIND])
AC_SUBST([VGDB])
AC_SUBST([CALLGRIND_ANNOTATE])
AC_SUBST([VALGRIND_CPPFLAGS])
AC_SUBST([VALGRIND_LDFLAGS])
AC_SUBST([VALGRIND_TOOL_DIR])
AC_SUBST([VALGRIND_VERSION])
AC_SUBST([VALGRIND_PLATFORMS])
])

# Sets lp_package to the valgrind.pc of an install prefix or a built tree.
AC_DEFUN([_LP_VALGRIND_PACKAGE_IN], [
lp_root=`cd "$1" 2>/dev/null && pwd` || AC_MSG_ERROR([--with-valgrind: $1 is not a directory])
lp_package=
for lp_dir in "$lp_root" "$lp_root"/lib*/pkgconfig "$lp_root"/lib/*/pkgconfig; do
    test -f "$lp_dir/valgrind.pc" && lp_package=$lp_dir/valgrind.pc && break
done
test -n "$lp_package" ||
    AC_MSG_ERROR([--with-valgrind: $1 has no valgrind.pc, so it is neither Valgrind's install prefix nor a built source tree])
])

AC_DEFUN([_LP_VALGRIND_INSTALLED], [
lp_root=`lp_variable prefix`
lp_archives=`lp_variable libdir`/valgrind
VALGRIND=$lp_root/bin/valgrind
VGDB=$lp_root/bin/vgdb
CALLGRIND_ANNOTATE=$lp_root/bin/callgrind_annotate
VALGRIND_CPPFLAGS="-isystem `lp_variable includedir`"
VALGRIND_LDFLAGS=-L$lp_archives
lp_vex_archive=$lp_archives/libvex-$lp_platform.a
# valgrind.pc does not say, and some distributions keep the tools beside the archives.
VALGRIND_TOOL_DIR=$lp_root/libexec/valgrind
test -d "$VALGRIND_TOOL_DIR" || VALGRIND_TOOL_DIR=$lp_archives
# The launcher looks for tools in that one directory, so by default we install where Valgrind is.
test "$prefix" != NONE || prefix=$lp_root
])

AC_DEFUN([_LP_VALGRIND_BUILT], [
lp_source=`sed -n 's/^abs_top_srcdir = //p' "$lp_root/Makefile"`
lp_archives=$lp_root/coregrind
test -d "$lp_root/.in_place" || AC_MSG_ERROR([Valgrind is not built yet: run make in $lp_root])
VALGRIND=$lp_root/coregrind/valgrind
VGDB=$lp_root/coregrind/vgdb
CALLGRIND_ANNOTATE=$lp_root/callgrind/callgrind_annotate
VALGRIND_CPPFLAGS=
for lp_dir in "$lp_root" "$lp_root/include" "$lp_root/VEX/pub" \
    "$lp_source/include" "$lp_source/VEX/pub" "$lp_source/callgrind"
do
    VALGRIND_CPPFLAGS="$VALGRIND_CPPFLAGS -isystem $lp_dir"
done
VALGRIND_LDFLAGS="-L$lp_archives -L$lp_root/VEX"
lp_vex_archive=$lp_root/VEX/libvex-$lp_platform.a
VALGRIND_TOOL_DIR=$lp_root/.in_place
])

# The second platform needs both Valgrind's archives for it and a compiler that can link them.
AC_DEFUN([_LP_VALGRIND_X86], [
AC_MSG_CHECKING([whether 32-bit x86 programs can be profiled])
lp_saved_CFLAGS=$CFLAGS
CFLAGS=-m32
AS_IF([test -f "$lp_archives/libcoregrind-x86-linux.a"],
    [AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <errno.h>]])],
        [lp_x86=yes VALGRIND_PLATFORMS="$VALGRIND_PLATFORMS x86-linux"],
        [lp_x86="no: $CC -m32 does not work (Debian package: gcc-multilib; Fedora package: glibc-devel.i686)"])],
    [lp_x86="no: this Valgrind was built without that platform"])
CFLAGS=$lp_saved_CFLAGS
AC_MSG_RESULT([$lp_x86])
AM_CONDITIONAL([HAVE_X86], [test "$lp_x86" = yes])
])

# _LP_HOOK(NAME, FUNCTION, PURPOSE, [CONDITION], [FLAGS = VALGRIND_LDFLAGS])
# Has the linker send the core's calls of its private FUNCTION to our __wrap_FUNCTION, and defines
# LP_HOOK_NAME. The linker can divert only calls between two members of the core's archive, so the
# probe looks for a member that uses FUNCTION without defining it. VEX's archive counts too.
AC_DEFUN([_LP_HOOK], [
AC_MSG_CHECKING([for a hook to $3])
AS_IF([test "$enable_hooks" != no && m4_default([$4], [true]) &&
       $NM -u "$lp_archives/libcoregrind-$lp_platform.a" "$lp_vex_archive" 2>/dev/null |
       grep -q " $2\$"],
    [AS_VAR_APPEND(m4_default([$5], [VALGRIND_LDFLAGS]), [" -Wl,--wrap=$2"])
     VALGRIND_HOOKS="$VALGRIND_HOOKS $1"
     AC_DEFINE([LP_HOOK_$1], [1], [The core's $2 is wrapped, to $3.])
     AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])])
])

AC_DEFUN([_LP_VALGRIND_HOOKS], [
AC_ARG_ENABLE([hooks],
    [AS_HELP_STRING([--disable-hooks], [wrap none of the private functions of Valgrind's core])])
AC_ARG_ENABLE([fast-start],
    [AS_HELP_STRING([--disable-fast-start], [let Valgrind read all line tables and unwind tables at each start])])
AC_CHECK_TOOL([NM], [nm], [false])
AC_SUBST([VALGRIND_HOOKS], [])

_LP_HOOK([CORE_LINES], [vgModuleLocal_read_debuginfo_dwarf3], [skip the reading of line tables],
    [test "$enable_fast_start" != no])
_LP_HOOK([EXEC_SIGNALS], [vgPlain_sigtimedwait_zero], [keep the signals that arrive during exec])
_LP_HOOK([QUIET_PIPES], [vgPlain_unlink], [skip a child's complaints about vgdb's FIFOs])
_LP_HOOK([IR_CHECKS], [sanityCheckIRSB], [skip the checks of each block])
_LP_HOOK([FLATNESS_CHECKS], [isFlatIRSB], [skip the check that a block is flat])
_LP_HOOK([CODE_CACHE], [LibVEX_Translate], [keep translations between runs],
    [$NM --defined-only "$lp_vex_archive" 2>/dev/null | grep -q ' vexSetAllocModeTEMP_and_clear$'])

# These three hooks come together, and only for x86-64. They work within that of the code cache.
lp_store_symbols=`$NM -u "$lp_archives/libcoregrind-$lp_platform.a" 2>/dev/null | sort -u |
    grep -cE ' (vgPlain_sigaction|LibVEX_Chain|LibVEX_UnChain)$'`
lp_can_skip_stores() {
    test "$lp_platform" = amd64-linux && test "$lp_store_symbols" = 3 &&
        echo "$VALGRIND_HOOKS" | grep -q CODE_CACHE
}
AC_SUBST([VALGRIND_AMD64_LDFLAGS], [])
_LP_HOOK([FEWER_STORES], [vgPlain_sigaction], [skip the stores that only a fault can see],
    [lp_can_skip_stores], [VALGRIND_AMD64_LDFLAGS])
_LP_HOOK([LINK], [LibVEX_Chain], [skip the stores between linked blocks],
    [lp_can_skip_stores], [VALGRIND_AMD64_LDFLAGS])
_LP_HOOK([UNLINK], [LibVEX_UnChain], [undo such a link],
    [lp_can_skip_stores], [VALGRIND_AMD64_LDFLAGS])

# These two hooks come as a pair. They rely on private declarations, which are those of the
# versions that always read the tables at once.
lp_unwind_symbols=`$NM -u "$lp_archives/libcoregrind-$lp_platform.a" 2>/dev/null | sort -u |
    grep -cE ' (vgPlain_use_CF_info|vgModuleLocal_(read_callframe_info_dwarf3|img_from_local_file|img_done|canonicaliseCFI|finish_CFSI_arrays))$'`
lp_can_put_off_tables() {
    test "$enable_fast_start" != no && test "$lp_unwind_symbols" = 6 &&
        $PKG_CONFIG --max-version=3.21.0 "$lp_package"
}
_LP_HOOK([UNWIND_TABLES], [vgModuleLocal_read_callframe_info_dwarf3],
    [put off the reading of unwind tables], [lp_can_put_off_tables])
_LP_HOOK([UNWINDER], [vgPlain_use_CF_info], [read unwind tables on demand],
    [lp_can_put_off_tables])

# The heap's hooks come as a pair, and need all of these private symbols of the core.
lp_heap_symbols=`$NM --defined-only "$lp_archives/libcoregrind-$lp_platform.a" 2>/dev/null |
    grep -cE ' vgPlain_(brk_base|brk_limit|am_create_reservation|am_mmap_anon_fixed_client|am_get_advisory|am_get_advisory_client_simple)$'`
_LP_HOOK([HEAP], [vgPlain_am_get_advisory], [leave room for the heap],
    [test "$lp_heap_symbols" = 6])
_LP_HOOK([HEAP_SIMPLE], [vgPlain_am_get_advisory_client_simple], [keep mremap clear of the heap],
    [test "$lp_heap_symbols" = 6])
])
