#include <string.h>

#include "common/names/source_names.h"
#include "property.h"

int main(void)
{
    static const char *const found[][2] = {{"sscanf", "__isoc99_sscanf"},
                                           {"sscanf", "__isoc23_sscanf@GLIBC_2.38"},
                                           {"printf", "__printf_chk"},
                                           {"open", "open64"},
                                           {"open", "__open_2"},
                                           {"open", "__open64_2"},
                                           {"open64", "__open64_2"},
                                           {"stat", "__xstat64"},
                                           {"stat", "__stat64_time64"},
                                           {"stat", "__stat_time64"},
                                           {"signal", "__sysv_signal"},
                                           {"strerror_r", "__xpg_strerror_r"},
                                           {"setjmp", "_setjmp"},
                                           {"readdir_r", "readdir64_r"},
                                           {"time", "__time64"},
                                           {"gmtime_r", "__gmtime64_r"},
                                           {"pread", "__pread64_chk"},
                                           {"preadv2", "preadv64v2"},
                                           {"siglongjmp", "__longjmp_chk"},
                                           {"lrand48", "lrand48"}};
    static const char *const not_found[][2] = {{"exp", "exp2"},
                                               {"exit", "_exit"},
                                               {"lrand", "lrand48"},
                                               {"strtof", "strtof64"},
                                               {"re_match", "re_match_2"},
                                               {"stat", "__fxstat"},
                                               {"open64", "open"},
                                               {"", "___chk"}};
    for (size_t i = 0; i < LP_LENGTH(found); i++)
        REQUIRE(lp_is_source_name(found[i][0], found[i][1]));
    for (size_t i = 0; i < LP_LENGTH(not_found); i++)
        REQUIRE(!lp_is_source_name(not_found[i][0], not_found[i][1]));
    REQUIRE(!strcmp(lp_source_names("__open64_2").names[0], "open"));
    REQUIRE(!lp_source_names("malloc").count);
    REQUIRE(!lp_source_names("__a_symbol_that_is_longer_than_any_in_the_c_library_chk").count);
    return 0;
}
