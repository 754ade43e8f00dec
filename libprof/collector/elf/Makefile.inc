# Built into the tool and the unit tests.
elf_sources = \
	libprof/collector/elf/class.h \
	libprof/collector/elf/image.h \
	libprof/collector/elf/image_reader.c \
	libprof/collector/elf/image_reader.h \
	libprof/collector/elf/static_link.c \
	libprof/collector/elf/static_link.h \
	libprof/collector/elf/symbols.c \
	libprof/collector/elf/symbols.h
