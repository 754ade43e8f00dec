# Built into the tool and the unit tests.
cpu_sources = libprof/cpu/cpu.h
if HAVE_ARM64
cpu_sources += \
	libprof/cpu/arm64/decode.c \
	libprof/cpu/arm64/facts.h \
	libprof/cpu/arm64/hidden_features.c \
	libprof/cpu/arm64/system_calls.c
else
cpu_sources += \
	libprof/cpu/x86/decode.c \
	libprof/cpu/x86/facts.h \
	libprof/cpu/x86/hidden_features.c \
	libprof/cpu/x86/system_calls.c
endif

# Built into the command.
instruction_set_sources = \
	libprof/cpu/arm64/instruction_sets.c \
	libprof/cpu/instruction_set.h \
	libprof/cpu/x86/instruction_sets.c
