cli_sources += \
	libprof/cli/detail/cmd_asm.c \
	libprof/cli/detail/cmd_coverage.c \
	libprof/cli/detail/cmd_loops.c \
	libprof/cli/detail/cmd_order.c \
	libprof/cli/detail/cmd_source.c
