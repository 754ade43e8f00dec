// Its functions are instances of generics, and closures deep inside iterators.
use std::collections::{BTreeMap, HashMap};

#[inline(never)]
fn post<T: Extend<(String, Vec<String>)>>(table: &mut T, count: usize) {
    table.extend((0..count).filter(|i| i % 3 > 0).map(|i| {
        let entries = (0..i).flat_map(|j| [j, i]).map(|j| j.to_string());
        (format!("account {i}"), entries.collect())
    }));
    std::thread::sleep(std::time::Duration::from_millis(60));
}

fn main() {
    let (mut book, mut index) = (BTreeMap::new(), HashMap::new());
    post(&mut book, 20);
    post(&mut index, 10);
    println!("{}", book.len() + index.len());
}
