# Built into the tool and the unit tests.
startup_sources = \
	libprof/collector/startup/libraries.c \
	libprof/collector/startup/libraries.h \
	libprof/collector/startup/loader.c \
	libprof/collector/startup/loader.h \
	libprof/collector/startup/records.c \
	libprof/collector/startup/records.h \
	libprof/collector/startup/usage.c \
	libprof/collector/startup/usage.h
