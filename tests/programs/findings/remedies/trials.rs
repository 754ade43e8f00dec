//! Applies each remedy for Rust.
use std::collections::{HashSet, VecDeque};
use std::ffi::{c_char, c_void, CString};
use std::fs::File;
use std::hint::black_box;
use std::io::{stdout, BufReader, BufWriter, Read, Write};
use std::os::fd::IntoRawFd;

extern "C" {
    fn rust_emit(value: usize);
    fn rust_try_remedy(trial: extern "C" fn(bool), remedy: *const c_char);
    fn clock() -> isize;
    fn dup2(old: i32, new: i32) -> i32;
    fn fclose(file: *mut c_void) -> i32;
    fn fopen(path: *const u8, mode: *const u8) -> *mut c_void;
    fn fwrite(bytes: *const u8, size: usize, count: usize, file: *mut c_void) -> usize;
}

fn emit(value: usize) {
    unsafe { rust_emit(value) }
}

fn try_remedy(trial: extern "C" fn(bool), remedy: &str) {
    let remedy = CString::new(remedy).unwrap();
    unsafe { rust_try_remedy(trial, remedy.as_ptr()) }
}

extern "C" fn kept_buffers(is_mended: bool) {
    let mut buffers: Vec<Vec<u8>> = Vec::new();
    for round in 0..40 {
        if !is_mended {
            buffers.clear();
        }
        while buffers.len() < 8 {
            buffers.push(Vec::with_capacity(100 << 10));
        }
        buffers[7].clear();
        buffers[7].push(round);
        emit(black_box(&buffers)[7][0] as usize);
    }
}

extern "C" fn reserved_room(is_mended: bool) {
    let mut room: Vec<u8> = black_box(Vec::with_capacity(8 << 20));
    if is_mended {
        room.push(7);
    } else {
        room.resize(8 << 20, 0);
        room[0] = 7;
    }
    emit(black_box(&room)[0] as usize);
}

extern "C" fn set_for_list(is_mended: bool) {
    let list: Vec<String> = (1000..1200)
        .map(|number| format!("word {number}"))
        .collect();
    let set: HashSet<&String> = list.iter().take(if is_mended { 200 } else { 0 }).collect();
    let keys = black_box(list.clone());
    for i in 0..2000 {
        let key = &keys[i * 37 % 200];
        emit(if is_mended {
            set.contains(key)
        } else {
            list.contains(key)
        } as usize);
    }
}

extern "C" fn deque_for_vec(is_mended: bool) {
    let mut queue: Vec<usize> = (0..2000).collect();
    if is_mended {
        let mut queue = VecDeque::from(queue);
        while let Some(item) = queue.pop_front() {
            emit(item);
        }
    } else {
        while !queue.is_empty() {
            emit(queue.remove(0));
        }
    }
}

extern "C" fn kept_value(is_mended: bool) {
    let mut items = Vec::new();
    for i in 0..20000 {
        if is_mended {
            items.clear();
        } else {
            drop(items);
            items = Vec::with_capacity(4);
        }
        items.push(i);
        emit(black_box(&items)[0]);
    }
}

extern "C" fn pushed(is_mended: bool) {
    let mut items = Vec::new();
    for i in 0..3000 {
        if !is_mended {
            items.reserve_exact(1);
        }
        items.push(i);
    }
    emit(black_box(items)[2999]);
}

extern "C" fn buffered_reads(is_mended: bool) {
    let file = File::open("data").unwrap();
    let input: Box<dyn Read> = if is_mended {
        Box::new(BufReader::new(file))
    } else {
        Box::new(file)
    };
    for byte in input.bytes().take(500) {
        emit(byte.unwrap() as usize);
    }
}

extern "C" fn large_buffer(is_mended: bool) {
    let file = File::open("data").unwrap();
    let mut input = BufReader::with_capacity(if is_mended { 64 << 10 } else { 2 << 10 }, file);
    let mut piece = [0; 1000];
    while input.read_exact(&mut piece).is_ok() {
        emit(piece[0] as usize);
    }
}

extern "C" fn buffered_lines(is_mended: bool) {
    unsafe { dup2(File::create("output").unwrap().into_raw_fd(), 1) };
    if is_mended {
        let mut out = BufWriter::new(stdout().lock());
        (0..300).for_each(|i| writeln!(out, "{i}").unwrap());
        out.flush().unwrap();
    } else {
        (0..300).for_each(|i| println!("{i}"));
    }
}

extern "C" fn rare_clock(is_mended: bool) {
    for i in 0..500 {
        if (!is_mended || i % 100 == 0) && unsafe { clock() } > 1_000_000_000 {
            break;
        }
        emit(i);
    }
}

extern "C" fn whole_runs(is_mended: bool) {
    let bytes = [b'x'; 20000];
    unsafe {
        let file = fopen(b"output\0".as_ptr(), b"w\0".as_ptr());
        for run in bytes.chunks(if is_mended { bytes.len() } else { 1 }) {
            fwrite(run.as_ptr(), 1, run.len(), file);
        }
        fclose(file);
    }
}

extern "C" fn values_in_vec(is_mended: bool) {
    if is_mended {
        let values: Vec<usize> = (0..7000).collect();
        emit(black_box(&values)[77]);
    } else {
        let values: Vec<Box<usize>> = (0..7000).map(Box::new).collect();
        emit(*black_box(&values)[77]);
    }
    emit(black_box(Vec::<u8>::with_capacity(4000)).len());
}

fn main() {
    File::create("data").unwrap().set_len(1 << 20).unwrap();
    try_remedy(
        kept_buffers,
        "Keep the buffers outside the loop, and use them again.",
    );
    try_remedy(
        reserved_room,
        "Use Vec::with_capacity, or clear only the part that was used.",
    );
    try_remedy(
        set_for_list,
        "Use a HashMap or a HashSet, or sort once and use binary_search.",
    );
    try_remedy(
        deque_for_vec,
        "Use a VecDeque, or remove many elements at once with drain or retain.",
    );
    try_remedy(
        kept_value,
        "Borrow instead of cloning, or keep one value outside the loop and clear() it.",
    );
    try_remedy(
        pushed,
        "Append in place with push or push_str, and do not call reserve_exact for each item.",
    );
    try_remedy(
        buffered_reads,
        "Unless the rest must stay for another reader, read through a BufReader.",
    );
    try_remedy(
        large_buffer,
        "Use a BufReader or BufWriter that is made by with_capacity, with 64 KiB.",
    );
    try_remedy(
        buffered_lines,
        "Unless a reader waits for each piece, write through a BufWriter, and flush it at the end \
         and before starting a child.",
    );
    try_remedy(rare_clock, "Call it less often.");
    try_remedy(whole_runs, "Handle a whole run of bytes in one call.");
    try_remedy(
        values_in_vec,
        "Keep the many small values in one Vec, and not each in a Box. \
         `libprof paths free` shows where they are dropped.",
    );
}
