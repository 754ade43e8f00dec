# The library, for any hosted program. It needs base/ and $(debuginfo_libs).
debuginfo_sources = \
	libprof/debuginfo/attributes.c \
	libprof/debuginfo/attributes.h \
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
	libprof/debuginfo/frame.h \
	libprof/debuginfo/inventory.c \
	libprof/debuginfo/inventory.h \
	libprof/debuginfo/line_program.c \
	libprof/debuginfo/line_program.h \
	libprof/debuginfo/listed.h \
	libprof/debuginfo/misses.c \
	libprof/debuginfo/misses.h \
	libprof/debuginfo/paths.c \
	libprof/debuginfo/paths.h \
	libprof/debuginfo/scopes.c \
	libprof/debuginfo/scopes.h \
	libprof/debuginfo/search.c \
	libprof/debuginfo/search.h \
	libprof/debuginfo/source_paths.c \
	libprof/debuginfo/source_paths.h \
	libprof/debuginfo/spans.c \
	libprof/debuginfo/spans.h \
	libprof/debuginfo/symbol_table.c \
	libprof/debuginfo/symbol_table.h \
	libprof/debuginfo/units.c \
	libprof/debuginfo/units.h
debuginfo_libs = $(LIBDW_LIBS) $(ZLIB_LIBS) -liberty
