/* SPDX-License-Identifier: GPL-2.0-or-later */
/* ELF's types and macros for the tool's word size, which is also the program's. */
#ifndef LP_ELF_CLASS_H
#define LP_ELF_CLASS_H

#include <elf.h>
#include <stdint.h>

#if UINTPTR_MAX == UINT64_MAX
#define ELF(name) Elf64_##name
#define ELF_MACRO(name) ELF64_##name
enum { OUR_CLASS = ELFCLASS64 };
#else
#define ELF(name) Elf32_##name
#define ELF_MACRO(name) ELF32_##name
enum { OUR_CLASS = ELFCLASS32 };
#endif

#endif
