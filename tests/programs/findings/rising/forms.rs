// As forms.c, with Rust's library.

fn containing() -> usize {
    let mut seen: Vec<u64> = Vec::new();
    for i in 0..4000u64 {
        let value = i.wrapping_mul(0x9e3779b97f4a7c15);
        if !seen.contains(&value) { // containing
            seen.push(value);
        }
    }
    seen.len()
}

fn indexing() -> usize {
    let text = "größer ".repeat(1500);
    let mut spaces = 0;
    for i in 0..text.chars().count() {
        spaces += (text.chars().nth(i) == Some(' ')) as usize; // indexing
    }
    spaces
}

fn containing_mended() -> usize {
    let mut seen = std::collections::HashSet::new();
    for i in 0..4000u64 {
        seen.insert(i.wrapping_mul(0x9e3779b97f4a7c15));
    }
    seen.len()
}

fn main() {
    let result = match std::env::args().nth(1).unwrap().as_str() {
        "containing" => containing(),
        "containing_mended" => containing_mended(),
        _ => indexing(),
    };
    println!("{result}");
}
