# Built into the tool and the unit tests.
estimate_sources = \
	libprof/estimate/pricing.c \
	libprof/estimate/pricing.h
