# Built into both the tool and the command.
names_sources = \
	libprof/common/names/abbreviation.c \
	libprof/common/names/abbreviation.h \
	libprof/common/names/columns.c \
	libprof/common/names/columns.h \
	libprof/common/names/contrast.c \
	libprof/common/names/contrast.h \
	libprof/common/names/forms.c \
	libprof/common/names/forms.h \
	libprof/common/names/parts.c \
	libprof/common/names/parts.h \
	libprof/common/names/short_names.c \
	libprof/common/names/short_names.h \
	libprof/common/names/shown.c \
	libprof/common/names/source_names.c \
	libprof/common/names/source_names.h \
	libprof/common/names/special_members.c \
	libprof/common/names/special_members.h \
	libprof/common/names/system_code.c \
	libprof/common/names/system_code.h \
	libprof/common/names/tokens.c \
	libprof/common/names/tokens.h
