# Built into the tool and the unit tests.
elf_sources = \
	libprof/elf/image.c \
	libprof/elf/image.h \
	libprof/elf/static_link.c \
	libprof/elf/static_link.h \
	libprof/elf/symbols.c \
	libprof/elf/symbols.h
