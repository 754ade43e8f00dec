# Built into the tool and the unit tests.
detection_sources = \
	libprof/collector/detection/call_hashes.c \
	libprof/collector/detection/call_hashes.h \
	libprof/collector/detection/dependencies.c \
	libprof/collector/detection/dependencies.h \
	libprof/collector/detection/detector.h \
	libprof/collector/detection/examined_functions.c \
	libprof/collector/detection/examined_functions.h \
	libprof/collector/detection/failed_paths.c \
	libprof/collector/detection/failed_paths.h \
	libprof/collector/detection/findings.c \
	libprof/collector/detection/findings.h \
	libprof/collector/detection/guest_data.c \
	libprof/collector/detection/guest_data.h \
	libprof/collector/detection/handles.c \
	libprof/collector/detection/handles.h \
	libprof/collector/detection/ledger.c \
	libprof/collector/detection/ledger.h \
	libprof/collector/detection/pauses.c \
	libprof/collector/detection/pauses.h \
	libprof/collector/detection/polling_loops.c \
	libprof/collector/detection/polling_loops.h \
	libprof/collector/detection/formats/printed_numbers.c \
	libprof/collector/detection/formats/printed_numbers.h \
	libprof/collector/detection/rising/back_edges.c \
	libprof/collector/detection/rising/back_edges.h \
	libprof/collector/detection/rising/growing_loop.c \
	libprof/collector/detection/rising/growing_loop.h \
	libprof/collector/detection/rising/histories.c \
	libprof/collector/detection/rising/histories.h \
	libprof/collector/detection/rising/item_sizes.c \
	libprof/collector/detection/rising/item_sizes.h \
	libprof/collector/detection/rising/ramps.c \
	libprof/collector/detection/rising/ramps.h \
	libprof/collector/detection/rising/rises.c \
	libprof/collector/detection/rising/rises.h \
	libprof/collector/detection/sample.c \
	libprof/collector/detection/sample.h \
	libprof/collector/detection/sampler.c \
	libprof/collector/detection/sampler.h \
	libprof/collector/detection/sharing.c \
	libprof/collector/detection/sharing.h \
	libprof/collector/detection/stalls.c \
	libprof/collector/detection/stalls.h \
	libprof/collector/detection/transfers.c \
	libprof/collector/detection/transfers.h \
	libprof/collector/detection/watches.c \
	libprof/collector/detection/watches.h

# The catalogue: the kinds of finding and the libraries' tables. Each is one file in a folder, and
# is listed nowhere. Automake cannot look into a folder, so the rules below build these files, and
# three arrays that point to what they define. Everything that they make goes under catalogue/.

sources_in = $(sort $(patsubst $(srcdir)/%,%,$(wildcard $(srcdir)/$1/*.c)))
kind_sources = $(call sources_in,libprof/findings/kinds)
library_table_sources = $(call sources_in,libprof/findings/libraries)
catalogue_sources = $(kind_sources) $(library_table_sources)
EXTRA_DIST += $(catalogue_sources)

# An array is worked out on every run of make, since a file may have been added or removed. It is
# written only if it has changed, so that nothing is compiled without need.
list_definitions = \
	text=$$($(srcdir)/scripts/list-definitions $1 $2 $3 $(addprefix $(srcdir)/,$4)) && \
	if [ ! -f $@ ] || [ "$$text" != "$$(cat $@)" ]; then \
	    $(MKDIR_P) $(@D) && printf '%s\n' "$$text" >$@; \
	fi

.PHONY: look-into-folders
catalogue/all_kinds.c: look-into-folders
	@$(call list_definitions,common/advice/kinds.h,LpFindingKind,lp_finding_kinds,$(kind_sources))
catalogue/all_detectors.c: look-into-folders
	@$(call list_definitions,collector/detection/detector.h,LpDetector,lp_detectors,$(kind_sources))
catalogue/all_tables.c: look-into-folders
	@$(call list_definitions,common/advice/known_functions.h,LpLibraryTable,lp_library_tables,$(library_table_sources))

# These take the name of one of the rules below, and give the objects that a program links.
catalogue_objects = $(patsubst %.c,catalogue/$1/%.o, \
	$(catalogue_sources) catalogue/all_kinds.c catalogue/all_tables.c)
catalogue_objects_with_detectors = $(call catalogue_objects,$1) catalogue/$1/catalogue/all_detectors.o

# This takes the prefix of a program's variables, such as bin_libprof, and any further flags.
compile_catalogue = $(AM_V_CC)$(MKDIR_P) $(@D) && $(CC) $(DEFS) $(DEFAULT_INCLUDES) \
	$($1_CPPFLAGS) $2 $(CPPFLAGS) $($1_CFLAGS) $(CFLAGS) -MD -MP -c -o $@ $<

catalogue/command/%.o: %.c
	$(call compile_catalogue,bin_libprof)
catalogue/amd64/%.o: %.c
	$(call compile_catalogue,libexec_libprof_libprof_amd64_linux,-DLP_WITH_DETECTORS)
catalogue/arm64/%.o: %.c
	$(call compile_catalogue,libexec_libprof_libprof_arm64_linux,-DLP_WITH_DETECTORS)
catalogue/x86/%.o: %.c
	$(call compile_catalogue,libexec_libprof_libprof_x86_linux,-DLP_WITH_DETECTORS)
catalogue/sanitized/%.o: %.c
	$(call compile_catalogue,AM)
catalogue/sanitized-detectors/%.o: %.c
	$(call compile_catalogue,AM,-DLP_WITH_DETECTORS)

-include $(wildcard $(patsubst %.o,%.d,$(call catalogue_objects_with_detectors,*)))

mostlyclean-local:
	rm -rf catalogue
