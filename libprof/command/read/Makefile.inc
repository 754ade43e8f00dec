# Built into the command, since it needs the C library.
reader_sources = \
	libprof/command/read/foreign_names.c \
	libprof/command/read/foreign_names.h \
	libprof/command/read/graph_lines.c \
	libprof/command/read/graph_lines.h \
	libprof/command/read/lines.c \
	libprof/command/read/lines.h \
	libprof/command/read/read_stream.c \
	libprof/command/read/read_stream.h \
	libprof/command/read/reader.h \
	libprof/command/read/record_lines.c \
	libprof/command/read/record_lines.h \
	libprof/command/read/state.h \
	libprof/command/read/tokens.c \
	libprof/command/read/tokens.h
