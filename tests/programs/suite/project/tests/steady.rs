#[test]
fn steady() {
    for _ in 0..2000 {
        println!("{}", file!());
    }
}
