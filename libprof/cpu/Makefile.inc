# Built into the tool and the unit tests.
cpu_sources = \
	libprof/cpu/cpu.h \
	libprof/cpu/x86/decode.c \
	libprof/cpu/x86/facts.h \
	libprof/cpu/x86/system_calls.c
