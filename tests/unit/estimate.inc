unit_programs += tests/unit/test_branches
unit_programs += tests/unit/test_cache
unit_programs += tests/unit/test_memory_model
unit_programs += tests/unit/test_pages
unit_programs += tests/unit/test_prices
