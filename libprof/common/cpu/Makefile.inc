# Built into the tool and the unit tests.
cpu_sources = libprof/common/cpu/cpu.h libprof/common/cpu/loops.h
if HAVE_ARM64
cpu_sources += \
	libprof/common/cpu/arm64/constants.c \
	libprof/common/cpu/arm64/argument_lists.c \
	libprof/common/cpu/arm64/decode.c \
	libprof/common/cpu/arm64/facts.h \
	libprof/common/cpu/arm64/hidden_features.c \
	libprof/common/cpu/arm64/system_calls.c
else
cpu_sources += \
	libprof/common/cpu/x86/constants.c \
	libprof/common/cpu/x86/argument_lists.c \
	libprof/common/cpu/x86/decode.c \
	libprof/common/cpu/x86/facts.h \
	libprof/common/cpu/x86/hidden_features.c \
	libprof/common/cpu/x86/system_calls.c
endif

# Built into the command.
instruction_set_sources = \
	libprof/common/cpu/arm64/instruction_sets.c \
	libprof/common/cpu/instruction_set.h \
	libprof/common/cpu/x86/instruction_sets.c
