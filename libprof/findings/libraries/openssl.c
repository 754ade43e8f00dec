/* SPDX-License-Identifier: GPL-2.0-or-later */
/* OpenSSL. From version 3 on, it looks up an algorithm by name whenever it is given one such as
   EVP_sha256(), and in each call of a function such as SHA256. */
#include "common/advice/known_functions.h"

// clang-format off
static const LpOperation operations[] = {
    {.kind = "repeated-setup",
     .calls = LP_NAMES("EVP_Digest", "EVP_DigestInit*", "EVP_Q_digest", "EVP_MD_fetch", "SHA*",
                       "MD5", "EVP_EncryptInit*", "EVP_DecryptInit*", "EVP_CipherInit*",
                       "EVP_CIPHER_fetch"),
     .inside = LP_NAMES("EVP_MD_fetch", "EVP_CIPHER_fetch"),
     .costs_only_inside = true,
     .evidence = "OpenSSL looked up an algorithm by name {wasteful} times.",
     .remedy = "Fetch it once, with EVP_MD_fetch or EVP_CIPHER_fetch, "
               "and pass that to the EVP functions."},

    {.kind = "repeated-setup",
     .calls = LP_NAMES("SSL_CTX_new", "SSL_CTX_new_ex"),
     .teardown = LP_NAMES("SSL_CTX_free", "SSL_CTX_load_verify_*", "SSL_CTX_set_default_verify_*",
                          "SSL_CTX_use_*"),
     .least_uses = 20,
     .evidence = "An SSL_CTX was set up {wasteful} times.",
     .remedy = "If the settings are the same each time, keep one SSL_CTX, "
               "and call SSL_new for each connection."},
};
// clang-format on

const LpLibraryTable lp_openssl_table = {
    .operations = operations,
    .operation_count = LP_LENGTH(operations),
};
