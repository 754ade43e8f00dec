cli_sources += \
	libprof/cli/html/data_writer.c \
	libprof/cli/html/data_writer.h \
	libprof/cli/html/finding_data.c \
	libprof/cli/html/finding_data.h \
	libprof/cli/html/job_data.c \
	libprof/cli/html/job_data.h \
	libprof/cli/html/packing.c \
	libprof/cli/html/packing.h \
	libprof/cli/html/page_data.c \
	libprof/cli/html/page_data.h \
	libprof/cli/html/page_options.h \
	libprof/cli/html/process_data.c \
	libprof/cli/html/process_data.h \
	libprof/cli/html/source_data.c \
	libprof/cli/html/source_data.h \
	libprof/cli/html/startup_data.c \
	libprof/cli/html/startup_data.h \
	libprof/cli/html/syscall_data.c \
	libprof/cli/html/syscall_data.h \
	libprof/cli/html/wait_data.c \
	libprof/cli/html/wait_data.h

# A module comes after those that it imports.
viewer_scripts = \
	libprof/cli/html/viewer/name_index.js \
	libprof/cli/html/viewer/memory.js \
	libprof/cli/html/viewer/page_data.js \
	libprof/cli/html/viewer/profile.js \
	libprof/cli/html/viewer/format.js \
	libprof/cli/html/viewer/route.js \
	libprof/cli/html/viewer/dom.js \
	libprof/cli/html/viewer/links.js \
	libprof/cli/html/viewer/notes.js \
	libprof/cli/html/viewer/columns.js \
	libprof/cli/html/viewer/table.js \
	libprof/cli/html/viewer/call_tree.js \
	libprof/cli/html/viewer/flame_layout.js \
	libprof/cli/html/viewer/flame_view.js \
	libprof/cli/html/viewer/paths.js \
	libprof/cli/html/viewer/findings_view.js \
	libprof/cli/html/viewer/functions_view.js \
	libprof/cli/html/viewer/source_view.js \
	libprof/cli/html/viewer/waits_view.js \
	libprof/cli/html/viewer/threads_view.js \
	libprof/cli/html/viewer/processes_view.js \
	libprof/cli/html/viewer/syscalls_view.js \
	libprof/cli/html/viewer/startup_view.js \
	libprof/cli/html/viewer/function_panel.js \
	libprof/cli/html/viewer/header.js \
	libprof/cli/html/viewer/main.js
viewer_files = \
	libprof/cli/html/viewer/page.html \
	libprof/cli/html/viewer/page.css \
	$(viewer_scripts)

EXTRA_DIST += $(viewer_files) \
	libprof/cli/html/embed.sh \
	libprof/cli/html/eslint.config.mjs \
	libprof/cli/html/package-lock.json \
	libprof/cli/html/package.json \
	libprof/cli/html/tsconfig.json \
	libprof/cli/html/viewer/types.d.ts

libprof/cli/html/page_template.c: libprof/cli/html/embed.sh $(viewer_files)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(SHELL) $^ >$@.tmp && mv $@.tmp $@

cli_generated_sources += libprof/cli/html/page_template.c
BUILT_SOURCES += libprof/cli/html/page_template.c
CLEANFILES += libprof/cli/html/page_template.c
