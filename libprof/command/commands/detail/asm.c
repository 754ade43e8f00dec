/* SPDX-License-Identifier: GPL-2.0-or-later */
#include <inttypes.h>

#include "command/arithmetic.h"
#include "command/binary/line_table.h"
#include "command/detail/disassembler.h"
#include "command/detail/load_detailed.h"
#include "command/input/source_text.h"
#include "command/tables/view.h"
#include "common/base/escape.h"
#include "common/names/columns.h"

enum { MOST_CALLEES_NAMED = 3, WIDEST_SOURCE = 84 };

typedef struct {
    LpText key;
    LpSourceText text;
} KnownSource;

typedef struct {
    LpProfile profile;
    LpReport report;
    const LpReportColumn *columns;
    LpSyntax syntax;
    const char *directory;
    LpTable sources;

    /* These members describe the object, and the function within it, that are being shown. */
    LpBinary binary;
    LpLineTable lines;
    LpDisassembler disassembler;
    const LpFunction *function;
    LpSteps steps;
    LpPlace last_place;
} View;

static const char *source_at(View *view, LpPlace place)
{
    uint32_t known = view->sources.count;
    KnownSource *source = lp_table_get(&view->sources, &place.file);
    if (view->sources.count > known) {
        source->text = lp_read_source(&view->profile, place.file, view->directory);
        if (lp_file_has_changed(source->text.state))
            lp_note("%s; its text is not shown", source->text.problem);
        else if (source->text.state > LP_FILE_UNCHECKED && lp_file_is_usable(source->text.state))
            lp_note("%s", source->text.problem);
    }
    const char *text = source->text.state == LP_FILE_UNCHECKED
                           ? NULL
                           : lp_source_line_text(&source->text, place.line);
    while (text && *text == ' ')
        text++;
    return text;
}

/* Returns the place of an instruction that never ran. The profile and the line table may spell a
   path differently. The profile's spelling is preferred, since only it has a stamp. */
static LpPlace place_of_idle(const View *view, uint64_t address)
{
    LpPlace place = lp_place_at(&view->lines, address);
    if (lp_equal(lp_basename(lp_profile_text(&view->profile, place.file)),
                 lp_basename(lp_profile_text(&view->profile, view->function->key.file))))
        place.file = view->function->key.file;
    return place;
}

static void print_source_row(View *view, LpPlace place)
{
    bool is_new = place.line != view->last_place.line || place.file != view->last_place.file;
    view->last_place = place;
    if (!is_new || !place.line || !lp_report_is_for_people(&view->report))
        return;
    const char *text = source_at(view, place);
    lp_skip_to_last_cell(&view->report);
    LpWriter row = {0};
    lp_write_file_and_line(&row, &view->profile, place);
    if (text && *text) {
        lp_write(&row, "  ");
        lp_write_fitted(&row, text, WIDEST_SOURCE - lp_least(row.size, WIDEST_SOURCE / 2));
    }
    lp_write_char(&row, '\0');
    lp_cell_text(&view->report, row.bytes);
    lp_free(row.bytes);
}

/* Lists the functions that this instruction called. If it called none, the result is the symbol
   that its operand names. */
static LpWriter targets_of(View *view, const LpStep *step, const LpDecoded *decoded)
{
    LpProfile *profile = &view->profile;
    uint32_t most = lp_report_is_for_people(&view->report) ? MOST_CALLEES_NAMED : LP_NONE;
    LpWriter list = {0};
    for (uint32_t i = 0, named = 0; i < step->call_count && named <= most; i++) {
        const LpFunction *callee = lp_profile_function(profile, step->calls[i].key.callee);
        if (callee->kind == LP_LOADER && step->call_count > 1)
            continue; /* the loader only resolved the real target */
        lp_write(&list, named ? "; " : "");
        if (named++ < most)
            lp_write_name(&list, &view->report, lp_profile_text(profile, callee->key.name),
                          lp_label_kind(callee));
        else
            lp_write(&list, "...");
    }
    const LpCodeSymbol *symbol = lp_binary_symbol(&view->binary, decoded->target);
    if (!list.size && symbol && symbol->address == decoded->target)
        lp_write_name(&list, &view->report,
                      lp_profile_text(profile, lp_intern_escaped(&profile->texts, symbol->name)),
                      LP_LABEL_FUNCTION);
    lp_write_char(&list, '\0');
    return list;
}

