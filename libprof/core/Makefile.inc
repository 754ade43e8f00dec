# Built into both the tool and the command.
core_sources = \
	libprof/core/cost.h \
	libprof/core/emit.h \
	libprof/core/escape.h \
	libprof/core/host.h \
	libprof/core/profile.c \
	libprof/core/profile.h \
	libprof/core/sink.h \
	libprof/core/sort.c \
	libprof/core/sort.h \
	libprof/core/summary.h \
	libprof/core/table.c \
	libprof/core/table.h \
	libprof/core/text.c \
	libprof/core/text.h

include $(top_srcdir)/libprof/engine/Makefile.inc
