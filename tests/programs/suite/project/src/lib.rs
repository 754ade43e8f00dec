#[inline(never)]
pub fn count_digits(limit: u32) -> usize {
    let mut digits = 0;
    for i in 0..limit {
        // slower: assert!(!format!("{:x}", i).is_empty());
        digits += format!("{}", i).len();
    }
    digits
}
