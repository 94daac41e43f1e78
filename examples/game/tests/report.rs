//! A change to the odds fails here until someone accepts it with `cargo insta review`.

#[test]
fn odds() {
    insta::assert_snapshot!(include_str!("../tables.md"));
}
