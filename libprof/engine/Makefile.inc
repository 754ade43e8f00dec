# Built into the tool and the unit tests.
engine_sources = \
	libprof/engine/answers.c \
	libprof/engine/answers.h \
	libprof/engine/blocks.c \
	libprof/engine/blocks.h \
	libprof/engine/calls.c \
	libprof/engine/calls.h \
	libprof/engine/export.c \
	libprof/engine/export.h \
	libprof/engine/flow.c \
	libprof/engine/flow.h \
	libprof/engine/frames.c \
	libprof/engine/frames.h \
	libprof/engine/guest.h \
	libprof/engine/memo.c \
	libprof/engine/memo.h \
	libprof/engine/observer.c \
	libprof/engine/observer.h \
	libprof/engine/routine.h \
	libprof/engine/stacks.c \
	libprof/engine/stacks.h \
	libprof/engine/stopwatch.h \
	libprof/engine/stubs.c \
	libprof/engine/stubs.h \
	libprof/engine/tree.c \
	libprof/engine/tree.h \
	libprof/engine/unwind.c \
	libprof/engine/unwind.h \
	libprof/engine/wakeup.h \
	libprof/engine/observers/bytes.c \
	libprof/engine/observers/bytes.h \
	libprof/engine/observers/call_stats.c \
	libprof/engine/observers/call_stats.h
