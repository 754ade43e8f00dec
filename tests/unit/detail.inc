unit_programs += tests/unit/test_layout
unit_programs += tests/unit/test_loops
unit_programs += tests/unit/test_source_text
unit_programs += tests/unit/test_growth_fit
