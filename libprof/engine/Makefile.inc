# Built into the tool and the unit tests.
engine_sources = \
	libprof/engine/blocks.c \
	libprof/engine/blocks.h \
	libprof/engine/call_stats.c \
	libprof/engine/call_stats.h \
	libprof/engine/export.c \
	libprof/engine/export.h \
	libprof/engine/flow.c \
	libprof/engine/flow.h \
	libprof/engine/frames.c \
	libprof/engine/frames.h \
	libprof/engine/guest.h \
	libprof/engine/memo.c \
	libprof/engine/memo.h \
	libprof/engine/routine.h \
	libprof/engine/stacks.c \
	libprof/engine/stacks.h \
	libprof/engine/stopwatch.h \
	libprof/engine/tree.c \
	libprof/engine/tree.h \
	libprof/engine/wakeup.h
