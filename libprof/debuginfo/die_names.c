/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/die_names.h"

#include <dwarf.h>

#include "common/base/format.h"
#include "debuginfo/attributes.h"
#include "debuginfo/symbol_table.h"

/* This limits every walk over entries, since damaged entries can refer to one another in a
   circle. */
enum { MOST_STEPS = 1000 };

typedef struct {
    LpDwarfUnits *units;
    LpWriter text;
    int steps_left;
    int language; /* of the unit that holds the code; the partial units that dwz makes state none */
} Name;

static bool type_of(Dwarf_Die *die, Dwarf_Die *type)
{
    Dwarf_Attribute attribute;
    return lp_referenced_die(lp_inherited_attribute(die, DW_AT_type, &attribute), type);
}

static Dwarf_Die declaration_of(Dwarf_Die die)
{
    Dwarf_Die origin;
    for (int i = 0; i < LP_MOST_ORIGINS && lp_die_origin(&die, &origin); i++)
        die = origin;
    return die;
}

static int language_of(const Dwarf_Die *die, int otherwise)
{
    Dwarf_Die unit;
    Dwarf_Attribute attribute;
    Dwarf_Word language;
    dwarf_cu_die(die->cu, &unit, NULL, NULL, NULL, NULL, NULL, NULL);
    return dwarf_formudata(dwarf_attr(&unit, DW_AT_language, &attribute), &language)
               ? otherwise
               : (int)language;
}

static bool is_cplusplus(int language)
{
    return language == DW_LANG_C_plus_plus || language == DW_LANG_C_plus_plus_03 ||
           language == DW_LANG_C_plus_plus_11 || language == DW_LANG_C_plus_plus_14;
}

const char *lp_die_mangled_name(Dwarf_Die *function)
{
    const char *name = lp_inherited_text(function, DW_AT_linkage_name)
                           ?: lp_inherited_text(function, DW_AT_MIPS_linkage_name);
    return name && lp_is_mangled(name) ? name : NULL;
}

bool lp_die_container(LpDwarfUnits *units, const Dwarf_Die *die, Dwarf_Die *container)
{
    Dwarf_Die declaration = declaration_of(*die);
    return lp_scope_around(lp_unit_scopes(lp_dwarf_unit_of(units, declaration.cu)), &declaration,
                           container);
}

static void write_type(Name *name, Dwarf_Die *type);
static void write_qualified(Name *name, Dwarf_Die *die);

/* Writes the type that the entry's DW_AT_type names, or "void" if it names none. */
static void write_type_of(Name *name, Dwarf_Die *die)
{
    Dwarf_Die type;
    if (type_of(die, &type))
        write_type(name, &type);
    else
        lp_write(&name->text, "void");
}

/* Whether the type is a typedef that gives an unnamed type its only name, as in `typedef struct
   {...} div_t`. */
static bool is_only_name(Dwarf_Die *type)
{
    Dwarf_Die target;
    if (dwarf_tag(type) != DW_TAG_typedef || !type_of(type, &target) ||
        lp_inherited_text(&target, DW_AT_name))
        return false;
    int tag = dwarf_tag(&target);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type ||
           tag == DW_TAG_enumeration_type;
}

/* Strips qualifiers and typedefs from the type. Returns false if what remains is void. */
static bool peel(Dwarf_Die *type)
{
    for (int i = 0; i < MOST_STEPS && !is_only_name(type); i++) {
        int tag = dwarf_tag(type);
        if (tag != DW_TAG_typedef && tag != DW_TAG_const_type && tag != DW_TAG_volatile_type &&
            tag != DW_TAG_restrict_type)
            break;
        if (!type_of(type, type))
            return false;
    }
    return true;
}

static bool points_to_const(Dwarf_Die *pointer)
{
    Dwarf_Die target;
    return type_of(pointer, &target) && dwarf_tag(&target) == DW_TAG_const_type;
}

/* Writes the parameters among the children of `parent`, separated by commas. Returns whether `this`
   points to a const object. */
static bool write_parameters_in(Name *name, Dwarf_Die *parent, size_t list_start)
{
    bool is_const = false;
    Dwarf_Die child, type;
    for (int status = dwarf_child(parent, &child); !status && name->steps_left-- > 0;
         status = dwarf_siblingof(&child, &child)) {
        int tag = dwarf_tag(&child);
        if (tag == DW_TAG_GNU_formal_parameter_pack)
            write_parameters_in(name, &child, list_start);
        if (tag != DW_TAG_formal_parameter && tag != DW_TAG_unspecified_parameters)
            continue;
        bool has_type = type_of(&child, &type) && peel(&type);
        if (lp_inherited_attribute(&child, DW_AT_artificial, &(Dwarf_Attribute){0})) {
            is_const |= has_type && points_to_const(&type);
            continue;
        }
        if (name->text.size > list_start)
            lp_write(&name->text, ", ");
        if (has_type)
            write_type(name, &type);
        else
            lp_write(&name->text, "...");
    }
    return is_const;
}

static bool write_parameters(Name *name, Dwarf_Die *function)
{
    lp_write_char(&name->text, '(');
    bool is_const = write_parameters_in(name, function, name->text.size);
    lp_write_char(&name->text, ')');
    return is_const;
}

static const char *base_type_name(const char *name)
{
    static const char *const by_gcc[][2] = {
        {"short int", "short"},
        {"short unsigned int", "unsigned short"},
        {"long int", "long"},
        {"long unsigned int", "unsigned long"},
        {"long long int", "long long"},
        {"long long unsigned int", "unsigned long long"},
        {"__int128 unsigned", "unsigned __int128"},
    };
    for (size_t i = 0; i < LP_LENGTH(by_gcc); i++)
        if (lp_equal(name, by_gcc[i][0]))
            return by_gcc[i][1];
    return name;
}

