# The `libprof` command.
cli_sources = \
	libprof/cli/call_tree.c \
	libprof/cli/call_tree.h \
	libprof/cli/changes.c \
	libprof/cli/changes.h \
	libprof/cli/cmd_callers.c \
	libprof/cli/cmd_control.c \
	libprof/cli/cmd_diff.c \
	libprof/cli/cmd_flat.c \
	libprof/cli/cmd_folded.c \
	libprof/cli/cmd_merge.c \
	libprof/cli/cmd_objects.c \
	libprof/cli/cmd_paths.c \
	libprof/cli/cmd_run.c \
	libprof/cli/cmd_show.c \
	libprof/cli/cmd_threads.c \
	libprof/cli/cmd_tree.c \
	libprof/cli/cmd_waits.c \
	libprof/cli/command.c \
	libprof/cli/command.h \
	libprof/cli/diff_report.c \
	libprof/cli/diff_report.h \
	libprof/cli/foreign_system.c \
	libprof/cli/foreign_system.h \
	libprof/cli/growth.c \
	libprof/cli/growth.h \
	libprof/cli/host.c \
	libprof/cli/host.h \
	libprof/cli/json_text.c \
	libprof/cli/json_text.h \
	libprof/cli/load.c \
	libprof/cli/load.h \
	libprof/cli/lookup.c \
	libprof/cli/lookup.h \
	libprof/cli/main.c \
	libprof/cli/newest.c \
	libprof/cli/newest.h \
	libprof/cli/options.c \
	libprof/cli/options.h \
	libprof/cli/output.c \
	libprof/cli/output.h \
	libprof/cli/report_cells.c \
	libprof/cli/report_cells.h \
	libprof/cli/report_table.c \
	libprof/cli/report_table.h \
	libprof/cli/site_pairs.c \
	libprof/cli/site_pairs.h \
	libprof/cli/spelling.c \
	libprof/cli/spelling.h \
	libprof/cli/vgdb_pipes.c \
	libprof/cli/vgdb_pipes.h \
	libprof/cli/view.c \
	libprof/cli/view.h

# Sources made by the build. List each in BUILT_SOURCES and CLEANFILES too.
cli_generated_sources =

include $(top_srcdir)/libprof/cli/detail/Makefile.inc
include $(top_srcdir)/libprof/cli/html/Makefile.inc
