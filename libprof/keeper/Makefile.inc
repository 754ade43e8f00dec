# The keeper starts with every job, so it links nothing but the C library.
keeper_sources = \
	libprof/keeper/channels.c \
	libprof/keeper/channels.h \
	libprof/keeper/files.c \
	libprof/keeper/files.h \
	libprof/keeper/main.c \
	libprof/keeper/processes.c \
	libprof/keeper/processes.h \
	libprof/keeper/reply.c \
	libprof/keeper/reply.h \
	libprof/keeper/symbolizer.c \
	libprof/keeper/symbolizer.h

pkglibexec_PROGRAMS += libexec/libprof/libprof-keeper
libexec_libprof_libprof_keeper_SHORTNAME = keeper
libexec_libprof_libprof_keeper_SOURCES = \
	$(base_sources) $(keeper_sources) libprof/common/profile/file_names.c libprof/hosted/host.c
libexec_libprof_libprof_keeper_CPPFLAGS = $(command_cppflags)
libexec_libprof_libprof_keeper_CFLAGS = $(common_cflags)
libexec_libprof_libprof_keeper_LDADD =
