use prd_tables_build::__macros::solve_roll;

use prd_tables_build::__tool::{Analysis, read_config};

use crate::{assert_close, refusal, table};

#[test]
fn the_macros_budget_admits_what_it_promises() {
    for roll in [
        "1200d10cs>=8",
        "1200d10cs>=7f=1",
        "1200d10!cs>=8f=1",
        "1200d6!!cs>=8",
        "binom(1200,x6>=5)",
        "50x6",
        "50d6!",
        "50#x6",
        "50d6!p",
        "5x20",
        "x20-x20+x20-(x20+x20)",
        "[x20,x20,x20]-2#x20",
        "1000d6",
    ] {
        assert_eq!(solve_roll(roll).map(|_| ()), Ok(()), "{roll}");
    }
}

#[test]
fn the_macros_budget_admits_every_roll_of_legend_of_the_five_rings() {
    for (rolled, kept) in (1..=10).flat_map(|rolled| (1..=rolled).map(move |kept| (rolled, kept))) {
        let roll = format!("{rolled}d10!!k{kept}");
        assert_eq!(solve_roll(&roll).map(|roll| roll.table.min()), Ok(kept), "{roll}");
    }
}

#[test]
fn the_full_budget_admits_what_it_promises() {
    assert_eq!(table("1000d6+1000d6").pmf(), table("2000d6").pmf());
    assert_close(table("1000d6+1000d8").variance(), 1000.0 * (35.0 + 63.0) / 12.0, 1e-9);
    let lowest: f64 = (1..=100).map(|faces| (f64::from(faces) / 100.0).powi(100)).sum();
    assert_close(table("100d100dl1").mean(), 5050.0 - lowest, 1e-9);
    assert_eq!(table("(d1000)d20").mean(), 500.5 * 10.5);
    assert_eq!(table("(d400)d100").mean(), 200.5 * 50.5);
    assert_eq!(table("5000d6").mean(), 17_500.0);
    assert_eq!(table("10000x6").mean(), 42_000.0);
    assert!((105.0..210.0).contains(&table("50x6k25").mean()));
}

#[test]
fn the_full_budget_refuses_what_the_docs_say() {
    for roll in ["100d10!!k50", "(d1000)d1000", "let @n=d400; (@n)d100"] {
        assert!(refusal(roll).contains("limit"), "{roll}");
    }
}

#[test]
fn the_macros_budget_points_to_gen() {
    let message = solve_roll("20x10k10").unwrap_err().to_string();
    assert!(message.contains("limit") && message.contains("gen"), "{message}");
    // Twenty ones, at 10^-20, are too rare for 64 bits to roll.
    assert_eq!(table("20x10k10").min(), 11);
}

#[test]
fn each_limit_admits_its_edge_and_names_itself_past_it() {
    let nested = |open: &str, close: &str, depth: usize| {
        format!("{}d6{}", open.repeat(depth), close.repeat(depth))
    };
    for (edge, past, limit) in [
        (format!("1{} ", "×1".repeat(511)), format!("1{}", "×1".repeat(512)), "1,024 characters"),
        (nested("(", ")", 64), nested("(", ")", 65), "64 levels"),
        (nested("max(1,1+1*", ")", 64), nested("abs(", ")", 65), "64 levels"),
        (nested("-", "", 64), nested("-", "", 1000), "64 levels"),
        (nested("1#", "", 64), nested("1#", "", 65), "64 levels"),
        ("d65536".into(), "d65537".into(), "65,536"),
        ("d2*65535+d2*0".into(), "d2*65535+d2".into(), "65,536"),
        ("x10000".into(), "x20000".into(), "65,536"),
        ("2147483646+d1".into(), "2147483646+d2".into(), "i32"),
        ("x6*14000000".into(), "x6*15000000".into(), "i32"),
        ("2147483647d1".into(), "999999999999999999*999999999999999999".into(), "i32"),
        ("4294967295d1-4294967295".into(), "4294967296d1".into(), "4,294,967,295"),
        (format!("{0}-{0}", 10_u64.pow(18)), format!("0*{}", 10_u64.pow(18) + 1), "10^18"),
        ("d[2147483647]".into(), "d[2147483648]-1".into(), "i32"),
        ("3000d6".into(), "13000d6".into(), "memory limit"),
        ("d600/d600".into(), "d60000/d60000".into(), "work limit"),
    ] {
        assert!(!table(&edge).pmf().is_empty());
        assert!(refusal(&past).contains(limit), "{}", refusal(&past));
    }
}

/// A `[dice]` section with `count` entries, whose values are written by `value`.
fn dice_section(count: usize, value: impl Fn(usize) -> String) -> String {
    (0..count).fold("[dice]\n".to_owned(), |text, n| text + &format!("r{n} = {}\n", value(n)))
}

#[test]
fn a_doubt_is_found_however_many_come_before_it() {
    // Trying out the rewrites of these uses up the config's allowance for that.
    let text = dice_section(300, |n| format!("'d20kh1+{}{n}'", "1+".repeat(400)));
    let names: Vec<String> = (0..299).map(|n| format!("r{n}")).collect();
    let text = format!("as_written = {names:?}\n{text}");
    let message = read_config(&text, "tables.toml").unwrap_err().to_string();
    assert!(message.contains("in `r299`") && message.contains("`2d20kh1+1+"), "{message}");
}

#[test]
fn too_many_levels_are_refused_before_all_are_listed() {
    let text = dice_section(25_000, |_| "{roll='@l',l='1..10000'}".to_owned());
    let message = read_config(&text, "tables.toml").unwrap_err().to_string();
    assert!(message.contains("10,000 tables"), "{message}");
}

#[test]
fn after_much_wasted_work_rolls_are_only_parsed() {
    let slow = dice_section(50, |n| format!("'let @n=d400; (@n)d100+{n}'"));
    let message = read_config(&(slow + "last = 'd6r1'"), "tables.toml").unwrap_err().to_string();
    assert_eq!(message.matches("is past").count(), 1, "{message}");
    assert!(message.contains("tables.toml:52:"), "{message}");

    // These are refused before any work is done, so each is named.
    let hopeless = dice_section(3, |n| format!("'13000d6+{n}'"));
    let message = read_config(&hopeless, "tables.toml").unwrap_err().to_string();
    assert_eq!(message.matches("memory limit").count(), 3, "{message}");
}

#[test]
fn comparing_a_count_of_successes_pays_for_one_tail() {
    let work = |roll| Analysis::spending(roll, false).unwrap().0.work;
    assert!(10 * work("binom(3000, 1 in 500)>=2") < work("binom(3000, 1 in 500)+0>=2"));
}

#[test]
fn a_pool_with_too_many_rankings_says_so() {
    let dice: Vec<String> = (2..=26).map(|sides| format!("d{sides}")).collect();
    let message = refusal(&format!("let @p=[{}]; @p kh12", dice.join(",")));
    assert!(message.contains("can rank"), "{message}");
}
