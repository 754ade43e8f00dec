# Built into the tool and the unit tests.
cpu_sources = \
	libprof/cpu/cpu.h \
	libprof/cpu/x86/decode.c \
	libprof/cpu/x86/facts.h \
	libprof/cpu/x86/system_calls.c

# Built into the command.
instruction_set_sources = libprof/cpu/instruction_set.h libprof/cpu/x86/instruction_sets.c
