"""The numbers in a finding's evidence are what its words say, and one habit is one finding."""

import re

import pytest

from reports import as_json, pick


@pytest.fixture
def findings_of(cc, tool, libprof):
    def find(source, *flags, **options):
        ran = tool(cc(source, "-w", *flags, **options))
        return as_json(libprof, "findings", ran.file)["findings"]
    return find


@pytest.mark.parametrize("step, evidence", [
    ("lseek(file, 300 * i, SEEK_SET), read(file, room, 300)",
     r"999 of 1,000 system calls of lseek were short seeks in \S+, by 0 bytes on average"),
    ("lseek(file, 300 * i, SEEK_SET), read(file, room, 200)", r".* by 100 bytes on average"),
    ("write(file, room, 600 - i % 2 * 500)",
     r"500 of 1,000 system calls of write continued a run .* wrote 100 bytes on average"),
    ("for (int byte = 0; byte < 200; byte++) putc('x', stream)",
     r"200,000 calls of putc; .* sampled came in a tight loop and handled 1 byte"),
    ("localtime(&(time_t){i})", r"1,000 calls of localtime made 1,00[1-9] system calls"),
], ids=["seek in place", "seek past a gap", "mixed writes", "putc", "first call"])
def test_evidence_says_what_it_counts(findings_of, step, evidence):
    found = findings_of("""
        #include <fcntl.h>
        #include <stdio.h>
        #include <time.h>
        #include <unistd.h>
        int main(void)
        {
            static char room[600];
            FILE *stream = fopen("/dev/null", "w");
            int file = open("file", O_RDWR | O_CREAT, 0600);
            ftruncate(file, 1 << 20);
            for (int i = 0; i < 1000; i++) { %s; }
        }""" % step)
    assert re.match(evidence, found[0]["evidence"])


def test_a_buffer_saves_the_longer_writes_too(findings_of):
    found, = findings_of("""
        #include <fcntl.h>
        #include <unistd.h>
        int main(void)
        {
            static char room[600];
            int file = open("file", O_WRONLY | O_CREAT, 0600);
            for (int i = 0; i < 1000; i++) write(file, room, i % 2 ? 400 : 600);
        }""")
    assert found["saving_ns"] > 0.7 * found["cost_ns"]


@pytest.mark.parametrize("flags", [["-O0"], ["-O2"], ["-O2", "-s"]], ids=" ".join)
def test_endl_is_one_cause_and_an_unbuffered_stream_another(findings_of, flags):
    found = findings_of("""
        #include <fstream>
        #include <iostream>
        __attribute__((noinline)) void head(std::ostream &out) { out << "head" << std::endl; }
        __attribute__((noinline)) void body(std::ostream &out) { out << 1 << std::endl; }
        int main()
        {
            std::ofstream index("index");
            for (const char *name : {"first", "second"}) {
                std::ofstream page(name);
                for (int i = 0; i < 500; i++) {
                    head(page);
                    body(page);
                    index << 'x' << std::endl;
                }
            }
            for (int i = 0; i < 500; i++) std::cerr << "step" << std::endl;
        }""", *flags, compiler="g++")
    writes = [row for row in found if row["kind"] == "small-writes"]
    assert pick(writes, "examined") == [(3000,), (1000,)]
    assert "index" not in writes[0]["evidence"]


@pytest.mark.parametrize("rounds, is_churn", [(1, False), (30, True)])
def test_heap_churn_needs_a_cycle(findings_of, rounds, is_churn):
    found = findings_of("""
        #include <stdlib.h>
        #include <string.h>
        int main(void)
        {
            static char *blocks[2000];
            for (int round = 0; round <= %d; round++) {
                for (int i = 2000; round && i--;) free(blocks[i]);
                for (int i = 0; i < 2000; i++) blocks[i] = memset(malloc(4000), 1, 4000);
            }
        }""" % rounds)
    assert (("heap-churn",) in pick(found, "kind")) == is_churn


def test_page_faults_count_for_the_line_that_causes_them(cc, tool, libprof):
    """The loop of honest work is the same in both runs, and so must its time be."""
    program = cc("""#include <stdlib.h>
        #include <string.h>
        int main(int argc, char **argv)
        {
            for (volatile int i = 0; i < 1000000; i++) {}
            for (int i = 0; argc > 1 && i < 200; i++) {
                char *first = malloc(100 << 10), *second = malloc(100 << 10);
                for (int at = 0; at < 100 << 10; at += 4096) first[at] = second[at] = 1;
                free(second), free(first);
            }
        }""", "-O0")
    calm, churning = (
        {row["line"]: row["cost"] for row in as_json(libprof, "lines", ran.file)["lines"]}
        for ran in (tool(program), tool(program, "churn")))
    assert churning[5] == pytest.approx(calm[5], rel=0.2) and churning[7] > 2 * churning[5]


def test_a_saving_has_the_own_code_of_an_inlined_function(findings_of):
    found = findings_of("""
        #include <map>
        static inline __attribute__((always_inline)) int look_up(int key)
        {
            std::map<int, int> squares;
            for (int i = 0; i < 30; i++) squares[i] = i * i;
            for (volatile int i = 0; i < 1000; i++) {}
            return squares[key];
        }
        int main(int argc, char **)
        {
            for (int i = 0; i < 3000; i++) argc += look_up(i % 30) + *new int(i);
            return !argc;
        }""", "-O2", compiler="g++")
    assert found[0]["kind"] == "repeated-setup" and found[0]["saving_percent"] > 85
