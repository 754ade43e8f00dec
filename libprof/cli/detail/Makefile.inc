cli_sources += \
	libprof/cli/detail/cmd_asm.c \
	libprof/cli/detail/cmd_coverage.c \
	libprof/cli/detail/cmd_loops.c \
	libprof/cli/detail/cmd_order.c \
	libprof/cli/detail/cmd_source.c \
	libprof/cli/detail/compare.h \
	libprof/cli/detail/source_lines.c \
	libprof/cli/detail/source_lines.h \
	libprof/cli/detail/source_text.c \
	libprof/cli/detail/stamps.c \
	libprof/cli/detail/stamps.h
