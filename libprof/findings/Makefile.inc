# Built into the tool and the unit tests.
findings_sources = \
	libprof/findings/findings.c \
	libprof/findings/findings.h \
	libprof/findings/following.c \
	libprof/findings/following.h \
	libprof/findings/guest_data.c \
	libprof/findings/guest_data.h \
	libprof/findings/ledger.c \
	libprof/findings/ledger.h \
	libprof/findings/mechanism.h \
	libprof/findings/sample.c \
	libprof/findings/sample.h \
	libprof/findings/sampler.c \
	libprof/findings/sampler.h \
	libprof/findings/watches.c \
	libprof/findings/watches.h \
	libprof/findings/mechanisms/cleared_blocks.c \
	libprof/findings/mechanisms/cleared_blocks.h \
	libprof/findings/mechanisms/cleared_twice.c \
	libprof/findings/mechanisms/futile_calls.c \
	libprof/findings/mechanisms/heap_churn.c \
	libprof/findings/mechanisms/hidden_syscalls.c \
	libprof/findings/mechanisms/linear_search.c \
	libprof/findings/mechanisms/padding.c \
	libprof/findings/mechanisms/per_byte.c \
	libprof/findings/mechanisms/repeated_call.c \
	libprof/findings/mechanisms/rescan.c \
	libprof/findings/mechanisms/shifting.c \
	libprof/findings/mechanisms/short_lived.c \
	libprof/findings/mechanisms/short_seeks.c \
	libprof/findings/mechanisms/small_growth.c \
	libprof/findings/mechanisms/small_transfers.c
