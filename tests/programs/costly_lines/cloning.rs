#[derive(Clone)]
struct Config {
    tags: Vec<String>,
}

#[inline(never)]
fn count(config: Config) -> usize {
    std::hint::black_box(&config).tags.len()
}

fn main() {
    let config = Config { tags: vec!["a tag".to_string(); 10] };
    let mut total = 0;
    for _ in 0..3000 {
        total += count(config.clone()); // LINE(clones)
    }
    println!("{total}");
}
