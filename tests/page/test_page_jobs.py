"""The processes of a job, its threads and its locks."""

import pytest

import harness
from made_profiles import profile_text
from test_page_layout import IS_WHOLE

# Its command is as long as a compiler's, and its cost follows the size of its input.
COMPILER = """#include <stdio.h>
int main(int argc, char **argv)
{
    FILE *source = fopen(argv[argc - 1], "r");
    while (getc(source) != EOF)
        ;
    return 0;
}"""
FLAGS = " ".join(f"-I/usr/local/include/package{n}" for n in range(12))
SIZES = {"small.c": 10, "huge.c": 200_000, "medium.c": 50_000}


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """The folder of a traced make -j2."""
    directory = tmp_path_factory.mktemp("build")
    harness.compile_source(directory, COMPILER, name="compile")
    for name, size in SIZES.items():
        (directory / name).write_text("x" * size)
    (directory / "Makefile").write_text(
        f"all: {' '.join(SIZES).replace('.c', '.o')}\n%.o: %.c\n\t./compile {FLAGS} $<\n")
    harness.run_tool(directory, "--trace-children=yes", "make", "-r", "-j2")
    return directory


def test_a_builds_processes_are_those_of_the_command(page, build, report):
    page.open(cwd=build, route="view=processes", size=(480, 720))
    listed = report("processes", "--sort=cost", cwd=build)["processes"]
    assert [row[:5] for row in page.rows()] == [
        [str(row["pid"]), row["label"], f"{row['work']:,}", f"{row['work_percent']:.2f}%",
         f"{row['inclusive_work']:,}"] for row in listed]
    assert len(listed) == 4 and listed[0]["label"] == "compile huge.c"
    assert page.is_in_view(".process a") and page.is_in_view("td.bar")
    assert not page.texts(".warning")
    page.choose("As a tree")
    first, *children = page.each(".process a", "e.getBoundingClientRect().x")
    assert page.rows()[0][1].startswith("make") and min(children) > first


def test_one_process_can_be_seen_alone(page, build, report):
    page.open(cwd=build, route="view=processes")
    whole = page.text("#totals")
    page.click("#view a", "compile medium.c")
    alone = report("flat", "--process=medium.c", cwd=build)
    assert f"{alone['total']:,} instructions" in page.text("#totals")
    page.press("1")
    assert "process=compile+medium.c" in page.route()
    page.load(page.route())
    assert page.text("h1") == "compile medium.c"
    assert (page.records()[0]["Name"], page.records()[0]["Calls"]) == ("getc", "50,001")
    page.click("#run a", "Back to all 4")
    assert page.text("#totals") == whole
    page.back()
    assert page.text("h1") == "compile medium.c"


def test_a_page_of_a_part_of_a_job_says_so(page, build):
    page.open("--process=huge.c", cwd=build)
    assert "one of the 4 processes of its job" in page.text(".warning")


def test_a_merged_job_says_how_to_see_one_process(page, build, libprof):
    libprof("merge", "-o", "merged", *build.glob("libprof.out.*"))
    page.open("merged", route="view=processes")
    assert len(page.rows()) == 4
    assert not page.texts(".process a")
    assert "--process=PID" in page.text(".controls")


@pytest.fixture(scope="session")
def lock_pool(profiles):
    return profiles(harness.TESTS / "page/lock-pool.cpp", "-O2", "-g", compiler="g++",
                    options=["--metric=wall"])


def test_each_lock_has_its_total_its_threads_and_its_line(page, lock_pool):
    page.open(lock_pool, route="view=threads")
    main, *workers = sorted(page.records(), key=lambda row: f".{row['Id']}" != lock_pool.suffix)
    assert (main["On locks"], main["Kept out of"]) == ("0 ns", "") and main["Idle"] != "0 ns"
    assert len(workers) == 3 and all("cache_mutex" in row["Kept out of"] for row in workers)

    page.press("6")
    cache, = (row for row in page.records() if row["On"] == "cache_mutex")
    assert int(cache["Count"]) >= 3
    assert all(row["Id"] in cache["Threads that waited"] for row in workers)
    assert cache["Mostly at"].startswith("update_cache") and ".cpp:13" in cache["Mostly at"]
    page.choose("line")
    assert {"lock", "thread", "sleep"} <= {row["Kind"] for row in page.records()}


