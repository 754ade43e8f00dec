AC_INIT([count], [1])
AC_CONFIG_AUX_DIR([.])
AM_INIT_AUTOMAKE([foreign no-dependencies])
LT_INIT([disable-static])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
