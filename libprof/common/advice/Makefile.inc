# Built into both the tool and the command.
advice_sources = \
	libprof/common/advice/entries.c \
	libprof/common/advice/entries.h \
	libprof/common/advice/owners.c \
	libprof/common/advice/owners.h
