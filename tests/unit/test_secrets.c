/* In the commands of these tables, a | parts two arguments. */
#include <string.h>

#include "common/profile/secrets/secrets.h"
#include "common/profile/secrets/wipes.h"
#include "property.h"

static const char *const masked_commands[][2] = {
    {"p|--password=hunter2|-v", "p --password=*** -v"},
    {"p|--password|hunter2|in", "p --password *** in"},
    {"p|--password=it's two&more;|in", "p --password=*** *** in"},
    {"p|-passphrase|-starts-oddly", "p -passphrase ***"},
    {"env|PGPASSWORD=x|DB_PASSWORD_PROD=y|psql", "env PGPASSWORD=*** DB_PASSWORD_PROD=*** psql"},
    {"java|-Dapi.token=x|-DclientSecret=y", "java -Dapi.token=*** -DclientSecret=***"},
    {"p|--api-key|x|AWS_SECRET_ACCESS_KEY=y", "p --api-key *** AWS_SECRET_ACCESS_KEY=***"},
    {"p|--key=00112233445566778899aabb", "p --key=***"},
    {"p|--env=TOKEN=x", "p --env=TOKEN=***"},
    {"curl|-H|Authorization: Bearer x|url", "curl -H Authorization: Bearer *** url"},
    {"curl|-H|Cookie: a=b; c=d|-H|X-Api-Key:x", "curl -H Cookie: *** *** -H X-Api-Key:***"},
    {"curl|-d|{\"password\": \"a b\",\"n\":1}", "curl -d {\"password\": \"*** ***\",\"n\":1}"},
    {"curl|-u|me:x|--user|me:y|-ume:z", "curl -u me:*** --user me:*** -ume:***"},
    {"p|postgres://me:x@db:5432/app", "p postgres://me:***@db:5432/app"},
    {"p|--url=redis://:a/b@c@db/0", "p --url=redis://:***@db/0"},
    {"p|me:x@tcp(db)/app", "p me:***@tcp(db)/app"},
    {"p|https://abcdefghij0123456789@host/r", "p https://***@host/r"},
    {"p|https://host/?n=1&token=x&key=y#top", "p https://host/?n=1&token=***&key=***#top"},
    {"p|host=db password=x user=me", "p host=db password=*** user=me"},
    {"p|Server=db;Pwd=x;Port=1", "p Server=db;Pwd=***;Port=1"},
    {"mount|-o|user=me,pass=x,ro", "mount -o user=me,pass=***,ro"},
    {"openssl|enc|-pass|pass:x", "openssl enc -pass ***"},
    {"timeout|9|/usr/bin/mysql|-px|-P3306", "timeout 9 /usr/bin/mysql -p*** -P3306"},
    {"sh|-c|PGPASSWORD=x psql -h db", "sh -c PGPASSWORD=*** psql -h db"},
    {"sh|-ec|p --token 'a b' in; q", "sh -ec p --token '*** ***' in; q"},
    {"sh|-c|p \"--secret=a b\" --token=c\\ d e", "sh -c p \"--secret=*** ***\" --token=*** *** e"},
    {"sh|-c|curl -H 'Authorization: Basic x' url", "sh -c curl -H 'Authorization: Basic ***' url"},
    {"sh|-c|sshpass -p x true; mkdir -p a", "sh -c sshpass -p *** true; mkdir -p a"},
    {"sshpass|-p|x|ssh|-p|2222", "sshpass -p *** ssh -p 2222"},
    {"p|--token=hunter2|/tmp/hunter2.log|hunter22", "p --token=*** /tmp/***.log hunter22"},
    {"p|API_TOKEN_EU=x|--token-value=y|--tokens=z",
     "p API_TOKEN_EU=*** --token-value=*** --tokens=***"},
    {"p|--secrets=x|--api-keys=y|--pass-phrase=z",
     "p --secrets=*** --api-keys=*** --pass-phrase=***"},
    {"p|{\"password\" : \"x\"}|password = y", "p {\"password\" : \"***\"} password = ***"},
    {"p|{\\\"password\\\":\\\"x\\\"}", "p {\\\"password\\\":\\\"***\\\"}"},
    {"p|user[password]=x|--env=DB_PASSWORD=a b;c",
     "p user[password]=*** --env=DB_PASSWORD=*** ***"},
    {"curl|-sSu|me:x|url", "curl -sSu me:*** url"},
    {"docker|login|-p|x", "docker login -p ***"},
    {"aws|configure|set|aws_secret_access_key|x", "aws configure set aws_secret_access_key ***"},
    {"p|from-the-environment|postgres", "p *** postgres"},
};

static const char *const innocent_commands[] = {
    "p|--tokenizer=x|--sort-key=2|--max-tokens=500|--token-limit=500|--bypass=cache|--passes=3",
    "p|--password-file=/etc/p|--password-stdin|in|--no-password|db|--password|--verbose",
    "ffmpeg|-pass|2|--auth=none|--author=me|--key=server.key|--key|1,3|--keyboard=us",
    "env|PWD=/home/me|SSH_AUTH_SOCK=/tmp/s|passwd|me|/etc/passwd",
    "p|https://host:8080/a@b?q=token|ssh://git@host/r|git@host:r.git|image:1@sha256:ab",
    "p|lexer::token::tests|token::parse|http://[::1]:80/@me",
    "mysql|-p|db",
    "cc|-DHAVE_TOKEN|a.c",
    "mkdir|-p|a|-pv",
    "p||--password=",
};

typedef struct {
    const char *given, *now, *masked; /* A | in `now` is a NUL. */
} Overwriting;