static void print_instruction(View *view, const LpStep *step, const LpDecoded *decoded)
{
    const LpProfile *profile = &view->profile;
    LpReport *report = &view->report;
    uint64_t library_calls = 0, library_cost = 0;
    for (uint32_t i = 0; i < step->call_count; i++) {
        if (lp_profile_function(profile, step->calls[i].key.callee)->kind == LP_LIBRARY) {
            library_calls += step->calls[i].calls;
            library_cost += lp_profile_metric(profile, step->calls[i].inclusive);
        }
    }
    LpWriter targets = targets_of(view, step, decoded);
    bool appended = *targets.bytes && lp_report_is_for_people(report);

    print_source_row(view, step->place);
    lp_cell_text(report, lp_profile_text(profile, view->function->key.name));
    lp_cell_text(report, lp_profile_text(profile, step->place.file));
    lp_cell_count(report, step->place.line);
    lp_cell_count_or_blank(report, step->reached);
    lp_cell_count_or_blank(report, step->instructions);
    lp_cell_count_or_blank(report, step->jumps_out);
    lp_cell_count_or_blank(report, library_calls);
    lp_cell_cost_or_blank(report, library_cost);
    lp_cell_text(report, lp_hexadecimal(step->address).text);
    lp_cell_text(report, targets.bytes);
    lp_cell_printf(report, "%s%s%s%s%s", lp_report_is_for_people(report) ? "    " : "",
                   decoded->text, appended ? " <" : "", appended ? targets.bytes : "",
                   appended ? ">" : "");
    lp_free(targets.bytes);
}

static void print_idle(View *view, uint64_t address, uint64_t end)
{
    while (address < end) {
        LpDecoded decoded = lp_decode(&view->disassembler, address, end - address, false);
        LpStep idle = {.address = address, .place = place_of_idle(view, address)};
        print_instruction(view, &idle, &decoded);
        address += decoded.size;
    }
}

/* Shows the whole of each symbol in which something ran. Decoding restarts at every instruction
   that ran, so embedded data or an unknown instruction cannot misalign it for long. */
static void print_code(View *view)
{
    uint64_t shown = 0, symbol_end = 0;
    for (const LpStep *step = view->steps.steps; step < view->steps.steps + view->steps.count;
         step++) {
        if (step->address >= symbol_end) {
            print_idle(view, shown, symbol_end);
            const LpCodeSymbol *symbol = lp_binary_symbol(&view->binary, step->address);
            shown = symbol ? symbol->address : step->address;
            symbol_end =
                shown +
                (symbol ? lp_least(symbol->size, lp_binary_code(&view->binary, shown).size) : 0);
        }
        print_idle(view, shown, step->address);
        LpDecoded decoded = lp_decode(&view->disassembler, step->address, step->size, true);
        print_instruction(view, step, &decoded);
        shown = step->address + step->size;
    }
    print_idle(view, shown, symbol_end);
}

static void print_function(View *view)
{
    const LpProfile *profile = &view->profile;
    bool is_first = !view->report.columns;
    LpWriter name = {0};
    lp_write_name(&name, &view->report, lp_profile_text(profile, view->function->key.name),
                  lp_label_kind(view->function));
    if (lp_report_is_for_people(&view->report))
        lp_report_sentence(&view->report, "%.*s in %s: %s instructions", (int)name.size, name.bytes,
                           lp_profile_text(profile, view->function->key.object),
                           lp_grouped(view->function->self.of[LP_INSTRUCTIONS]).text);
    lp_free(name.bytes);
    if (is_first || lp_report_is_for_people(&view->report))
        lp_report_table(&view->report, "instructions", view->columns);
    view->last_place = (LpPlace){0};
    print_code(view);
}

static bool is_chosen_in(const View *view, const LpStepIndex *code, const bool *chosen,
                         uint32_t function, LpText object)
{
    return chosen[function] && code->of_function[function].count &&
           lp_profile_function(&view->profile, function)->key.object == object;
}