def test_waiting_is_apart_from_work(page, lock_pool):
    page.open(lock_pool, route="view=functions")
    assert [text.split()[0] for text in page.texts("#totals li")] == [
        "Work", "Library", "Program", "Dynamic", "Waiting", "Measurement"]
    assert {row["Name"] for row in page.records() if row["Waiting"]} >= {
        "nanosleep", "pthread_join", "pthread_mutex_lock"}
    page.press("3")
    page.choose("Waiting")
    assert {"nanosleep", "pthread_mutex_lock"} <= {name for name, _ in page.frames()[1]}


# Of 258 ms, read waits for 248. Two more threads wait in malloc, for too short a time to show.
WAITING = """\
# callgrind format
#libprof format 1
#libprof detail function
version: 1
positions: line
events: Ns Ir LibCalls Waiting
summary: 258000000 600 10 248000000
ob=(1) /bin/demo
fl=(1) /src/demo.c
fn=(4) (process)
cfn=(1) main
calls=1 0
0 258000000 600 10 248000000
fn=(1)
0 1000000 100 0 0
cob=(2) /lib/libc.so.6
cfi=(2) ???
cfn=(2) read
calls=9 0
2 250000000 200 9 248000000
cob=(2)
cfi=(2)
cfn=(3) malloc
calls=1 0
3 7000000 300 1 0
ob=(2)
fl=(2)
fn=(2)
0 250000000 200 9 248000000
fn=(3)
0 7000000 300 1 0
totals: 258000000 600 10 248000000
#libprof process 42 0 "demo" "demo" "exit 0" 5000000 0 3 4 1024 0 0 0 0
#libprof thread 1 42 42 1 "main" 600 10 8000000 250000000 0
#libprof thread 2 42 43 2 "pump" 0 0 10 0 3500
#libprof thread 3 42 44 3 "fill" 0 0 0 0 1500
#libprof function 1 program 1 0 0 0 0
#libprof function 2 library 0 0 250000000 0 0
#libprof function 3 library 0 0 0 0 0
#libprof context 1 0 4 1 0 0 0 0 0
#libprof context 2 1 1 1 0 1 1000000 100 0
#libprof context 3 2 2 1 2 9 250000000 200 9 Waiting=248000000
#libprof context 4 2 3 1 3 1 7000000 300 1
#libprof blocked 3 2 1 descriptor "???" 4 248000000 90000000
#libprof blocked 4 3 2 lock "arena" 2 3000 2000
#libprof blocked 4 3 2 condition "ready" 1 500 500
#libprof blocked 4 3 3 lock "arena" 1 1500 1500
#libprof end
"""


def test_the_figures_of_waiting(page):
    page.open(text=WAITING, route="fn=read")
    assert {"Work 10.0 ms", "Waiting 248.0 ms"} <= set(page.texts("#totals li"))
    assert [(row["Name"], row["Work"], row["Pct."], row["Waiting"]) for row in page.records()] == [
        ("malloc", "7.0 ms", "70.00%", ""), ("read", "2.0 ms", "20.00%", "248.0 ms")]
    assert page.rows("#callers") == [["main demo.c:2", "9", "2.0 ms", "100.00%", "248.0 ms"]]
    assert page.text(".path p") == "100.00% 2.0 ms in 9 calls, and 248.0 ms waiting"
    page.press("2")
    assert page.frames()[3] == [("malloc", 70), ("read", 20)]
    page.press("5")
    assert [row[5:] for row in page.rows()[:2]] == [
        ["8.0 ms", "2.0 ms", "0 ns", "248.0 ms", ""],
        ["10 ns", "0 ns", "3.0 us", "500 ns", "arena 3.0 us"]]
    page.press("6")
    assert page.rows() == [["arena", "4.5 us", "100.00%", "3", "43 pump 3.0 us44 fill 1.5 us",
                            "main demo.c:3", "2.0 us", "main demo.c:3in thread 43 pump"]]
    page.choose("condition")
    assert page.rows()[0][:3] == ["ready", "condition", "500 ns"]


