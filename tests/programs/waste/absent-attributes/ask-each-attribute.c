/* Marks the files that have a comment, a tag or a rating, as a file manager does. */
#include <sys/xattr.h>

#include "../work.h"

int main(void)
{
    static const char *const names[] = {"user.comment", "user.tags", "user.rating"};
    int marked = 0;
    for (int i = 0; i < 1000; i++) {
        const char *path = i % 2 ? "." : "..";
#ifdef FIXED
        if (listxattr(path, NULL, 0) == 0)
            continue;
#endif
        for (int name = 0; name < 3; name++)
            marked += getxattr(path, names[name], NULL, 0) > 0; /* WASTE */
    }
    printf("%d marks\n", marked);
}
