# The build tree is laid out like an install prefix:
#   bin/libprof         the command
#   libexec/libprof/    the tool, and links to all of Valgrind's files; usable as VALGRIND_LIB

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = .ci .clang-format .clang-tidy .flake8 NEWS.md README.md autogen.sh docs \
	quickstart.sh scripts
AM_DISTCHECK_CONFIGURE_FLAGS = --enable-werror --disable-hooks

include $(top_srcdir)/libprof/common/base/Makefile.inc
include $(top_srcdir)/libprof/common/names/Makefile.inc
include $(top_srcdir)/libprof/common/profile/Makefile.inc
include $(top_srcdir)/libprof/common/advice/Makefile.inc
include $(top_srcdir)/libprof/command/read/Makefile.inc
include $(top_srcdir)/libprof/common/cpu/Makefile.inc
include $(top_srcdir)/libprof/collector/kernel/Makefile.inc
include $(top_srcdir)/libprof/collector/estimate/Makefile.inc
include $(top_srcdir)/libprof/collector/elf/Makefile.inc
include $(top_srcdir)/libprof/collector/engine/Makefile.inc
include $(top_srcdir)/libprof/collector/detection/Makefile.inc
include $(top_srcdir)/libprof/collector/startup/Makefile.inc
include $(top_srcdir)/libprof/collector/code_cache/Makefile.inc
include $(top_srcdir)/libprof/collector/host_code/Makefile.inc
include $(top_srcdir)/libprof/tool/Makefile.inc
include $(top_srcdir)/libprof/debuginfo/Makefile.inc
include $(top_srcdir)/libprof/command/Makefile.inc
include $(top_srcdir)/tests/Makefile.inc

common_sources = $(base_sources) $(names_sources) $(profile_sources) $(price_sources) \
	$(advice_sources)
all_command_sources = $(command_sources) $(reader_sources) $(debuginfo_sources) \
	$(instruction_set_sources)
collector_sources = $(cpu_sources) $(kernel_sources) $(estimate_sources) $(elf_sources) \
	$(engine_sources) $(detection_sources) $(startup_sources) $(code_cache_sources) \
	$(host_code_sources)

common_cppflags = -I$(srcdir)/libprof -I$(builddir)/libprof
common_cflags = -std=gnu11 -Wall -Wextra $(WERROR)

# The command

# LP_VALGRIND, LP_VGDB      Valgrind's launcher and vgdb.
# LP_TOOL_DIR_FROM_BINDIR   the tool directory, relative to the directory of the running command.
#                           It is there in the build tree and in any prefix, even a moved one.
# LP_TOOL_DIR               where it is otherwise (after configure --bindir or --libexecdir).
command_cppflags = $(common_cppflags) -D_GNU_SOURCE -include lp_config.h \
	-DLP_VALGRIND='"$(VALGRIND)"' \
	-DLP_VGDB='"$(VGDB)"' \
	-DLP_TOOL_DIR_FROM_BINDIR='"../libexec/libprof"' \
	-DLP_TOOL_DIR='"$(pkglibexecdir)"' \
	$(patsubst -I%,-isystem %,$(JSON_C_CFLAGS) $(LIBDW_CFLAGS) $(CAPSTONE_CFLAGS))
command_libs = $(JSON_C_LIBS) $(debuginfo_libs) $(CAPSTONE_LIBS) -lm -lpthread

bin_PROGRAMS = bin/libprof
bin_libprof_SHORTNAME = command
bin_libprof_SOURCES = $(common_sources) $(all_command_sources)
nodist_bin_libprof_SOURCES = $(command_generated_sources)
bin_libprof_CPPFLAGS = $(command_cppflags)
bin_libprof_CFLAGS = $(common_cflags)
bin_libprof_LDADD = $(call catalogue_objects,command) $(command_libs)
bin_libprof_DEPENDENCIES = $(call catalogue_objects,command)

# The tool: a static program of our code and Valgrind's core, with no C library.
# The functions take the CPU, as Valgrind names it.

