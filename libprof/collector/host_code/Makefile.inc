# Built into the tool and the unit tests.
host_code_sources = \
	libprof/collector/host_code/links.c \
	libprof/collector/host_code/links.h \
	libprof/collector/host_code/register_notes.c \
	libprof/collector/host_code/register_notes.h
