/* A program or a library with as many blocks as BLOCKS says. ADDEND changes every one of them. */
void run_blocks(void)
{
    __asm__ volatile(".rept %c0\n add $%c1, %%eax\n jmp 1f\n 1:\n .endr" ::"i"(BLOCKS), "i"(ADDEND)
                     : "eax", "cc");
}

/* The number is easy to find in the cache. */
unsigned run_last(void)
{
    return 0x1a57f00c;
}

int main(void)
{
    run_blocks();
    return 0;
}
