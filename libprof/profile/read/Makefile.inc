# Built into the command, since it needs the C library.
reader_sources = \
	libprof/profile/read/foreign_names.c \
	libprof/profile/read/foreign_names.h \
	libprof/profile/read/graph_lines.c \
	libprof/profile/read/graph_lines.h \
	libprof/profile/read/lines.c \
	libprof/profile/read/lines.h \
	libprof/profile/read/read_stream.c \
	libprof/profile/read/read_stream.h \
	libprof/profile/read/reader.h \
	libprof/profile/read/record_lines.c \
	libprof/profile/read/record_lines.h \
	libprof/profile/read/state.h \
	libprof/profile/read/tokens.c \
	libprof/profile/read/tokens.h
