/* libFuzzer target for the parser, and for the summary and the writer on whatever it accepts. */
#include "../unit/reading.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    read_soundly((Bytes){(char *)data, size});
    return 0;
}
