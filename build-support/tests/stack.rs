//! `.ci/release` also runs this unoptimised, as a game's debug build would, where frames are largest.

use prd_tables_build::DiceTable;

/// As `docs/engine.md` states. A main thread on Windows has 1 MiB.
const STACK: usize = 640 << 10;

fn within_the_stack<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(STACK).spawn(work).unwrap().join().unwrap()
}

#[test]
fn the_deepest_rolls_fit() {
    // Each level passes through every precedence.
    for (open, close, depth) in
        [("sum(", ")", 60), ("max(", ")", 60), ("[", "]", 64), ("(", ")d", 63)]
    {
        let level = format!("{open}1||1&&1=1+1*");
        let roll = format!("{}1{}", level.repeat(depth), close.repeat(depth));
        assert_eq!(within_the_stack(move || roll.parse::<DiceTable>()).unwrap().min(), 1);
    }
}

#[test]
fn the_deepest_names_and_branches_fit() {
    let tight = "1||1&&1=1+1*";
    // Each `N` is a new name.
    for (open, close, depth) in [
        ("let @aN=1;", "", 63),
        ("let @aN=[1];", "", 62),
        (&*format!("(let @aN=1;{tight}"), ")", 32),
        (&*format!("(let @aN=[1];{tight}"), ")", 30),
        (&*format!("(let @a={tight}"), ";1)", 32),
        (&*format!("if(1,{tight}"), ",0)", 50),
        (&*format!("[0,{tight}"), "]k1", 54),
        (&*format!("[0,{tight}"), "]cs=1", 49),
        (&*format!("({tight}"), ")d1k1", 54),
        ("[0,let @aN=[1];", "]k1", 30),
        (&*format!("({tight}"), ")d1", 62),
        (&*format!("sum({tight}"), ")", 59),
    ] {
        let opens: String = (0..depth).map(|level| open.replace('N', &level.to_string())).collect();
        // Within a `let`, each node takes one more call.
        let outer = if depth > 40 && !open.starts_with("let") { "let @z=1;" } else { "" };
        let roll = format!("{outer}{opens}d1{}", close.repeat(depth));
        assert_eq!(within_the_stack(move || roll.parse::<DiceTable>()).unwrap().min(), 1);
    }
}

#[test]
fn the_deepest_doubts_fit() {
    let roll = format!("{}1/2{}", "(1+1*".repeat(63), ")".repeat(63));
    let refusal = within_the_stack(move || roll.parse::<DiceTable>()).unwrap_err();
    assert!(refusal.to_string().contains("for that number"));
}

#[test]
#[cfg(feature = "__config")]
fn the_deepest_fractions_fit() {
    use prd_tables_build::__tool::Analysis;

    let roll = format!("{}x2>1{}", "sum(1&&1=0+1*".repeat(63) + "(", ")".repeat(64));
    let (_, fractions) = within_the_stack(move || Analysis::with_fractions(&roll)).unwrap();
    assert_eq!(fractions, ["1/2", "1/2"]);
}