static const Overwriting overwritings[] = {
    {"p|-pletme1|db", "p|-px|xxxx|db", "p -p*** db"},
    {"p|-pxecret|db", "p|-px|xxxx|db", "p -p*** db"},
    {"p|xxsecret|db", "p|xxxxxxxx|db", "p *** db"},
    {"p|!secret|db", "p|||||||||db", "p *** db"},
    {"p|secret|db", "p||ecret|db", "p *** db"},
    {"p|me:secret|db", "p|me:      |db", "p me:*** db"},
    {"p|secret|again", "p|******|again", "p *** again"},
    {"p|secret|db", "p||||||||||", "p *** ***"},
    {"prog|secret", "xxxxxxxxxxx", "prog ***"},
    {"prog|secret", "|||||||||||", "prog ***"},
    {"prog|secret", "w|og|||||||", "prog ***"},

    /* These are no wipes. */
    {"p|a,b c|--n=1", "p|a|b|c|--n|1", "p a,b c --n=1"},
    {"p|-F\\tab", "p|-F\tab|", "p -F\\tab"},
    {"p|Utf-8", "p|UTF_8", "p Utf-8"},
    {"bin/p|in", "bin|p|in", "bin/p in"},
    {"prog|--port|80|in", "prog: worker|||||", "prog --port 80 in"},
    {"prog|--port|80|in", "idle|            ", "prog --port 80 in"},
    {"prog|--port|80|in", "w||||||||||||||||", "prog --port 80 in"},
};

static LpSecrets secrets;

static LpMarkedText marked(const char *command)
{
    static char *environment[] = {"API_TOKEN=from-the-environment", "PGPASSWORD=postgres", NULL};
    char *copy = strdup(command), *rest = copy, *words[16] = {0};
    for (char **word = words; rest; word++)
        *word = strsep(&rest, "|");
    lp_secrets_init(&secrets, environment);
    LpMarkedText text = lp_marked_command(&secrets, words);
    lp_learn_secrets(&secrets, &text);
    lp_secrets_free(&secrets);
    free(copy);
    return text;
}

static void expect(LpMarkedText text, const char *expected)
{
    char *masked = lp_apply_marks(&text);
    if (!lp_equal(masked, expected))
        fprintf(stderr, "expected %s\n but got %s\n", expected, masked);
    REQUIRE(lp_equal(masked, expected));
    lp_free(masked);
    lp_marked_command_free(&text);
}

static char *with_bars_as(char byte, const char *text)
{
    char *copy = strdup(text);
    for (size_t i = 0; text[i]; i++)
        copy[i] = (char)(text[i] == '|' ? byte : text[i]);
    return copy;
}

static void check_examples(void)
{
    for (size_t i = 0; i < LP_LENGTH(masked_commands); i++)
        expect(marked(masked_commands[i][0]), masked_commands[i][1]);
    for (size_t i = 0; i < LP_LENGTH(innocent_commands); i++) {
        char *line = with_bars_as(' ', innocent_commands[i]);
        expect(marked(innocent_commands[i]), line);
        free(line);
    }
    for (size_t i = 0; i < LP_LENGTH(overwritings); i++) {
        LpMarkedText text = marked(overwritings[i].given);
        char *now = with_bars_as('\0', overwritings[i].now);
        REQUIRE(strlen(overwritings[i].now) == text.size);
        lp_mark_wiped_arguments(&text, now, false);
        expect(text, overwritings[i].masked);
        free(now);
    }
}

static size_t blanks_in(const char *text, size_t size)
{
    size_t count = 0;
    for (size_t i = 0; i < size; i++)
        count += text[i] == ' ' || !text[i];
    return count;
}

/* Whatever comes before it, a named argument is masked, and every word keeps its number. */
static void a_secret_is_masked_among_any_arguments(void)
{
    static const char *const pieces[] = {"token", "--pass", "=", ":", "://", "@",    "'",  "\"",
                                         "\\",    " ",      "?", "a", "-c",  "curl", "-u", "/"};
    char noise[2][128] = {""}, text[RANDOM_TEXT_SIZE];
    for (unsigned i = 0; i < 20; i++)
        strcat(noise[random_below(2)], pieces[random_below(LP_LENGTH(pieces))]);
    char *words[] = {"p", noise[0], noise[1], random_text(text), "--password=hunter2", NULL};
    lp_secrets_init(&secrets, NULL);
    LpMarkedText command = lp_marked_command(&secrets, words);
    char *masked = lp_apply_marks(&command);
    REQUIRE(!strstr(masked, "hunter2"));
    REQUIRE(blanks_in(masked, strlen(masked)) == blanks_in(command.bytes, command.size));
    lp_free(masked);
    lp_marked_command_free(&command);
    lp_secrets_free(&secrets);
}

static void check_that_alike_subjects_are_summed(void)
{
    static const char *const subjects[] = {"/a?token=one", "/b", "/a?token=two"};
    LpProfile profile;
    lp_profile_init(&profile);
    for (size_t i = 0; i < LP_LENGTH(subjects); i++) {
        LpNamedSyscall wanted = {.key.subject = lp_intern(&profile.texts, subjects[i])};
        ((LpNamedSyscall *)lp_table_get(&profile.named_syscalls, &wanted.key))->count = i + 1;
    }
    lp_secrets_init(&secrets, NULL);
    lp_mask_profile(&profile, &secrets);
    const LpNamedSyscall *calls = profile.named_syscalls.records;
    REQUIRE(profile.named_syscalls.count == 2 && calls[0].count == 4 && calls[1].count == 2);
    REQUIRE(lp_equal(lp_profile_text(&profile, calls->key.subject), "/a?token=***"));
    lp_secrets_free(&secrets);
    lp_profile_free(&profile);
}

int main(void)
{
    check_examples();
    for_seeds(5000, a_secret_is_masked_among_any_arguments);
    check_that_alike_subjects_are_summed();
}
