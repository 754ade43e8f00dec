tool_sources = \
	libprof/tool/blocking.c \
	libprof/tool/blocking.h \
	libprof/tool/clock.c \
	libprof/tool/clock.h \
	libprof/tool/code.c \
	libprof/tool/code.h \
	libprof/tool/control.c \
	libprof/tool/control.h \
	libprof/tool/core_options.c \
	libprof/tool/core_options.h \
	libprof/tool/counters.c \
	libprof/tool/counters.h \
	libprof/tool/cpu.h \
	libprof/tool/cpu_amd64.c \
	libprof/tool/cpu_intel.c \
	libprof/tool/cpu_x86.c \
	libprof/tool/dataflow.c \
	libprof/tool/dataflow.h \
	libprof/tool/exec.c \
	libprof/tool/exec.h \
	libprof/tool/files.c \
	libprof/tool/files.h \
	libprof/tool/guest_state.c \
	libprof/tool/guest_state.h \
	libprof/tool/host.c \
	libprof/tool/instrument.c \
	libprof/tool/instrument.h \
	libprof/tool/ir.h \
	libprof/tool/kernel.c \
	libprof/tool/kernel.h \
	libprof/tool/limits.c \
	libprof/tool/limits.h \
	libprof/tool/locks.c \
	libprof/tool/locks.h \
	libprof/tool/main.c \
	libprof/tool/memory.c \
	libprof/tool/memory.h \
	libprof/tool/objects.c \
	libprof/tool/objects.h \
	libprof/tool/options.c \
	libprof/tool/options.h \
	libprof/tool/output.c \
	libprof/tool/output.h \
	libprof/tool/probes.c \
	libprof/tool/probes.h \
	libprof/tool/process.c \
	libprof/tool/process.h \
	libprof/tool/routines.c \
	libprof/tool/routines.h \
	libprof/tool/sandbox.c \
	libprof/tool/sandbox.h \
	libprof/tool/sites.c \
	libprof/tool/sites.h \
	libprof/tool/slots.c \
	libprof/tool/slots.h \
	libprof/tool/snapshot.c \
	libprof/tool/snapshot.h \
	libprof/tool/static_program.c \
	libprof/tool/static_program.h \
	libprof/tool/strings.c \
	libprof/tool/strings.h \
	libprof/tool/syscalls.c \
	libprof/tool/syscalls.h \
	libprof/tool/threads.c \
	libprof/tool/threads.h \
	libprof/tool/valgrind_api.h \
	libprof/tool/waits.c \
	libprof/tool/waits.h \
	libprof/tool/warnings.c \
	libprof/tool/warnings.h

# Two tables for the tool, which has no C library to ask.
tool_tables = libprof/tool/errors.inc libprof/tool/public_names.inc
BUILT_SOURCES += $(tool_tables)
CLEANFILES += $(tool_tables)

libprof/tool/errors.inc:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && echo '#include <asm/errno.h>' | $(CC) -E -dD -CC - | \
	    sed -n 's|^#define \(E[A-Z0-9]*\) \([0-9][0-9]*\) */\* *\(.*[^ ]\) *\*/.*|[\2] = {"\1", "\3"},|p' \
	    >$@.tmp && test -s $@.tmp && mv $@.tmp $@

EXTRA_DIST += libprof/tool/public_names.txt
libprof/tool/public_names.inc: $(srcdir)/libprof/tool/public_names.txt
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	    sed '/^#/d; s/\(.*\) \(.*\)/{"\1", LP_NAME_OF_\2},/' $< >$@.tmp && mv $@.tmp $@
