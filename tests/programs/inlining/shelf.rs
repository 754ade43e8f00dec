#[inline(always)]
fn label(number: usize) -> String {
    format!("item number {}", number)
}

#[inline(never)]
fn stock(count: usize) -> Vec<String> {
    let mut shelf = Vec::with_capacity(count);
    for number in 0..count {
        shelf.push(label(number));
    }
    shelf
}

fn main() {
    let shelf = stock(499 + std::env::args().count());
    println!("{}", shelf.concat().len());
}
