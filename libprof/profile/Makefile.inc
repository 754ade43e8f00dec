# Built into both the tool and the command.
profile_sources = \
	libprof/profile/events.c \
	libprof/profile/events.h \
	libprof/profile/frames.c \
	libprof/profile/frames.h \
	libprof/profile/labels.c \
	libprof/profile/labels.h \
	libprof/profile/libraries.c \
	libprof/profile/libraries.h \
	libprof/profile/own_line.c \
	libprof/profile/own_line.h \
	libprof/profile/profile.c \
	libprof/profile/profile.h \
	libprof/profile/records.c \
	libprof/profile/records.h \
	libprof/profile/symbolize_protocol.h \
	libprof/profile/tool_options.c \
	libprof/profile/tool_options.h \
	libprof/profile/summary/columns.h \
	libprof/profile/summary/grid.c \
	libprof/profile/summary/grid.h \
	libprof/profile/summary/rows.c \
	libprof/profile/summary/rows.h \
	libprof/profile/summary/sections.c \
	libprof/profile/summary/sections.h \
	libprof/profile/summary/summary.c \
	libprof/profile/summary/summary.h \
	libprof/profile/write/emit.c \
	libprof/profile/write/emit.h \
	libprof/profile/write/record_lines.c \
	libprof/profile/write/record_lines.h \
	libprof/profile/write/state.h
