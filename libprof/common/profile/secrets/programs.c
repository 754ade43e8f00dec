/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "common/profile/secrets/programs.h"

#include "common/base/text.h"

static const LpSecretOption known_options[] = {
    {"mysql* mariadb* 7z 7za 7zr rar unrar ", "-p", .is_always_attached = true},
    {"sshpass ", "-p", .runs_another = true},
    {"mongo mongosh mongodump mongorestore ", .name = "-p"},
    {"zip unzip sqlcmd ipmitool mosquitto_pub mosquitto_sub ", .name = "-P"},
    {"redis-cli redis-benchmark valkey-cli ", .name = "-a"},
    {"login ", .name = "-p"}, /* This is the subcommand of docker, podman, helm and the like. */
    {"aws ", .name = "aws_secret_access_key"},
    {"aws ", .name = "aws_session_token"},
    {"ldap* ", .name = "-w"},
    {"curl ", "-u", .separator = ':'},
    {"curl ", "-U", .separator = ':'},
    {"curl ", "--user", .separator = ':'},
    {"curl ", "--proxy-user", .separator = ':'},
    {"smbclient rpcclient ", "-U", .separator = '%'},
    {"smbclient rpcclient ", "--user", .separator = '%'},
};

_Static_assert(LP_LENGTH(known_options) <= 8 * sizeof(LpSecretOptions), "a bit for each option");

LpSecretOptions lp_secret_options_after(LpSecretOptions before, LpExcerpt word)
{
    LpSecretOptions options = 0;
    for (size_t i = 0; i < LP_LENGTH(known_options); i++)
        if (lp_excerpt_is_listed(word, known_options[i].programs))
            options |= 1U << i;
    return options ? options : before;
}

LpSecretOptions lp_secret_options_left(LpSecretOptions options)
{
    for (size_t i = 0; i < LP_LENGTH(known_options); i++)
        if (known_options[i].runs_another)
            options &= ~(1U << i);
    return options;
}

/* Short options may be grouped, as in `curl -sSu me:PASSWORD`. A wrong guess masks only what
   follows the separator, so groups are recognised only for the options that have one. */
static bool ends_group(const LpSecretOption *option, LpExcerpt word)
{
    return option->separator && lp_length(option->name) == 2 && word.start[0] == '-' &&
           word.start[1] != '-' && word.end[-1] == option->name[1] &&
           (!*word.end || *word.end == ' ');
}

const LpSecretOption *lp_find_secret_option(LpSecretOptions options, LpExcerpt word)
{
    for (size_t i = 0; options >> i; i++) {
        const char *name = known_options[i].name;
        bool is_short = name[1] != '-';
        bool is_named = lp_starts_with(word.start, name) &&
                        (is_short || lp_excerpt_length(word) == lp_length(name));
        if (options >> i & 1 && (is_named || ends_group(&known_options[i], word)))
            return &known_options[i];
    }
    return NULL;
}
