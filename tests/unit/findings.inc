unit_programs += tests/unit/test_detectors
unit_programs += tests/unit/test_guest_data
unit_programs += tests/unit/test_profile_findings
unit_programs += tests/unit/test_ramps
unit_programs += tests/unit/test_subjects

# The sanitized library has the kinds without their detectors, as the command does.
tests_libsanitized_a_LIBADD = $(call catalogue_objects,sanitized)
tests_libsanitized_a_DEPENDENCIES = $(tests_libsanitized_a_LIBADD)

# The detectors' test needs the detectors of the kinds that it tries.
tried_kinds = cleared-twice padding per-byte repeated-call rescan shifting small-growth
tried_objects = $(tried_kinds:%=catalogue/sanitized-detectors/libprof/findings/kinds/%.o)
tests_unit_test_detectors_LDADD = $(tried_objects) $(LDADD)
tests_unit_test_detectors_DEPENDENCIES = $(tried_objects) tests/libsanitized.a

# test_library_tables.py runs this one.
unit_programs += tests/programs/findings/list_rows

# test_operations.py runs this one.
unit_programs += tests/programs/findings/list_operations
