# Built into the tool and the unit tests.
startup_sources = \
	libprof/startup/libraries.c \
	libprof/startup/libraries.h \
	libprof/startup/loader.c \
	libprof/startup/loader.h \
	libprof/startup/records.c \
	libprof/startup/records.h \
	libprof/startup/usage.c \
	libprof/startup/usage.h
