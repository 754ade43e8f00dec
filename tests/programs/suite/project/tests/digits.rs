#[test]
fn digits() {
    assert_eq!(count::count_digits(10000), 38890);
}
