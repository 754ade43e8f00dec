lib_LTLIBRARIES = libcount.la
libcount_la_SOURCES = count.c
check_PROGRAMS = digits steady
LDADD = libcount.la
TESTS = $(check_PROGRAMS)
