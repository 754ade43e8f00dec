"""The `libprof html` command. The tests in page/ show its page in browsers."""

import base64
import json
import re
import zlib

from made_profiles import PATHS, profile_text


def data_of(page):
    """The page's profiles by process id, where 0 is their sum."""
    lines = re.search(r'type="application/json">(.*?)</script>', page, re.S)[1].strip().split("\n")
    return {int(pid): json.loads(data if pid == "0" else zlib.decompress(base64.b64decode(data)))
            for pid, data in (line.split(" ", 1) for line in lines)}


def test_the_command_refuses_bad_use_and_keeps_the_old_page(libprof, tmp_path):
    (tmp_path / "cut").write_text(profile_text(PATHS)[:-40])
    (tmp_path / "whole").write_text(profile_text(PATHS))
    (tmp_path / "page.html").write_text("old")
    assert "-o PAGE" in libprof("html", "whole", status=2).stderr
    assert "cut:" in libprof("html", "-o", "page.html", "cut", status=2).stderr
    assert "No such file" in libprof("html", "-o", "gone/page.html", "whole", status=2).stderr
    assert (tmp_path / "page.html").read_text() == "old"


def test_the_page_never_replaces_a_profile(libprof, tmp_path):
    (tmp_path / "profile").write_text(profile_text(PATHS))
    for arguments in (["./profile"], []):
        assert "is a profile" in libprof("html", "-o", "profile", *arguments, status=2).stderr
    assert (tmp_path / "profile").read_text() == profile_text(PATHS)


def test_a_large_job_keeps_its_costliest_processes_apart(libprof, tmp_path):
    for pid in range(1, 206):
        text = profile_text([("main", 1, pid)], f'thread 1 {pid} {pid} 1 "demo" {pid} 0 0 0 0')
        (tmp_path / f"out.{pid}").write_text(text.replace("process 42", f"process {pid}"))
    page = libprof("html", "-o", "-", *tmp_path.glob("out.*")).stdout
    assert sorted(data_of(page)) == [0, *range(6, 206)]


def test_the_page_is_the_same_under_the_sanitizers(libprof, libprof_sanitized, tool, cc):
    program = cc("""
        #include <sys/wait.h>
        #include <unistd.h>
        int main(void)
        {
            for (int i = 0; i < 2000; i++)
                write(1, "x", 1); /* wasteful */
            return fork() ? wait(NULL) < 0 : usleep(2000);
        }""")
    for metric in ("wall", "estimate"):
        arguments = "html", "-o", "-", *tool("--detail=line", f"--metric={metric}", program).files
        made = libprof(*arguments).stdout
        assert made.endswith("</html>\n")
        assert len(data_of(made)) == 3
        assert libprof_sanitized(*arguments).stdout == made
    assert "wasteful */" in made
    assert "wasteful */" not in libprof(*arguments, "--no-source").stdout


def test_the_processes_of_a_build_add_less_to_its_page_than_their_sum_does(libprof, tmp_path):
    paths = [(("main",), 1, 1)]
    for index in range(20_000):
        paths.append(((*paths[index // 4][0], f"f{index % 997}"), 1 + index % 3, index % 89))
    text = profile_text(paths)
    for pid in (1, 2, 3):
        (tmp_path / f"out.{pid}").write_text(text.replace("process 42", f"process {pid}"))
    alone = libprof("html", "-o", "-", "out.1").stdout
    page = libprof("html", "-o", "-", "out.1", "out.2", "out.3").stdout
    assert data_of(page)[2]["contexts"] == data_of(alone)[0]["contexts"]
    assert len(page) < 2 * len(alone)


def test_without_line_detail_only_the_costliest_calling_lines_are_quoted(libprof, tool, cc):
    calls = "".join(f"for (int i = 0; i < {n}; i++) rand(); /* call {n} */\n"
                    for n in range(1, 151))
    tool("--findings=no", cc(f"#include <stdlib.h>\nint main() {{ /* private */\n{calls}}}", "-O0"))
    page = libprof("html", "-o", "-").stdout
    assert sorted(map(int, re.findall(r"call (\d+) \*", page))) == list(range(51, 151))
    assert "private *" not in page


def test_every_finding_quotes_its_line(libprof, tool, cc):
    loops = "".join(f'for (int i = 0; i < 3000; i++) getenv("V{n}");\n' for n in range(25))
    tool(cc(f"#include <stdlib.h>\nint main() {{\n{loops}}}", "-O0", "-w", "-fno-builtin"))
    findings = data_of(libprof("html", "-o", "-").stdout)[0]["findings"]
    quotes, = (column["values"] for column in findings if column["name"] == "quote")
    assert len(quotes) == 25 and all(quotes)
