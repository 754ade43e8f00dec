# Built into both the tool and the command.
names_sources = \
	libprof/names/abbreviation.c \
	libprof/names/abbreviation.h \
	libprof/names/columns.c \
	libprof/names/columns.h \
	libprof/names/contrast.c \
	libprof/names/contrast.h \
	libprof/names/forms.c \
	libprof/names/forms.h \
	libprof/names/parts.c \
	libprof/names/parts.h \
	libprof/names/short_names.c \
	libprof/names/short_names.h \
	libprof/names/shown.c \
	libprof/names/source_names.c \
	libprof/names/source_names.h \
	libprof/names/system_code.c \
	libprof/names/system_code.h \
	libprof/names/tokens.c \
	libprof/names/tokens.h
