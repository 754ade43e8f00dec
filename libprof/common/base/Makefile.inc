# Built into both the tool and the command.
base_sources = \
	libprof/common/base/escape.c \
	libprof/common/base/escape.h \
	libprof/common/base/format.c \
	libprof/common/base/format.h \
	libprof/common/base/groups.c \
	libprof/common/base/groups.h \
	libprof/common/base/host.h \
	libprof/common/base/list.h \
	libprof/common/base/option.c \
	libprof/common/base/option.h \
	libprof/common/base/ordered.c \
	libprof/common/base/ordered.h \
	libprof/common/base/pool.c \
	libprof/common/base/pool.h \
	libprof/common/base/sink.h \
	libprof/common/base/sort.c \
	libprof/common/base/sort.h \
	libprof/common/base/table.c \
	libprof/common/base/table.h \
	libprof/common/base/text.c \
	libprof/common/base/text.h
