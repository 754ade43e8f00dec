# Built into the tool and the unit tests.
kernel_sources = \
	libprof/kernel/subjects.c \
	libprof/kernel/subjects.h \
	libprof/kernel/system_calls.c \
	libprof/kernel/system_calls.h

# The names of every CPU that the tool is built for. Each build keeps those that it has numbers for.
BUILT_SOURCES += libprof/kernel/system_call_names.inc
CLEANFILES += libprof/kernel/system_call_names.inc
if HAVE_X86
second_cpu_flag = -m32
endif
libprof/kernel/system_call_names.inc:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	    for flag in '' $(second_cpu_flag); do \
	        echo '#include <asm/unistd.h>' | $(CC) $$flag -E -dM -; \
	    done | sed -n 's/^#define __NR_\([a-z0-9_]*\) .*/\1/p' | sort -u | \
	    sed 's/.*/#ifdef __NR_&\n[__NR_&] = "&",\n#endif/' >$@.tmp && \
	    test -s $@.tmp && mv $@.tmp $@
