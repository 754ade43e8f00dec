# Built into both programs.
price_sources = libprof/estimate/prices.c libprof/estimate/prices.h

# Built into the tool and the unit tests.
estimate_sources = \
	libprof/estimate/branches.c \
	libprof/estimate/branches.h \
	libprof/estimate/cache.c \
	libprof/estimate/cache.h \
	libprof/estimate/memory.c \
	libprof/estimate/memory.h \
	libprof/estimate/meter.h \
	libprof/estimate/pages.c \
	libprof/estimate/pages.h \
	libprof/estimate/pricing.c \
	libprof/estimate/pricing.h
