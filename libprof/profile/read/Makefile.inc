# Built into the command, since it needs the C library.
reader_sources = \
	libprof/profile/read/lines.c \
	libprof/profile/read/lines.h \
	libprof/profile/read/parse.c \
	libprof/profile/read/parse.h \
	libprof/profile/read/parse_foreign.c \
	libprof/profile/read/parse_graph.c \
	libprof/profile/read/parse_records.c \
	libprof/profile/read/parse_tokens.c \
	libprof/profile/read/parse_tokens.h \
	libprof/profile/read/parser.h
