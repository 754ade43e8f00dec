# The library, for any hosted program. It needs core/ and $(debuginfo_libs).
debuginfo_sources = \
	libprof/debuginfo/debuginfo.c \
	libprof/debuginfo/debuginfo.h \
	libprof/debuginfo/die_names.c \
	libprof/debuginfo/die_names.h \
	libprof/debuginfo/directories.c \
	libprof/debuginfo/directories.h \
	libprof/debuginfo/download.c \
	libprof/debuginfo/download.h \
	libprof/debuginfo/elf_file.c \
	libprof/debuginfo/elf_file.h \
	libprof/debuginfo/line_program.c \
	libprof/debuginfo/line_program.h \
	libprof/debuginfo/paths.c \
	libprof/debuginfo/paths.h \
	libprof/debuginfo/protocol.h \
	libprof/debuginfo/scopes.c \
	libprof/debuginfo/scopes.h \
	libprof/debuginfo/search.c \
	libprof/debuginfo/search.h \
	libprof/debuginfo/spans.c \
	libprof/debuginfo/spans.h \
	libprof/debuginfo/symbol_table.c \
	libprof/debuginfo/symbol_table.h \
	libprof/debuginfo/units.c \
	libprof/debuginfo/units.h
debuginfo_libs = $(LIBDW_LIBS) $(ZLIB_LIBS) -liberty

# The helper that the tool runs. It starts with every profile, so it links as little as it can.
symbolize_main = libprof/debuginfo/helper/main.c
symbolize_sources = $(debuginfo_sources) \
	libprof/debuginfo/helper/host.c \
	libprof/debuginfo/helper/serve.c \
	libprof/debuginfo/helper/serve.h
symbolize_core_sources = libprof/core/format.c libprof/core/table.c libprof/core/text.c

pkglibexec_PROGRAMS += libexec/libprof/libprof-symbolize
libexec_libprof_libprof_symbolize_SHORTNAME = symbolize
libexec_libprof_libprof_symbolize_SOURCES = \
	$(symbolize_main) $(symbolize_sources) $(symbolize_core_sources)
libexec_libprof_libprof_symbolize_CPPFLAGS = $(command_cppflags)
libexec_libprof_libprof_symbolize_CFLAGS = $(common_cflags)
libexec_libprof_libprof_symbolize_LDADD = $(debuginfo_libs)

check_PROGRAMS += tests/unit/symbolize
tests_unit_symbolize_SOURCES = tests/unit/symbolize.c $(symbolize_sources) $(symbolize_core_sources)
tests_unit_symbolize_LDADD = $(debuginfo_libs)