tool_cppflags = $(common_cppflags) $(VALGRIND_CPPFLAGS) \
	-DLP_PLATFORM='"$1-linux"' -DVGA_$1=1 -DVGO_linux=1 -DVGP_$1_linux=1 -DVGPV_$1_linux_vanilla=1
# Vector loads of words that a probe has just stored one by one would stall.
tool_cflags = $(common_cflags) -fno-strict-aliasing -fno-builtin -fomit-frame-pointer -fno-pie \
	-fno-tree-vectorize -fno-tree-slp-vectorize
tool_libs = -lcoregrind-$1-linux -lvex-$1-linux -lgcc
tool_link = $(CC) $(CFLAGS) -fno-sanitize=all -static -nodefaultlibs -nostartfiles -u _start \
	-Wl,--build-id=none $(VALGRIND_LDFLAGS) -o $@

amd64_catalogue = $(call catalogue_objects_with_detectors,amd64)
arm64_catalogue = $(call catalogue_objects_with_detectors,arm64)
x86_catalogue = $(call catalogue_objects_with_detectors,x86)

if HAVE_ARM64
main_cpu = arm64
pkglibexec_PROGRAMS = libexec/libprof/libprof-arm64-linux
else
main_cpu = amd64
pkglibexec_PROGRAMS = libexec/libprof/libprof-amd64-linux
endif

# libgcc asks for the CPU's features, which only libgcc-sup can answer without a C library.
libexec_libprof_libprof_arm64_linux_SHORTNAME = arm64
libexec_libprof_libprof_arm64_linux_SOURCES = $(common_sources) $(collector_sources) $(tool_sources)
libexec_libprof_libprof_arm64_linux_CPPFLAGS = $(call tool_cppflags,arm64)
libexec_libprof_libprof_arm64_linux_CFLAGS = $(tool_cflags)
libexec_libprof_libprof_arm64_linux_LINK = $(tool_link)
libexec_libprof_libprof_arm64_linux_LDADD = $(arm64_catalogue) $(call tool_libs,arm64) \
	-lgcc-sup-arm64-linux
libexec_libprof_libprof_arm64_linux_DEPENDENCIES = $(arm64_catalogue)

libexec_libprof_libprof_amd64_linux_SHORTNAME = amd64
libexec_libprof_libprof_amd64_linux_SOURCES = $(common_sources) $(collector_sources) $(tool_sources)
libexec_libprof_libprof_amd64_linux_CPPFLAGS = $(call tool_cppflags,amd64)
libexec_libprof_libprof_amd64_linux_CFLAGS = $(tool_cflags) -m64
libexec_libprof_libprof_amd64_linux_LINK = $(tool_link) $(VALGRIND_AMD64_LDFLAGS) -m64
libexec_libprof_libprof_amd64_linux_LDADD = $(amd64_catalogue) $(call tool_libs,amd64)
libexec_libprof_libprof_amd64_linux_DEPENDENCIES = $(amd64_catalogue)

if HAVE_X86
pkglibexec_PROGRAMS += libexec/libprof/libprof-x86-linux
endif
libexec_libprof_libprof_x86_linux_SHORTNAME = x86
libexec_libprof_libprof_x86_linux_SOURCES = $(common_sources) $(collector_sources) $(tool_sources)
libexec_libprof_libprof_x86_linux_CPPFLAGS = $(call tool_cppflags,x86)
libexec_libprof_libprof_x86_linux_CFLAGS = $(tool_cflags) -m32
libexec_libprof_libprof_x86_linux_LINK = $(tool_link) -m32
libexec_libprof_libprof_x86_linux_LDADD = $(x86_catalogue) $(call tool_libs,x86)
libexec_libprof_libprof_x86_linux_DEPENDENCIES = $(x86_catalogue)

include $(top_srcdir)/libprof/keeper/Makefile.inc
include $(top_srcdir)/libprof/debuginfo/symbolize/Makefile.inc

