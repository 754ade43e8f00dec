# Built into both the tool and the command.
core_sources = \
	libprof/core/cost.h \
	libprof/core/emit.c \
	libprof/core/emit.h \
	libprof/core/emit_records.c \
	libprof/core/emitter.h \
	libprof/core/escape.c \
	libprof/core/escape.h \
	libprof/core/format.c \
	libprof/core/format.h \
	libprof/core/groups.c \
	libprof/core/groups.h \
	libprof/core/host.h \
	libprof/core/libraries.c \
	libprof/core/libraries.h \
	libprof/core/profile.c \
	libprof/core/profile.h \
	libprof/core/records.c \
	libprof/core/records.h \
	libprof/core/sink.h \
	libprof/core/sort.c \
	libprof/core/sort.h \
	libprof/core/summary.c \
	libprof/core/summary.h \
	libprof/core/summary_grid.c \
	libprof/core/summary_grid.h \
	libprof/core/summary_rows.c \
	libprof/core/summary_sections.c \
	libprof/core/summary_sections.h \
	libprof/core/table.c \
	libprof/core/table.h \
	libprof/core/text.c \
	libprof/core/text.h

include $(top_srcdir)/libprof/engine/Makefile.inc
