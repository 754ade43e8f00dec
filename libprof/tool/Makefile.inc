tool_sources = \
	libprof/tool/hooks.c \
	libprof/tool/hooks.h \
	libprof/tool/main.c \
	libprof/tool/code/objects.c \
	libprof/tool/code/objects.h \
	libprof/tool/code/places.c \
	libprof/tool/code/places.h \
	libprof/tool/code/questions.c \
	libprof/tool/code/questions.h \
	libprof/tool/code/routines.c \
	libprof/tool/code/routines.h \
	libprof/tool/code/sites.c \
	libprof/tool/code/sites.h \
	libprof/tool/code/slots.c \
	libprof/tool/code/slots.h \
	libprof/tool/code/spots.c \
	libprof/tool/code/spots.h \
	libprof/tool/code/stamps.c \
	libprof/tool/code/stamps.h \
	libprof/tool/code/static_program.c \
	libprof/tool/code/static_program.h \
	libprof/tool/instrument/counters.c \
	libprof/tool/instrument/counters.h \
	libprof/tool/instrument/dataflow.c \
	libprof/tool/instrument/dataflow.h \
	libprof/tool/instrument/instrument.c \
	libprof/tool/instrument/instrument.h \
	libprof/tool/instrument/ir.h \
	libprof/tool/instrument/probes.c \
	libprof/tool/instrument/probes.h \
	libprof/tool/observers/blocking.c \
	libprof/tool/observers/blocking.h \
	libprof/tool/observers/system_calls.c \
	libprof/tool/observers/system_calls.h \
	libprof/tool/observers/waits.c \
	libprof/tool/observers/waits.h \
	libprof/tool/os/clock.c \
	libprof/tool/os/clock.h \
	libprof/tool/os/descriptors.c \
	libprof/tool/os/descriptors.h \
	libprof/tool/os/files.c \
	libprof/tool/os/files.h \
	libprof/tool/os/guest_state.c \
	libprof/tool/os/guest_state.h \
	libprof/tool/os/helper.c \
	libprof/tool/os/helper.h \
	libprof/tool/os/kernel.c \
	libprof/tool/os/kernel.h \
	libprof/tool/os/locks.c \
	libprof/tool/os/locks.h \
	libprof/tool/os/memory_peaks.c \
	libprof/tool/os/memory_peaks.h \
	libprof/tool/output/output.c \
	libprof/tool/output/output.h \
	libprof/tool/output/parts.c \
	libprof/tool/output/parts.h \
	libprof/tool/output/snapshot.c \
	libprof/tool/output/snapshot.h \
	libprof/tool/process/children.c \
	libprof/tool/process/children.h \
	libprof/tool/process/control.c \
	libprof/tool/process/control.h \
	libprof/tool/process/exec.c \
	libprof/tool/process/exec.h \
	libprof/tool/process/last_stack.c \
	libprof/tool/process/last_stack.h \
	libprof/tool/process/life.c \
	libprof/tool/process/life.h \
	libprof/tool/process/script.c \
	libprof/tool/process/script.h \
	libprof/tool/process/seccomp.c \
	libprof/tool/process/seccomp.h \
	libprof/tool/support/core_lines.c \
	libprof/tool/support/core_lines.h \
	libprof/tool/support/core_options.c \
	libprof/tool/support/core_options.h \
	libprof/tool/support/host.c \
	libprof/tool/support/limits.c \
	libprof/tool/support/limits.h \
	libprof/tool/support/lineage.c \
	libprof/tool/support/lineage.h \
	libprof/tool/support/options.c \
	libprof/tool/support/options.h \
	libprof/tool/support/strings.c \
	libprof/tool/support/strings.h \
	libprof/tool/support/valgrind_api.h \
	libprof/tool/support/warnings.c \
	libprof/tool/support/warnings.h \
	libprof/tool/threads/call_subjects.c \
	libprof/tool/threads/call_subjects.h \
	libprof/tool/threads/kernel_time.c \
	libprof/tool/threads/kernel_time.h \
	libprof/tool/threads/scheduling.c \
	libprof/tool/threads/scheduling.h \
	libprof/tool/threads/thread.c \
	libprof/tool/threads/thread.h \
	libprof/tool/threads/thread_records.c \
	libprof/tool/threads/thread_records.h

# Two tables for the tool, which has no C library to ask.
tool_tables = libprof/tool/os/errors.inc libprof/tool/code/public_names.inc
BUILT_SOURCES += $(tool_tables)
CLEANFILES += $(tool_tables)

libprof/tool/os/errors.inc:
	$(AM_V_GEN)$(MKDIR_P) $(@D) && echo '#include <asm/errno.h>' | $(CC) -E -dD -CC - | \
	    sed -n 's|^#define \(E[A-Z0-9]*\) \([0-9][0-9]*\) */\* *\(.*[^ ]\) *\*/.*|[\2] = {"\1", "\3"},|p' \
	    >$@.tmp && test -s $@.tmp && mv $@.tmp $@

EXTRA_DIST += libprof/tool/code/public_names.txt
libprof/tool/code/public_names.inc: $(srcdir)/libprof/tool/code/public_names.txt
	$(AM_V_GEN)$(MKDIR_P) $(@D) && \
	    sed '/^#/d; s/\(.*\) \(.*\)/{"\1", LP_NAME_OF_\2},/' $< >$@.tmp && mv $@.tmp $@
