# Built into both the tool and the command.
base_sources = \
	libprof/base/escape.c \
	libprof/base/escape.h \
	libprof/base/format.c \
	libprof/base/format.h \
	libprof/base/groups.c \
	libprof/base/groups.h \
	libprof/base/host.h \
	libprof/base/list.h \
	libprof/base/ordered.c \
	libprof/base/ordered.h \
	libprof/base/pool.c \
	libprof/base/pool.h \
	libprof/base/sink.h \
	libprof/base/sort.c \
	libprof/base/sort.h \
	libprof/base/table.c \
	libprof/base/table.h \
	libprof/base/text.c \
	libprof/base/text.h
