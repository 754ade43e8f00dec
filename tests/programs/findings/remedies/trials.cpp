/* Applies each remedy for C++. */
#include <algorithm>
#include <deque>
#include <fstream>
#include <iostream>
#include <list>
#include <memory_resource>
#include <set>
#include <string>
#include <vector>

#include <fcntl.h>

#include "trial.h"

static std::vector<std::string> words;

static void reserved_room(bool is_mended)
{
    std::vector<char> room;
    if (is_mended)
        room.reserve(8 << 20);
    else
        room.resize(8 << 20);
    REPEAT (100) {
        if (is_mended)
            room.push_back(i);
        else
            room[i] = i;
        emit(room[i]);
    }
}

static void set_for_list(bool is_mended)
{
    std::vector<std::string> list(words.begin(), words.end());
    std::set<std::string> set;
    if (is_mended)
        set.insert(list.begin(), list.end());
    REPEAT (3000) {
        const std::string &key = words[i * 37 % 600];
        emit((is_mended ? *set.find(key) : *std::find(list.begin(), list.end(), key)).back());
    }
}

static void deque_for_vector(bool is_mended)
{
    auto drain = [](auto queue) {
        REPEAT (2000)
            queue.push_back(i);
        for (; !queue.empty(); queue.erase(queue.begin()))
            emit(queue.front());
    };
    is_mended ? drain(std::deque<long>()) : drain(std::vector<long>());
}

static void object_outside_the_loop(bool is_mended)
{
    std::vector<long> kept;
    REPEAT (20000) {
        std::vector<long> fresh;
        std::vector<long> &items = is_mended ? kept : fresh;
        items.clear();
        items.push_back(i);
        emit(items[0]);
    }
}

static void appended_in_place(bool is_mended)
{
    std::vector<long> items;
    REPEAT (1500) {
        if (!is_mended)
            items.reserve(items.size() + 1);
        items.push_back(i);
    }
    emit(items[1000]);
}

static void buffered_input(bool is_mended)
{
    char room[4096], piece[8];
    std::ifstream file;
    file.rdbuf()->pubsetbuf(is_mended ? room : nullptr, is_mended ? sizeof room : 0);
    file.open("data");
    REPEAT (500) {
        file.read(piece, sizeof piece);
        emit(piece[0]);
    }
}

static void large_buffer(bool is_mended)
{
    static char room[64 << 10];
    std::ifstream file;
    if (is_mended)
        file.rdbuf()->pubsetbuf(room, sizeof room);
    file.open("data");
    for (char piece[2000]; file.read(piece, sizeof piece);)
        emit(piece[0]);
}

static void newline_for_endl(bool is_mended)
{
    std::ofstream file("output");
    REPEAT (300) {
        if (is_mended)
            file << words[i] << '\n';
        else
            file << words[i] << std::endl;
    }
}

static void clog_for_cerr(bool is_mended)
{
    int errors = dup(STDERR_FILENO);
    dup2(open("output", O_WRONLY), STDERR_FILENO);
    if (is_mended)
        std::ios::sync_with_stdio(false);
    std::ostream &log = is_mended ? std::clog : std::cerr;
    REPEAT (300)
        log << words[i];
    log.flush();
    dup2(errors, STDERR_FILENO);
}

static void unsynced_input(bool is_mended)
{
    freopen("data", "r", stdin);
    if (is_mended)
        std::ios::sync_with_stdio(false);
    static char line[20000];
    emit(std::cin.getline(line, sizeof line).gcount());
    std::cin.clear();
}

/* sync_with_stdio cannot be undone, so the second trial that calls it needs a run of its own. */
static void monotonic_resource(bool is_mended)
{
    {
        std::pmr::monotonic_buffer_resource arena;
        std::pmr::list<long> items(is_mended ? &arena : std::pmr::new_delete_resource());
        REPEAT (8000)
            items.push_back(i);
        emit(items.back());
    }
    emit(std::string(4000, 'x').find('y'));
}

int main(int argc, char **)
{
    REPEAT (600)
        words.push_back("word " + std::to_string(1000 + i));
    ftruncate(creat("data", 0600), 4 << 20);
    if (argc > 1) {
        try_remedy(unsynced_input,
                   "Unless stdio is used too, call std::ios::sync_with_stdio(false) first.");
        return 0;
    }
    try_remedy(reserved_room,
               "Reserve the room without filling it, or clear only the part that was used.");
    try_remedy(set_for_list, "Use std::unordered_map or std::set.");
    try_remedy(deque_for_vector, "Use std::deque, or erase or insert many elements at once.");
    try_remedy(object_outside_the_loop,
               "Move the object out of the loop and use it again, or pass a reference "
               "or a view.");
    try_remedy(appended_in_place, "Append in place, and do not reserve one element at a time.");
    try_remedy(buffered_input,
               "Give the stream a buffer; for std::cin, call std::ios::sync_with_stdio(false).");
    try_remedy(large_buffer, "Move 64 KiB at a time; give a file stream such a buffer with "
                             "pubsetbuf, before opening it.");
    try_remedy(newline_for_endl,
               "Write '\\n' for std::endl. For std::cerr, use std::clog after "
               "std::ios::sync_with_stdio(false). Flush before starting a child.");
    try_remedy(clog_for_cerr, "Write '\\n' for std::endl. For std::cerr, use std::clog after "
                              "std::ios::sync_with_stdio(false). Flush before starting a child.");
    try_remedy(monotonic_resource,
               "Keep the many small objects in a std::vector, or take them from a "
               "std::pmr::monotonic_buffer_resource. `libprof paths free` shows where they are "
               "freed.");
}