def test_a_released_profiles_threads_waits_histograms_and_warnings(page):
    paths = [("main", 0, 1_000_000), ("main read", 9, 250_000_000)]
    page.open(text=profile_text(
        paths, 'warning "Children ran unprofiled."',
        'thread 1 42 42 1 "main" 100 2 1000 2000000 0', 'thread 2 42 43 2 "pump" 300 7 10 0 3500',
        "bucket <read> 8 6", "bucket <read> 10 3", 'syscalls <read> "EAGAIN" 2',
        'syscalls <read> "???" 7',
        'wait descriptor "/tmp/pipe" <read> <main> 1 17 4 240000000 90000000', wall=True))
    assert page.texts(".warning") == ["Warning: Children ran unprofiled."]
    assert "slowed by Valgrind" in page.text("#warnings")
    assert page.records()[0]["Under Valgrind"] == "250.0 ms"
    page.click("#tabs a", "Threads 2")
    assert page.rows() == [["42", "main", "100", "25.00%", "2", "1.0 us", "2.0 ms", "0 ns", "0 ns"],
                           ["43", "pump", "300", "75.00%", "7", "10 ns", "0 ns", "3.5 us", "0 ns"]]
    page.press("7")
    assert page.rows()[0][-2:] == ["5.0 ms", "exit 0"]
    page.choose("Memory and switches")
    assert page.rows() == [["42", "demo", "1.0 KiB", *["0 B"] * 4, "3", "4"]]
    page.press("6")
    assert page.rows() == [["read", "descriptor", "/tmp/pipe", "240.0 ms", "100.00%", "4",
                            "90.0 ms", "main demo.c:17"]]
    page.click("#view a", "read")
    assert [row[:2] for row in page.rows("#histogram")] == [
        ["128 ns – 255 ns", "6"], ["256 ns – 511 ns", ""], ["512 ns – 1.0 us", "3"]]
    assert "9 (failed: 2 EAGAIN)" in page.texts("#panel dd")


# One thread waits often at line 3, and another waits once, but for longer, at line 5. The process
# is given a job, without which the command takes it for one that recorded no waits by thread.
TWO_WAITERS = profile_text(
    [("(process)", 0, 0), ("(process) often", 1, 1), ("(process) often read", 6, 1),
     ("(process) once", 1, 1), ("(process) once malloc", 1, 1)],
    'thread 1 42 43 1 "often" 1 1 1 1 600', 'thread 2 42 44 2 "once" 1 1 1 1 400',
    'blocked 3 <read> 1 lock "mutex" 6 600 100', 'blocked 5 <malloc> 2 lock "mutex" 1 400 400',
    'syscall 3 <read> "newfstatat" "ENOENT" "/usr/local/share/demo/settings" 0 100000 0 1',
    wall=True, command="a-program-with-a-very-long-name-indeed-and-more",
).replace("1024 0 0 0 0", "1024 0 0 0 0 1 0 1")


def test_the_longest_wait_has_its_own_line_and_thread(page, libprof, report, tmp_path):
    (tmp_path / "profile").write_text(TWO_WAITERS)
    page.open("profile", route="view=waits")
    row, = page.records()
    assert (row["Mostly at"], row["Longest"], row["Longest at"]) == (
        "often demo.c:3", "400 ns", "once demo.c:5in thread 44 once")
    row, = report("waits", "--by=lock", "profile")["waits"]
    assert (row["line"], row["longest_line"], row["longest_tid"]) == (3, 5, 44)
    assert "longest: once (demo.c:5), thread 44" in libprof("waits", "--by=lock", "profile").stdout


def test_a_telephone_shows_the_name_and_every_line(page):
    page.open(text=TWO_WAITERS, size=(390, 760))
    for route in ("view=waits", "view=waits&by=site", "view=syscalls", "view=processes"):
        page.load(route)
        assert page.texts("#view .place, #view .process")
        assert all(page.each("h1, #view td", IS_WHOLE)), route
