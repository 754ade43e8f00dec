command_sources += \
	libprof/command/html/data_writer.c \
	libprof/command/html/data_writer.h \
	libprof/command/html/finding_data.c \
	libprof/command/html/finding_data.h \
	libprof/command/html/inner_data.c \
	libprof/command/html/inner_data.h \
	libprof/command/html/job_data.c \
	libprof/command/html/job_data.h \
	libprof/command/html/line_data.c \
	libprof/command/html/line_data.h \
	libprof/command/html/packing.c \
	libprof/command/html/packing.h \
	libprof/command/html/page_data.c \
	libprof/command/html/page_data.h \
	libprof/command/html/page_options.h \
	libprof/command/html/process_data.c \
	libprof/command/html/process_data.h \
	libprof/command/html/source_data.c \
	libprof/command/html/source_data.h \
	libprof/command/html/startup_data.c \
	libprof/command/html/startup_data.h \
	libprof/command/html/syscall_data.c \
	libprof/command/html/syscall_data.h \
	libprof/command/html/wait_data.c \
	libprof/command/html/wait_data.h

# A module comes after those that it imports.
viewer_scripts = \
	libprof/command/html/viewer/name_index.js \
	libprof/command/html/viewer/memory.js \
	libprof/command/html/viewer/page_data.js \
	libprof/command/html/viewer/profile.js \
	libprof/command/html/viewer/format.js \
	libprof/command/html/viewer/route.js \
	libprof/command/html/viewer/dom.js \
	libprof/command/html/viewer/links.js \
	libprof/command/html/viewer/notes.js \
	libprof/command/html/viewer/columns.js \
	libprof/command/html/viewer/table.js \
	libprof/command/html/viewer/call_tree.js \
	libprof/command/html/viewer/flame_layout.js \
	libprof/command/html/viewer/flame_view.js \
	libprof/command/html/viewer/paths.js \
	libprof/command/html/viewer/findings_view.js \
	libprof/command/html/viewer/functions_view.js \
	libprof/command/html/viewer/lines_view.js \
	libprof/command/html/viewer/source_view.js \
	libprof/command/html/viewer/waits_view.js \
	libprof/command/html/viewer/threads_view.js \
	libprof/command/html/viewer/processes_view.js \
	libprof/command/html/viewer/syscalls_view.js \
	libprof/command/html/viewer/startup_view.js \
	libprof/command/html/viewer/function_panel.js \
	libprof/command/html/viewer/header.js \
	libprof/command/html/viewer/main.js
viewer_files = \
	libprof/command/html/viewer/page.html \
	libprof/command/html/viewer/page.css \
	$(viewer_scripts)

EXTRA_DIST += $(viewer_files) \
	libprof/command/html/embed.sh \
	libprof/command/html/eslint.config.mjs \
	libprof/command/html/package-lock.json \
	libprof/command/html/package.json \
	libprof/command/html/tsconfig.json \
	libprof/command/html/viewer/types.d.ts

libprof/command/html/page_template.c: libprof/command/html/embed.sh $(viewer_files)
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(SHELL) $^ >$@.tmp && mv $@.tmp $@

command_generated_sources += libprof/command/html/page_template.c
BUILT_SOURCES += libprof/command/html/page_template.c
CLEANFILES += libprof/command/html/page_template.c
