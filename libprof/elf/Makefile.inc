# Built into the tool and the unit tests.
elf_sources = \
	libprof/elf/class.h \
	libprof/elf/image.h \
	libprof/elf/image_reader.c \
	libprof/elf/image_reader.h \
	libprof/elf/static_link.c \
	libprof/elf/static_link.h \
	libprof/elf/symbols.c \
	libprof/elf/symbols.h
