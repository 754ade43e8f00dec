// The program changes directory before it replaces itself. All its files stay where the run began.
// build: gcc -O2 -g -fno-builtin {src} -o {out}
// build: mkdir {dir}/elsewhere
// options: --trace-children=yes
// calls: getppid 2
// calls: chdir 1
// exit: 0
#include <unistd.h>

int main(int argc, char **argv)
{
    getppid();
    return argc == 1 && (chdir("elsewhere") || execl(argv[0], argv[0], "again", (char *)NULL));
}
