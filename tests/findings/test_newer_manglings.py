"""A function is still known by its name if its compiler is newer than the demangler."""

import pytest

from reports import as_json, pick

# No demangler accepts the QQ, which stands for whatever a later compiler may write.
THREAD_CONSTRUCTOR = "_ZNSt3__16threadC2B8ne190107IRFvvEJETnQQEEOT_DpOT0_"
PROGRAM = """
    #include <pthread.h>
    static void *do_nothing(void *unused) { return unused; }
    __attribute__((noipa)) void start(pthread_t *thread) asm("%s");
    void start(pthread_t *thread) { pthread_create(thread, 0, do_nothing, 0); }
    int main(void)
    {
        for (int i = 0; i < 200; i++) {
            pthread_t thread;
            start(&thread);
            pthread_join(thread, 0);
        }
    }"""


@pytest.mark.parametrize("symbol, key, name", [
    (THREAD_CONSTRUCTOR, "function",
     "std::__1::thread::thread[abi:ne190107]<IRFvvEJETnQQEEOT_DpOT0_>(...)"),
    ("_ZN4PoolIiE5startIQQEEvv", "caller", "Pool<int>::start<IQQEEvv>(...)"),
    ("_ZN4Pool5startEQQ", "caller", "Pool::start(...)"),
    ("_ZQQ", "caller", "_ZQQ"),
], ids=["runtime", "template arguments", "parameter", "all of it"])
def test_the_start_of_a_name_is_demangled(cc, tool, libprof, symbol, key, name):
    ran = tool(cc(PROGRAM % symbol, "-O1", "-g0"))
    found = as_json(libprof, "findings", ran.file)["findings"]
    assert pick(found[:1], "kind", key) == [("repeated-setup", name)]
