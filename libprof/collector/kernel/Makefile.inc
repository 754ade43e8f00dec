# Built into the tool and the unit tests.
kernel_sources = \
	libprof/collector/kernel/errors.c \
	libprof/collector/kernel/errors.h \
	libprof/collector/kernel/subjects.c \
	libprof/collector/kernel/subjects.h \
	libprof/collector/kernel/system_calls.c \
	libprof/collector/kernel/system_calls.h \
	libprof/collector/kernel/timeouts.c \
	libprof/collector/kernel/timeouts.h

# Two tables for the tool, which has no C library to ask.
kernel_tables = libprof/collector/kernel/errors.inc libprof/collector/kernel/system_call_names.inc
BUILT_SOURCES += $(kernel_tables)
CLEANFILES += $(kernel_tables)

libprof/collector/kernel/errors.inc:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && echo '#include <asm/errno.h>' | $(CC) -E -dD -CC - | \
	    sed -n 's|^#define \(E[A-Z0-9]*\) \([0-9][0-9]*\) */\* *\(.*[^ ]\) *\*/.*|[\2] = {"\1", "\3"},|p' \
	    >$@.tmp && test -s $@.tmp && mv $@.tmp $@

# The names of every CPU that the tool is built for. Each build keeps those that it has numbers for.
if HAVE_X86
second_cpu_flag = -m32
endif
libprof/collector/kernel/system_call_names.inc:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	    for flag in '' $(second_cpu_flag); do \
	        echo '#include <asm/unistd.h>' | $(CC) $$flag -E -dM -; \
	    done | sed -n 's/^#define __NR_\([a-z0-9_]*\) .*/\1/p' | sort -u | \
	    grep -vxE 'syscalls|arch_specific_syscall' | \
	    sed 's/.*/#ifdef __NR_&\n[__NR_&] = "&",\n#endif/' >$@.tmp && \
	    test -s $@.tmp && mv $@.tmp $@
