# The helper that the tool runs. It starts with every profile, so it links as little as it can.
symbolize_sources = \
	libprof/debuginfo/symbolize/main.c \
	libprof/debuginfo/symbolize/serve.c \
	libprof/debuginfo/symbolize/serve.h

pkglibexec_PROGRAMS += libexec/libprof/libprof-symbolize
libexec_libprof_libprof_symbolize_SHORTNAME = symbolize
libexec_libprof_libprof_symbolize_SOURCES = \
	$(base_sources) $(debuginfo_sources) $(symbolize_sources) libprof/hosted/host.c
libexec_libprof_libprof_symbolize_CPPFLAGS = $(command_cppflags)
libexec_libprof_libprof_symbolize_CFLAGS = $(common_cflags)
libexec_libprof_libprof_symbolize_LDADD = $(debuginfo_libs)

check_PROGRAMS += tests/unit/symbolize
tests_unit_symbolize_SOURCES = tests/unit/symbolize.c libprof/debuginfo/symbolize/serve.c
