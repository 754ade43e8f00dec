# Built into both the tool and the command.
advice_sources = \
	libprof/common/advice/advice.c \
	libprof/common/advice/advice.h \
	libprof/common/advice/costly_lines.c \
	libprof/common/advice/costly_lines.h \
	libprof/common/advice/entries.c \
	libprof/common/advice/entries.h \
	libprof/common/advice/kinds.c \
	libprof/common/advice/kinds.h \
	libprof/common/advice/known_functions.c \
	libprof/common/advice/known_functions.h \
	libprof/common/advice/language.c \
	libprof/common/advice/language.h \
	libprof/common/advice/line_to_mend.c \
	libprof/common/advice/line_to_mend.h \
	libprof/common/advice/owners.c \
	libprof/common/advice/owners.h \
	libprof/common/advice/placed_findings.c \
	libprof/common/advice/placed_findings.h \
	libprof/common/advice/profile_findings.c \
	libprof/common/advice/profile_findings.h \
	libprof/common/advice/profiled_functions.c \
	libprof/common/advice/profiled_functions.h \
	libprof/common/advice/silences.c \
	libprof/common/advice/silences.h \
	libprof/common/advice/traits.c \
	libprof/common/advice/traits.h \
	libprof/common/advice/wording.c \
	libprof/common/advice/wording.h