static void write_pointer(Name *name, Dwarf_Die *pointer, const char *sign)
{
    Dwarf_Die target;
    if (type_of(pointer, &target) && peel(&target) &&
        dwarf_tag(&target) == DW_TAG_subroutine_type) {
        write_type_of(name, &target);
        lp_write(&name->text, " (");
        lp_write(&name->text, sign);
        lp_write_char(&name->text, ')');
        write_parameters(name, &target);
    } else {
        write_type_of(name, pointer);
        lp_write(&name->text, sign);
    }
}

static void write_type(Name *name, Dwarf_Die *type)
{
    if (name->steps_left-- <= 0)
        return;
    int tag = dwarf_tag(type);
    switch (tag) {
    case DW_TAG_base_type:
    case DW_TAG_unspecified_type:
        lp_write(&name->text, base_type_name(lp_inherited_text(type, DW_AT_name) ?: "?"));
        break;
    case DW_TAG_pointer_type:
    case DW_TAG_ptr_to_member_type:
        write_pointer(name, type, tag == DW_TAG_pointer_type ? "*" : "::*");
        break;
    case DW_TAG_reference_type:
    case DW_TAG_rvalue_reference_type:
        write_pointer(name, type, tag == DW_TAG_reference_type ? "&" : "&&");
        break;
    case DW_TAG_const_type:
    case DW_TAG_volatile_type:
        write_type_of(name, type);
        lp_write(&name->text, tag == DW_TAG_const_type ? " const" : " volatile");
        break;
    case DW_TAG_array_type:
        write_type_of(name, type);
        lp_write(&name->text, " []");
        break;
    case DW_TAG_typedef:
    case DW_TAG_restrict_type:
        if (is_only_name(type))
            write_qualified(name, type);
        else
            write_type_of(name, type);
        break;
    default:
        write_qualified(name, type);
    }
}

/* The demangler would number a lambda, as in {lambda(int)#2}. DWARF lacks that number, so it is
   left out. */
static void write_unnamed_type(Name *name, Dwarf_Die *type)
{
    Dwarf_Die member;
    for (int status = dwarf_child(type, &member); !status;
         status = dwarf_siblingof(&member, &member)) {
        if (lp_starts_with(lp_inherited_text(&member, DW_AT_name) ?: "", "operator()")) {
            lp_write(&name->text, "{lambda");
            write_parameters(name, &member);
            lp_write_char(&name->text, '}');
            return;
        }
    }
    lp_write(&name->text, "{unnamed type}");
}

static void write_function(Name *name, Dwarf_Die *function);

static void write_qualified(Name *name, Dwarf_Die *die)
{
    if (name->steps_left-- <= 0)
        return;
    Dwarf_Die container;
    if (lp_die_container(name->units, die, &container)) {
        if (dwarf_tag(&container) == DW_TAG_subprogram)
            write_function(name, &container);
        else
            write_qualified(name, &container);
        lp_write(&name->text, "::");
    }
    const char *own = lp_inherited_text(die, DW_AT_name);
    if (own)
        lp_write(&name->text, own);
    else if (dwarf_tag(die) == DW_TAG_namespace)
        lp_write(&name->text, "(anonymous namespace)");
    else
        write_unnamed_type(name, die);
}

/* This is asked of functions without a mangled name. Such a function is `main` or extern "C" if it
   is external and is not a member. Templates are the exception: gcc leaves out the mangled name of
   one that was given a local type. */
static bool has_c_linkage(Name *name, Dwarf_Die *function, const char *own)
{
    Dwarf_Die container;
    return lp_inherited_attribute(function, DW_AT_external, &(Dwarf_Attribute){0}) &&
           !lp_contains(own, "<") && !lp_starts_with(own, "operator") &&
           (!lp_die_container(name->units, function, &container) ||
            dwarf_tag(&container) == DW_TAG_namespace);
}

static void write_function(Name *name, Dwarf_Die *function)
{
    const char *mangled = lp_die_mangled_name(function),
               *own = lp_inherited_text(function, DW_AT_name);
    if (mangled) {
        char *demangled = lp_demangled_up_to(mangled, "@");
        lp_write(&name->text, demangled);
        lp_free(demangled);
        return;
    }
    if (!own)
        return;
    Dwarf_Die declaration = declaration_of(*function);
    int language = language_of(&declaration, name->language);
    if (lp_has_plain_names(language) || has_c_linkage(name, function, own)) {
        lp_write(&name->text, own);
        return;
    }
    write_qualified(name, function);

    /* When gcc moves a class to a type unit, the declarations of its members lose their parameters.
       Those are then read from the definition. */
    if (dwarf_haschildren(&declaration) <= 0 &&
        !lp_referenced_die(dwarf_attr(function, DW_AT_abstract_origin, &(Dwarf_Attribute){0}),
                           &declaration))
        declaration = *function;
    if (is_cplusplus(language) && write_parameters(name, &declaration))
        lp_write(&name->text, " const");
}

char *lp_die_function_name(LpDwarfUnits *units, Dwarf_Die *function)
{
    Name name = {.units = units, .steps_left = MOST_STEPS, .language = language_of(function, 0)};
    write_function(&name, function);
    lp_write_char(&name.text, '\0');
    return name.text.bytes;
}
