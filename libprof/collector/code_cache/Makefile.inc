# Built into the tool and the unit tests.
code_cache_sources = \
	libprof/collector/code_cache/checksum.c \
	libprof/collector/code_cache/checksum.h \
	libprof/collector/code_cache/fixups.c \
	libprof/collector/code_cache/fixups.h \
	libprof/collector/code_cache/translation.c \
	libprof/collector/code_cache/translation.h \
	libprof/collector/code_cache/translation_set.c \
	libprof/collector/code_cache/translation_set.h
