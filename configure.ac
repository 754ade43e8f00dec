AC_PREREQ([2.69])
AC_INIT([libprof], [1.4.0])
AC_CONFIG_SRCDIR([libprof/common/profile/profile.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
dnl Valgrind's include directory has a config.h of its own.
AC_CONFIG_HEADERS([lp_config.h])
AM_INIT_AUTOMAKE([1.16 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_AWK
AC_PROG_LN_S
AC_PROG_RANLIB
AM_PROG_AR
AC_SUBST([ARFLAGS], [cr])
AC_CHECK_PROGS([PYTEST], [pytest-3 pytest], [pytest])

m4_ifndef([PKG_PROG_PKG_CONFIG],
    [m4_fatal([pkg.m4 is missing (Debian package: pkg-config; Fedora package: pkgconf-m4)])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [LP_MISSING([pkg-config], [pkg-config], [pkgconf-pkg-config])])

LP_VALGRIND

PKG_CHECK_MODULES([JSON_C], [json-c], [], [LP_MISSING([json-c], [libjson-c-dev], [json-c-devel])])
PKG_CHECK_MODULES([LIBDW], [libdw libelf], [],
    [LP_MISSING([elfutils' libdw], [libdw-dev], [elfutils-devel])])
PKG_CHECK_MODULES([ZLIB], [zlib], [], [LP_MISSING([zlib], [zlib1g-dev], [zlib-devel])])
PKG_CHECK_MODULES([CAPSTONE], [capstone], [],
    [LP_MISSING([Capstone], [libcapstone-dev], [capstone-devel])])

AC_CHECK_LIB([iberty], [rust_demangle], [:],
    [LP_MISSING([libiberty], [libiberty-dev], [binutils-devel])])
dnl Debian keeps libiberty's headers in a directory of their own, and Fedora does not.
AC_CHECK_HEADERS([libiberty/demangle.h], [], [AC_CHECK_HEADERS([demangle.h], [],
    [LP_MISSING([libiberty's demangle.h], [libiberty-dev], [binutils-devel])])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AS_IF([test "$enable_werror" = yes], [WERROR=-Werror])
AC_SUBST([WERROR])

AC_DEFINE([LP_VERSION], [PACKAGE_VERSION], [The version of libprof.])
AC_CONFIG_FILES([Makefile tests/build.ini])
AC_OUTPUT

AC_MSG_NOTICE([libprof $PACKAGE_VERSION for Valgrind $VALGRIND_VERSION ($VALGRIND_PLATFORMS), prefix $prefix])
