cli_sources += \
	libprof/cli/html/page_data.c \
	libprof/cli/html/page_data.h

# A module comes after those that it imports.
viewer_scripts = \
	libprof/cli/html/viewer/profile.js \
	libprof/cli/html/viewer/format.js \
	libprof/cli/html/viewer/route.js \
	libprof/cli/html/viewer/dom.js \
	libprof/cli/html/viewer/table.js \
	libprof/cli/html/viewer/call_tree.js \
	libprof/cli/html/viewer/flame_layout.js \
	libprof/cli/html/viewer/flame_view.js \
	libprof/cli/html/viewer/table_views.js \
	libprof/cli/html/viewer/source_view.js \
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
