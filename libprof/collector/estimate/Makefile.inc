# Built into both programs.
price_sources = libprof/common/prices/prices.c libprof/common/prices/prices.h

# Built into the tool and the unit tests.
estimate_sources = \
	libprof/collector/estimate/branches.c \
	libprof/collector/estimate/branches.h \
	libprof/collector/estimate/cache.c \
	libprof/collector/estimate/cache.h \
	libprof/collector/estimate/memory.c \
	libprof/collector/estimate/memory.h \
	libprof/collector/estimate/meter.h \
	libprof/collector/estimate/pages.c \
	libprof/collector/estimate/pages.h \
	libprof/collector/estimate/pricing.c \
	libprof/collector/estimate/pricing.h
