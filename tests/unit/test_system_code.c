#include "common/names/system_code.h"
#include "property.h"

static void paths(void)
{
    static const char *const systems[] = {
        "/usr/include/x86_64-linux-gnu/bits/stdio2.h",
        "/usr/bin/../lib/gcc/x86_64-linux-gnu/12/../../../../include/c++/12/vector",
        "/usr/lib/llvm-14/lib/clang/14.0.6/include/emmintrin.h",
        "/opt/llvm/include/c++/v1/string",
        "/opt/env/x86_64-conda-linux-gnu/sysroot/usr/include/stdlib.h",
        "/opt/env/lib/gcc/x86_64-conda-linux-gnu/13.2.0/include/c++/bits/stl_tree.h",
        "../../../../src/libstdc++-v3/libsupc++/new_op.cc",
        "/rustc/59807616e1fa2540724bfbac14d7976d7e4a3860/library/alloc/src/vec/mod.rs",
        "/home/a/.rustup/toolchains/stable/lib/rustlib/src/rust/library/core/src/ptr/mod.rs",
        "/rust/deps/hashbrown-0.15.2/src/raw/mod.rs",
        "library/std/src/rt.rs"};
    static const char *const users[] = {
        "/home/a/include/util.h",
        "/home/a/library/core/src/lib.rs",
        "/usr/include/../src/a.c",
        "/home/a/include/c++/util/a.h",
        "/usr/includes/a.h",
        "???",
        "",
        "/",
        "..",
        "/home/a/.cargo/registry/src/index/hashbrown-0.15.2/src/map.rs"};
    for (size_t i = 0; i < LP_LENGTH(systems); i++)
        REQUIRE(lp_is_system_path(systems[i]));
    for (size_t i = 0; i < LP_LENGTH(users); i++)
        REQUIRE(!lp_is_system_path(users[i]));
}

static void names(void)
{
    static const char *const systems[] = {"void std::vector<Mine>::f<Mine>(Mine&&)",
                                          "__gnu_cxx::f()",
                                          "operator new(unsigned long)",
                                          "core::ptr::drop_in_place<mine::A>",
                                          "alloc[0123456789abcdef]::fmt::format",
                                          "<alloc::vec::Vec<mine::A> as core::clone::Clone>::clone",
                                          "<&T as core::fmt::Debug>::fmt",
                                          "__rust_alloc",
                                          "__rustc::__rdl_alloc"};
    static const char *const users[] = {"main",
                                        "std::vector<int> mine<int>()",
                                        "core::run(int)",
                                        "A::operator new(unsigned long)",
                                        "<mine::A as core::fmt::Display>::fmt",
                                        "<alloc::vec::Vec<T> as mine::Trait>::f",
                                        "serde::de::f",
                                        "stdx::f()",
                                        "<unknown>",
                                        "<",
                                        NULL};
    for (size_t i = 0; i < LP_LENGTH(systems); i++)
        REQUIRE(lp_is_system_code(systems[i], "???", "/bin/prog"));
    for (size_t i = 0; i < LP_LENGTH(users); i++)
        REQUIRE(!lp_is_system_code(users[i], NULL, NULL));
    REQUIRE(!lp_is_system_code("std::hash<A>::operator()(A) const", "/home/a/a.h", "/bin/prog"));
    REQUIRE(lp_is_system_code("atoi", "/usr/include/stdlib.h", "/bin/prog"));
    REQUIRE(lp_is_system_code("f", NULL, "/usr/lib/libstdc++.so.6.0.30"));
    REQUIRE(lp_is_system_code("f", NULL, "/lib/libstd-d1237ef7159db0a2.so"));
    REQUIRE(!lp_is_system_code("f", NULL, "/lib/libstd-extras.so"));
}

static void a_users_file_decides(void)
{
    char text[RANDOM_TEXT_SIZE], path[RANDOM_TEXT_SIZE];
    REQUIRE(!lp_is_system_code(random_text(text), "/home/a/a.c", NULL));
    REQUIRE(!lp_is_system_code(text, NULL, NULL) && !lp_is_system_path(random_text(path)));
}

int main(void)
{
    paths();
    names();
    for_seeds(5000, a_users_file_decides);
    return 0;
}
