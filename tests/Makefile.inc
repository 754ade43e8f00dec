# One line each: unit_programs += tests/unit/test_NAME
# Each is built from the .c file of its name, under ASan and UBSan, and may use any function of
# the code that needs no Valgrind. test_unit.py runs them, and expects status 0.
unit_programs =
include $(top_srcdir)/tests/unit/command.inc
include $(top_srcdir)/tests/unit/detail.inc
include $(top_srcdir)/tests/unit/engine.inc
include $(top_srcdir)/tests/unit/estimate.inc
include $(top_srcdir)/tests/unit/findings.inc
include $(top_srcdir)/tests/unit/names.inc

check_PROGRAMS = $(unit_programs) tests/libprof-sanitized
check_LIBRARIES = tests/libsanitized.a

# Every other program sets its own flags, which leaves the defaults to these.
AM_CPPFLAGS = $(command_cppflags)
AM_CFLAGS = $(common_cflags) -fsanitize=address,undefined -fno-sanitize-recover=all
LDADD = tests/libsanitized.a $(command_libs)

tests_libsanitized_a_SOURCES = $(common_sources) $(collector_sources) $(all_command_sources)
nodist_tests_libsanitized_a_SOURCES = $(command_generated_sources)
tests_libprof_sanitized_SOURCES =

# For example: make check PYTESTFLAGS='-k fork'
PYTESTFLAGS = -n auto
test_environment = LIBPROF_BUILD="$(abs_builddir)" PYTHONDONTWRITEBYTECODE=1
run_pytest = $(test_environment) $(PYTEST) -q $(PYTESTFLAGS) $(srcdir)/tests

check-local: $(check_PROGRAMS)
	$(run_pytest)

.PHONY: check-tool bench

# Only the tests of the Valgrind tool, for trying another Valgrind.
check-tool: all tests/libprof-sanitized tests/programs/findings/list_rows \
	tests/programs/findings/list_operations
	$(run_pytest) -m tool

# For example: make bench BENCHFLAGS='--rounds 3'
bench: all
	$(test_environment) $(srcdir)/tests/bench/compare $(BENCHFLAGS)

# EXTRA_DIST would also take the build directory's tests/, with all that was compiled there.
tests_made = __pycache__ .deps .dirstamp *.[ao] tests/build.ini $(check_PROGRAMS)
dist-hook:
	tar -C $(srcdir) $(tests_made:%=--exclude='%') -cf - tests | tar -C $(distdir) -xf -