# These must follow the user's flags. The first two options would need a C library, and the core,
# which reads the tool's own debug information, does not know all of DWARF 5 in older versions.
tool_objects = $(libexec_libprof_libprof_amd64_linux_OBJECTS) \
	$(libexec_libprof_libprof_arm64_linux_OBJECTS) $(libexec_libprof_libprof_x86_linux_OBJECTS) \
	$(amd64_catalogue) $(arm64_catalogue) $(x86_catalogue)
$(tool_objects): override CFLAGS += -fno-stack-protector -fno-sanitize=all -gdwarf-4

# VALGRIND_LIB replaces Valgrind's own directory, so ours must offer all that is in it.
valgrind_files = $(filter-out $(VALGRIND_TOOL_DIR)/libprof-%,$(wildcard $(VALGRIND_TOOL_DIR)/*))
link_valgrind_files = $(MKDIR_P) $1 && $(LN_S) -f $(valgrind_files) $1
unlink_valgrind_files = test ! -d $1 || find $1 -type l -delete

all-local: libexec/links.stamp
libexec/links.stamp: config.status $(VALGRIND_TOOL_DIR)
	$(AM_V_GEN)$(call unlink_valgrind_files,libexec/libprof)
	@$(call link_valgrind_files,libexec/libprof)
	@touch $@
CLEANFILES += libexec/links.stamp

clean-local:
	$(call unlink_valgrind_files,libexec/libprof)

# Linting: `make tidy` runs clang-tidy on each source, with the flags that it is built with.

tidy_tool = $(patsubst %,tidy/%,$(filter %.c,$(tool_sources)))
tidy_hosted = $(patsubst %,tidy/%,$(filter %.c,$(common_sources) $(collector_sources) \
	$(catalogue_sources) $(all_command_sources) $(keeper_sources) $(symbolize_sources)))
$(tidy_tool): tidy_flags = $(call tool_cppflags,$(main_cpu))
$(tidy_hosted): tidy_flags = $(command_cppflags) -DLP_WITH_DETECTORS

.PHONY: tidy $(tidy_tool) $(tidy_hosted)
tidy: $(tidy_tool) $(tidy_hosted)
$(tidy_tool) $(tidy_hosted): tidy/%: $(BUILT_SOURCES)
	clang-tidy --quiet $(srcdir)/$* -- -I. $(tidy_flags) $(common_cflags) -fno-caret-diagnostics

# Installing

dist_man_MANS = docs/libprof.1
include_HEADERS = libprof/include/libprof.h
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = completion/libprof.bash

EXTRA_DIST += debian/changelog debian/control debian/copyright debian/libprof.lintian-overrides \
	debian/rules debian/source/format

# Where the prefix holds Valgrind itself, as it does by default, the launcher gets links to the
# tool, so that it needs no VALGRIND_LIB. Nothing outside the prefix is ever touched.
launcher_dir = $(filter $(prefix:/=)/%,$(VALGRIND_TOOL_DIR))
tool_names = $(filter %-linux,$(notdir $(pkglibexec_PROGRAMS)))

install-exec-hook:
	@$(call unlink_valgrind_files,"$(DESTDIR)$(pkglibexecdir)")
	@$(call link_valgrind_files,"$(DESTDIR)$(pkglibexecdir)")
	$(if $(launcher_dir),$(MKDIR_P) "$(DESTDIR)$(launcher_dir)" && \
	    $(LN_S) -f $(tool_names:%="$(pkglibexecdir)/%") "$(DESTDIR)$(launcher_dir)")

uninstall-hook:
	$(if $(launcher_dir),rm -f $(tool_names:%="$(DESTDIR)$(launcher_dir)/%"))
	$(call unlink_valgrind_files,"$(DESTDIR)$(pkglibexecdir)")
	test ! -d "$(DESTDIR)$(pkglibexecdir)" || \
	    rmdir --ignore-fail-on-non-empty "$(DESTDIR)$(pkglibexecdir)"
