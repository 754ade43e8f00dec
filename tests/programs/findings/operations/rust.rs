// Uses of the operations of Rust's library. `run_case` does what that of cases.h does.
use std::collections::hash_map::RandomState;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, BuildHasherDefault, Hasher};
use std::panic;

extern "C" {
    fn zero_profile();
    fn dump_profile();
}

#[inline(never)]
fn run_case(name: &str, function: fn() -> usize) {
    let not_inlined = unsafe { std::ptr::read_volatile(&function) };
    unsafe { zero_profile() };
    let result = not_inlined();
    unsafe { dump_profile() };
    println!("{} {}", name, result);
}

#[derive(Default)]
struct Fnv(u64);

impl Hasher for Fnv {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        for byte in bytes {
            self.0 = (self.0 ^ *byte as u64).wrapping_mul(0x100_0000_01b3);
        }
    }
}

fn count_keys<S: BuildHasher + Default>() -> usize {
    let mut counts = HashMap::<u32, usize, S>::default();
    for i in 0..5000 {
        *counts.entry(i * 7 % 101).or_insert(0) += 1; // WASTE: hasher
    }
    counts[&3]
}

fn halve_or_panic(number: usize) -> usize {
    if number % 2 == 1 {
        panic!("{} is odd", number); // WASTE: panic
    }
    number / 2
}

fn slow_panic() -> usize {
    panic::set_hook(Box::new(|_| {}));
    (0..300).map(|i| panic::catch_unwind(|| halve_or_panic(i)).unwrap_or(0)).sum()
}

fn mended_panic() -> usize {
    let halve = |number: usize| if number % 2 == 1 { None } else { Some(number / 2) };
    (0..300).map(|i| halve(i).unwrap_or(0)).sum()
}

#[derive(Clone)]
struct Settings {
    tags: Vec<String>,
}

#[inline(never)]
fn length_of_tag(settings: &Settings, index: usize) -> usize {
    settings.tags[index % 4].len()
}

fn settings() -> Settings {
    Settings { tags: (8..12).map(|i| format!("tag-{}", i)).collect() }
}

fn slow_clone() -> usize {
    let settings = settings();
    (0..3000).map(|i| length_of_tag(&settings.clone(), i)).sum() // WASTE: clone
}

fn mended_clone() -> usize {
    let settings = settings();
    (0..3000).map(|i| length_of_tag(&settings, i)).sum()
}

#[inline(never)]
fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

fn slow_text() -> usize {
    (0..20000).map(|i| count_digits(&"a1b2c3"[i % 4..].to_string())).sum() // WASTE: text
}

fn mended_text() -> usize {
    (0..20000).map(|i| count_digits(&"a1b2c3"[i % 4..])).sum()
}

fn slow_undo() -> usize {
    let mut chosen = BTreeMap::new();
    for i in 0..700 {
        let saved = chosen.clone(); // WASTE: undo
        chosen.insert(i, i.to_string());
        if i % 3 == 0 {
            chosen = saved;
        }
    }
    chosen.len()
}

fn mended_undo() -> usize {
    let mut chosen = BTreeMap::new();
    for i in 0..700 {
        chosen.insert(i, i.to_string());
        if i % 3 == 0 {
            chosen.remove(&i);
        }
    }
    chosen.len()
}

fn slow_growth() -> usize {
    let mut sum = 0;
    for i in 0..300 {
        let mut numbers = Vec::new();
        for number in 0..40 {
            numbers.push(number); // WASTE: growth
        }
        sum += numbers[i % 40];
    }
    sum
}

fn mended_growth() -> usize {
    let mut sum = 0;
    for i in 0..300 {
        let mut numbers = Vec::with_capacity(40);
        for number in 0..40 {
            numbers.push(number);
        }
        sum += numbers[i % 40];
    }
    sum
}

fn innocent_clones_that_are_kept() -> usize {
    let settings = settings();
    let mut all = Vec::with_capacity(3000);
    for _ in 0..3000 {
        all.push(settings.clone());
    }
    length_of_tag(&all[7], 1)
}

fn slow_thread() -> usize {
    (0..110).map(|i| std::thread::spawn(move || i * i).join().unwrap()).sum() // WASTE: thread
}

fn mended_thread() -> usize {
    (0..110).map(|i| i * i).sum()
}

fn main() {
    run_case("slow_hasher", count_keys::<RandomState>);
    run_case("mended_hasher", count_keys::<BuildHasherDefault<Fnv>>);
    run_case("slow_panic", slow_panic);
    run_case("mended_panic", mended_panic);
    run_case("slow_clone", slow_clone);
    run_case("mended_clone", mended_clone);
    run_case("slow_text", slow_text);
    run_case("mended_text", mended_text);
    run_case("slow_undo", slow_undo);
    run_case("mended_undo", mended_undo);
    run_case("slow_growth", slow_growth);
    run_case("mended_growth", mended_growth);
    run_case("innocent_clones_that_are_kept", innocent_clones_that_are_kept);
    run_case("slow_thread", slow_thread);
    run_case("mended_thread", mended_thread);
}
