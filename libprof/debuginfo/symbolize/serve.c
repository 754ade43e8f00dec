/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "debuginfo/symbolize/serve.h"

#include <stdio.h>

#include "common/base/format.h"
#include "common/protocols/symbolize.h"

enum { PIECE_SIZE = 1 << 16, STATUS_INPUT_OUTPUT = 1, STATUS_BAD_REQUEST = 2 };

typedef struct {
    LpDebugSession *session;
    LpDebugObject *object;
    LpWriter output;
    uint32_t next_string, next_frame; /* the first numbers that have not yet been sent */
} Server;

typedef struct {
    const char *path, *stamp; /* NULL in a request for an address */
    uint64_t address;
} Request;

static bool write_output(void *stream, const char *bytes, size_t size)
{
    return fwrite(bytes, 1, size, stream) == size && !fflush(stream);
}

static void send_record(Server *server, char kind, const uint64_t *numbers, size_t count)
{
    lp_write_bytes(&server->output, (char[]){kind, '\0'}, 2);
    for (size_t i = 0; i < count; i++) {
        lp_write_decimal(&server->output, numbers[i]);
        lp_write_char(&server->output, '\0');
    }
}

static uint64_t cited(uint32_t frame)
{
    return frame == LP_NONE ? 0 : frame + 1;
}

static void send_new_strings_and_frames(Server *server)
{
    const LpTexts *texts = lp_debug_texts(server->session);
    while (server->next_string < texts->strings.count) {
        const char *text = lp_text(texts, server->next_string++);
        send_record(server, LP_SYMBOLIZE_STRING, NULL, 0);
        lp_write_bytes(&server->output, text, lp_length(text) + 1);
    }
    while (server->next_frame < lp_debug_frame_count(server->session)) {
        LpDebugFrame frame = lp_debug_frame(server->session, server->next_frame++);
        uint64_t fields[] = {frame.function, frame.defining_file, frame.defining_line,
                             frame.file,     frame.line,          cited(frame.outer)};
        send_record(server, LP_SYMBOLIZE_FRAME, fields, LP_LENGTH(fields));
    }
}

static void answer_address(Server *server, uint64_t address)
{
    uint32_t frame = lp_debug_frame_at(server->object, address);
    LpDebugSymbol symbol = lp_debug_symbol_at(server->object, address);
    send_new_strings_and_frames(server);
    uint64_t fields[] = {cited(frame), symbol.name, symbol.start};
    send_record(server, LP_SYMBOLIZE_ADDRESS, fields, LP_LENGTH(fields));
    if (server->output.size >= PIECE_SIZE)
        lp_writer_flush(&server->output);
}

static void finish_object(Server *server)
{
    if (!server->object)
        return;
    uint64_t problem = lp_debug_problem(server->object);
    send_new_strings_and_frames(server);
    send_record(server, LP_SYMBOLIZE_OBJECT, &problem, 1);

    /* Flushing keeps this object's answers safe, should libdw crash on the next object. */
    lp_writer_flush(&server->output);
    lp_debug_close(server->object);
}

static bool read_request(LpSymbolizeFields *fields, Request *request)
{
    *request = (Request){0};
    const char *kind = lp_symbolize_field(fields);
    if (!kind || !kind[0] || kind[1])
        return false;
    if (*kind == LP_SYMBOLIZE_ADDRESS)
        return lp_symbolize_number(fields, &request->address);
    request->path = lp_symbolize_field(fields);
    request->stamp = lp_symbolize_field(fields);
    return *kind == LP_SYMBOLIZE_OBJECT && request->stamp;
}

static bool is_well_formed(LpSymbolizeFields fields)
{
    Request request;
    for (bool is_first = true; fields.at < fields.end; is_first = false)
        if (!read_request(&fields, &request) || (is_first && !request.path))
            return false;
    return true;
}

static bool answer(LpDebugSession *session, LpSymbolizeFields fields)
{
    Server server = {session, .output = {.sink = write_output, .context = stdout},
                     .next_string = LP_UNKNOWN + 1};
    for (Request request; read_request(&fields, &request);) {
        if (request.path) {
            finish_object(&server);
            server.object = lp_debug_open(session, request.path, request.stamp);
        } else {
            answer_address(&server, request.address);
        }
    }
    finish_object(&server);
    send_record(&server, LP_SYMBOLIZE_END, NULL, 0);
    return lp_writer_close(&server.output);
}

int lp_serve_symbols(LpDebugSession *session)
{
    char *input = NULL;
    size_t size = 0;
    do {
        input = lp_reallocate(input, 2 * size + PIECE_SIZE, 1);
        size += fread(input + size, 1, size + PIECE_SIZE, stdin);
    } while (!feof(stdin) && !ferror(stdin));

    int status = 0;
    LpSymbolizeFields fields = {input, input + size};
    if (!ferror(stdin) && !is_well_formed(fields)) {
        fputs(LP_SYMBOLIZER_NAME ": malformed request\n", stderr);
        status = STATUS_BAD_REQUEST;
    } else if (ferror(stdin) || !answer(session, fields)) {
        perror(LP_SYMBOLIZER_NAME);
        status = STATUS_INPUT_OUTPUT;
    }
    lp_free(input);
    return status;
}
