/* Lets trials.rs use trial.h, whose client requests are macros. */
#include "trial.h"

void rust_emit(unsigned long value)
{
    emit(value);
}

void rust_try_remedy(void (*trial)(bool is_mended), const char *remedy)
{
    try_remedy(trial, remedy);
}
