// Quadratic work in the standard library. The marks are those of steep.c.
use std::collections::BTreeMap;
use std::hint::black_box;

fn keep_distinct(size: usize) -> usize {
    let mut seen: Vec<String> = Vec::new();
    for number in 0..size {
        let name = format!("{number:08}");
        if !seen.contains(&name) { // inner contains
            seen.push(name);
        }
    }
    seen.len()
}

fn save_each_state(size: usize) {
    let mut chosen = BTreeMap::new();
    for number in 0..size / 4 {
        let saved = chosen.clone(); // outer, inner clone
        chosen.insert(number.to_string(), number);
        black_box(&saved);
    }
}

// At the sizes of the test, the allocations cost more than the copying, and memcpy changes its method.
fn join_by_copying(size: usize) -> String {
    let mut text = String::new();
    for number in 0..size {
        text = format!("{text}{number} is a number that joins the text. "); // inner format
    }
    text
}

fn main() {
    let size = std::env::args().nth(1).unwrap().parse().unwrap();
    black_box(keep_distinct(size));
    save_each_state(size);
    black_box(join_by_copying(size));
}
