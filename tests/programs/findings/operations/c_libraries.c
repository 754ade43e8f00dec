/* Uses of the operations of zlib, OpenSSL, libm, the unwinder, threads and processes. */
#include <execinfo.h>
#include <malloc.h>
#include <math.h>
#include <openssl/evp.h>
#include <openssl/ssl.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "cases.h"

#define NOT_INLINED __attribute__((noinline))

enum { ITEMS = 150, MANY_ITEMS = 5000 };

static unsigned char message[64], packed[256];

static uInt make_message(int number)
{
    return snprintf((char *)message, sizeof message, "{\"id\":%d,\"state\":\"running\"}", number);
}

static unsigned long deflate_message(z_stream *stream, int number)
{
    stream->next_in = message;
    stream->avail_in = make_message(number);
    stream->next_out = packed;
    stream->avail_out = sizeof packed;
    deflate(stream, Z_FINISH);
    return crc32(0, packed, stream->total_out);
}

static unsigned long slow_deflate(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        z_stream stream = {0};
        deflateInit(&stream, Z_DEFAULT_COMPRESSION); /* WASTE: deflate */
        sum += deflate_message(&stream, i);
        deflateEnd(&stream);
    }
    return sum;
}

static unsigned long mended_deflate(void)
{
    unsigned long sum = 0;
    z_stream stream = {0};
    deflateInit(&stream, Z_DEFAULT_COMPRESSION);
    for (int i = 0; i < ITEMS; i++) {
        deflateReset(&stream);
        sum += deflate_message(&stream, i);
    }
    deflateEnd(&stream);
    return sum;
}

static unsigned long slow_compress(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        uLongf size = sizeof packed;
        compress(packed, &size, message, make_message(i)); /* WASTE: compress */
        sum += crc32(0, packed, size);
    }
    return sum;
}

static unsigned long mended_compress(void)
{
    return mended_deflate();
}

static unsigned long digest_messages(const EVP_MD *algorithm)
{
    unsigned long sum = 0;
    for (int i = 0; i < 1000; i++) {
        EVP_Digest(&i, sizeof i, packed, NULL, algorithm, NULL); /* WASTE: digest */
        sum += packed[0];
    }
    return sum;
}

static unsigned long slow_digest(void)
{
    return digest_messages(EVP_sha256());
}

static unsigned long mended_digest(void)
{
    EVP_MD *algorithm = EVP_MD_fetch(NULL, "SHA256", NULL);
    unsigned long sum = digest_messages(algorithm);
    EVP_MD_free(algorithm);
    return sum;
}

static unsigned long prepare_connection(SSL_CTX *context)
{
    SSL *connection = SSL_new(context);
    unsigned long version = SSL_version(connection);
    SSL_free(connection);
    return version;
}

static unsigned long slow_tls(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < 20; i++) {
        SSL_CTX *context = SSL_CTX_new(TLS_client_method()); /* WASTE: tls */
        sum += prepare_connection(context);
        SSL_CTX_free(context);
    }
    return sum;
}

static unsigned long mended_tls(void)
{
    unsigned long sum = 0;
    SSL_CTX *context = SSL_CTX_new(TLS_client_method());
    for (int i = 0; i < 20; i++)
        sum += prepare_connection(context);
    SSL_CTX_free(context);
    return sum;
}

static unsigned long slow_power(void)
{
    double sum = 0;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += pow(i, 3); /* WASTE: power */
    return sum;
}

static unsigned long mended_power(void)
{
    double sum = 0;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += (double)i * i * i;
    return sum;
}

static unsigned long slow_remainder(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += fmod(i * 977, 360); /* WASTE: remainder */
    return sum;
}

static unsigned long mended_remainder(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < MANY_ITEMS; i++)
        sum += i * 977 % 360;
    return sum;
}

typedef struct {
    void *frames[16];
    int depth;
} Trace;

NOT_INLINED static void take_trace(Trace *trace)
{
    trace->depth = backtrace(trace->frames, 16);
}

static unsigned long slow_trace(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        Trace trace;
        take_trace(&trace); /* WASTE: trace */
        sum += i == 7 ? trace.depth > 0 : make_message(i);
    }
    return sum;
}

static unsigned long mended_trace(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        Trace trace;
        if (i == 7)
            take_trace(&trace);
        sum += i == 7 ? trace.depth > 0 : make_message(i);
    }
    return sum;
}

static unsigned long sum_of_output(FILE *pipe)
{
    unsigned long sum = 0;
    for (int byte; (byte = getc(pipe)) != EOF;)
        sum += byte;
    pclose(pipe);
    return sum;
}

static unsigned long slow_shell(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < 20; i++) {
        char command[32];
        snprintf(command, sizeof command, "printf '%%x\\n' %d", i);
        sum += sum_of_output(popen(command, "r")); /* WASTE: shell */
    }
    return sum;
}

static unsigned long mended_shell(void)
{
    char command[128] = "printf '%x\\n'";
    for (int i = 0; i < 20; i++)
        sprintf(command + strlen(command), " %d", i);
    return sum_of_output(popen(command, "r"));
}

static void *task(void *sum)
{
    __atomic_add_fetch((unsigned long *)sum, 3, __ATOMIC_RELAXED);
    return NULL;
}

static unsigned long slow_thread(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++) {
        pthread_t thread;
        pthread_create(&thread, NULL, task, &sum); /* WASTE: thread */
        pthread_join(thread, NULL);
    }
    return sum;
}

static unsigned long mended_thread(void)
{
    unsigned long sum = 0;
    for (int i = 0; i < ITEMS; i++)
        task(&sum);
    return sum;
}

static unsigned long innocent_large_pool(void)
{
    unsigned long sum = 0;
    pthread_t threads[110];
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, 1 << 18);
    for (int i = 0; i < 110; i++)
        pthread_create(&threads[i], &attributes, task, &sum);
    for (int i = 0; i < 110; i++)
        pthread_join(threads[i], NULL);
    return sum;
}

static unsigned long innocent_streams_that_stay_open(void)
{
    static z_stream streams[110];
    for (int i = 0; i < 110; i++)
        deflateInit2(&streams[i], 1, Z_DEFLATED, 9, 1, Z_DEFAULT_STRATEGY);
    return 0;
}

int main(void)
{
    RUN_PAIR(deflate);

    /* If the heap churns under compress, that is the finding. Here its blocks are dear for another
       reason: the allocator fills them, as a hardened one does. */
    mallopt(M_TRIM_THRESHOLD, 16 << 20);
    mallopt(M_PERTURB, 1);
    RUN_PAIR(compress);
    mallopt(M_PERTURB, 0);

    RUN_PAIR(digest);
    RUN_PAIR(tls);
    RUN_PAIR(power);
    RUN_PAIR(remainder);
    RUN_PAIR(trace);
    RUN_PAIR(shell);
    RUN_PAIR(thread);
    RUN_INNOCENT(large_pool);
    RUN_INNOCENT(streams_that_stay_open);
}