/* Returns false, having said why, if the object cannot be read as it ran. */
static bool print_object(View *view, const LpStepIndex *code, const bool *chosen, LpText object)
{
    view->binary = lp_binary_open(&view->profile, object);
    bool usable = lp_file_is_usable(view->binary.state);
    if (view->binary.problem)
        lp_note("%s%s", view->binary.problem, usable ? "" : ", so its code cannot be shown");
    if (usable) {
        view->lines = lp_binary_lines(&view->binary, &view->profile.texts);
        view->disassembler = lp_disassembler_open(&view->binary, view->syntax);
        for (uint32_t i = 0; i < view->profile.functions.count; i++) {
            view->function = lp_profile_function(&view->profile, i);
            view->steps = code->of_function[i];
            if (is_chosen_in(view, code, chosen, i, object))
                print_function(view);
        }
        lp_disassembler_close(&view->disassembler);
        lp_free(view->lines.ranges);
    }
    lp_binary_close(&view->binary);
    return usable;
}

static int print_functions(View *view, const bool *chosen, const char *name)
{
    const LpReportColumn columns[] = {
        {"function", NULL, true},
        {"file", NULL, true},
        {"line", NULL, false},
        {"executions", "Executions", false},
        {"instructions", "Instructions", false},
        {"jumps", "Jumps", false},
        {"library_calls", "Lib.Calls", false},
        {"library_cost", lp_unit_of(view->profile.metric)->library_heading, false},
        {"address", "Address", false},
        {"targets", NULL, true},
        {LP_CODE_KEY, "Code", true},
        {0},
    };
    view->columns = columns;
    view->report.metric = view->profile.metric;
    lp_report_subjects(&view->report, &view->profile, chosen);
    LpStepIndex code = lp_index_steps(&view->profile);
    LpText *objects = lp_objects_with_code(&view->profile, &code);
    uint32_t wanted = 0, shown = 0;
    for (const LpText *object = objects; *object; object++) {
        for (uint32_t i = 0; i < view->profile.functions.count; i++) {
            if (is_chosen_in(view, &code, chosen, i, *object)) {
                wanted++;
                shown += print_object(view, &code, chosen, *object);
                break;
            }
        }
    }
    if (shown)
        lp_report_end(&view->report);
    else
        lp_free(view->report.subjects.bytes);
    if (!wanted)
        lp_error("the profile has no instructions of '%s' that are in a file", name);
    view->columns = NULL;
    lp_free(objects);
    lp_step_index_free(&code);
    return wanted && shown == wanted ? LP_EXIT_OK : LP_EXIT_ERROR;
}

static int disassemble(LpArguments *arguments)
{
    static const char *const syntax_words[] = {"att", "intel", NULL};
    View view = {.sources = LP_TABLE_OF(KnownSource)};
    const LpOption options[] = {
        {"syntax", .help = "the syntax of x86 instructions", .choice = &view.syntax,
         .words = syntax_words},
        LP_SOURCE_DIR_OPTION(&view.directory),
        LP_FORMAT_OPTION(&view.report.format),
        {0},
    };
    if (!lp_parse_options(arguments, options))
        return LP_EXIT_ERROR;
    const char *name =
        lp_load_named(&view.profile, arguments, "a function", "--detail=instruction");
    if (!name)
        return LP_EXIT_ERROR;

    bool *chosen = lp_lookup_program_code(&view.profile, name);
    int status = chosen ? print_functions(&view, chosen, name) : LP_EXIT_ERROR;
    LP_EACH (KnownSource, source, &view.sources)
        lp_source_text_free(&source->text);
    lp_table_clear(&view.sources);
    lp_free(chosen);
    lp_profile_free(&view.profile);
    return status;
}

const LpCommand lp_command_asm = {
    .name = "asm",
    .purpose = "show a function's machine code, with the cost of each instruction",
    .help = "Usage: libprof asm [OPTION]... FUNCTION [FILE]...\n"
            "Show each instruction with its executions, the jumps that it took, and the library\n"
            "calls made there with their cost, from a profile made with --detail=instruction\n"
            "or --detail=line. The program must be as it was during the run.\n" LP_FUNCTION_HELP,
    .operands = LP_TAKES_FUNCTION_AND_PROFILES,
    .run = disassemble,
};
