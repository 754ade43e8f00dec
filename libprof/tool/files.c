#include "tool/files.h"

static const struct {
    const char *name, *message;
} errors[] = {
#include "tool/errors.inc"
};

Int lp_open_regular(const char *path, struct vg_stat *status)
{
    if (sr_isError(VG_(stat)(path, status)) || !VKI_S_ISREG(status->mode))
        return -1;
    return VG_(fd_open)(path, VKI_O_RDONLY, 0);
}

char *lp_read_start(const char *path, Int limit)
{
    struct vg_stat status;
    char *text = lp_reallocate(NULL, (size_t)limit + 1, 1);
    Int fd = lp_open_regular(path, &status), size = 0;
    if (fd >= 0) {
        size = VG_(read)(fd, text, limit);
        VG_(close)(fd);
    }
    text[size > 0 ? size : 0] = '\0';
    return text;
}

char *lp_read_link(const char *path)
{
    HChar target[VKI_PATH_MAX];
    SSizeT size = VG_(readlink)(path, target, sizeof target - 1);
    if (size <= 0)
        return NULL;
    target[size] = '\0';
    return lp_format("%s", target);
}

LpText lp_stamp_of_file(const char *path)
{
    struct vg_stat status;
    Int fd = lp_open_regular(path, &status), size;
    if (fd < 0)
        return LP_UNKNOWN;
    HChar bytes[1 << 14];
    ULong hash = LP_HASH_START;
    while ((size = VG_(read)(fd, bytes, sizeof bytes)) > 0)
        hash = lp_hash_bytes(hash, bytes, (size_t)size);
    VG_(close)(fd);
    return size < 0 ? LP_UNKNOWN : lp_string("fnv:%016llx", hash);
}

const char *lp_error_name(UWord error)
{
    return error < LP_LENGTH(errors) ? errors[error].name : NULL;
}

const char *lp_error_message(UWord error)
{
    return lp_error_name(error) ? errors[error].message : "Unknown error";
}
