# Built into the tool and the unit tests.
engine_sources = \
	libprof/collector/engine/answers.c \
	libprof/collector/engine/answers.h \
	libprof/collector/engine/blocks.c \
	libprof/collector/engine/blocks.h \
	libprof/collector/engine/calls.c \
	libprof/collector/engine/calls.h \
	libprof/collector/engine/export.c \
	libprof/collector/engine/export.h \
	libprof/collector/engine/flow.c \
	libprof/collector/engine/flow.h \
	libprof/collector/engine/frames.c \
	libprof/collector/engine/frames.h \
	libprof/collector/engine/guest.h \
	libprof/collector/engine/line_samples.c \
	libprof/collector/engine/line_samples.h \
	libprof/collector/engine/memo.c \
	libprof/collector/engine/memo.h \
	libprof/collector/engine/observer.c \
	libprof/collector/engine/observer.h \
	libprof/collector/engine/routine.h \
	libprof/collector/engine/stacks.c \
	libprof/collector/engine/stacks.h \
	libprof/collector/engine/stopwatch.h \
	libprof/collector/engine/stubs.c \
	libprof/collector/engine/stubs.h \
	libprof/collector/engine/tree.c \
	libprof/collector/engine/tree.h \
	libprof/collector/engine/unwind.c \
	libprof/collector/engine/unwind.h \
	libprof/collector/engine/wakeup.h \
	libprof/collector/engine/observers/bytes.c \
	libprof/collector/engine/observers/bytes.h \
	libprof/collector/engine/observers/call_stats.c \
	libprof/collector/engine/observers/call_stats.h
