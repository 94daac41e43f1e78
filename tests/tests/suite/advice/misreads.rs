//! Rolls that are accepted, but are read otherwise than they were meant.

use prd_tables_tests::reference;

use super::{offers, warnings};
use crate::{assert_close, table};

/// Each roll has one warning, whose first offer is the same roll, and whose others are `meant`.
#[track_caller]
fn assert_offers(rows: &[(&str, &[&str])]) {
    for &(roll, meant) in rows {
        let found = warnings(roll);
        let [warning] = &found[..] else { panic!("{roll} has the warnings {found:#?}") };
        let offers = offers(warning);
        assert!(warning.contains("help: write `"), "{warning}");
        assert_eq!(table(offers[0]).digest(), table(roll).digest(), "{warning}");
        assert_eq!(offers[1..], *meant, "{warning}");
    }
}

#[test]
fn a_division_of_constants_that_drops_a_remainder() {
    assert_offers(&[
        ("binom(700,1/512)>=1", &["binom(700,1 in 512)>=1"]),
        ("binom(d4, p(1/3))", &["binom(d4, 1 in 3)"]),
        ("if(1/4,6,0)", &["if(1 in 4,6,0)"]),
        ("1/2*8d6", &["8d6/2"]),
        ("2*3/4*d6", &["6*d6/4"]),
        ("2d6*(3/2)", &["2d6*3/2"]),
        ("(1+2)/2*d6", &["3*d6/2"]),
        ("d6/(3/2)", &["d6*2/3"]),
        ("(d6-3)*(3/2)", &["div_floor((d6-3)*3, 2)"]),
        ("d6+1/2", &["(d6+1)/2"]),
        ("(7/2)d6", &[]),
        ("3/2>=d2", &[]),
    ]);
}

#[test]
fn a_condition_that_never_varies() {
    assert_offers(&[
        ("let @n=d20; if(@n=19-20,2d6,d6)", &["let @n=d20; if(@n>=19 and @n<=20,2d6,d6)"]),
        ("let @n=d20; d6+(@n=1-3)", &["let @n=d20; d6+(@n>=1 and @n<=3)"]),
        ("d20=19-20", &["let @roll=d20; @roll>=19 and @roll<=20"]),
        ("let @n=d20; @n=20 or 1", &["let @n=d20; @n=20 or @n=1"]),
        ("2*(d20=20 or 1)", &["2*(let @roll=d20; @roll=20 or @roll=1)"]),
        ("let @n=d20; if(@n>=10,1,@n=20,2,0)", &["let @n=d20; if(@n=20,2,@n>=10,1,0)"]),
        ("let @n=x6; if(@n>=3, d4, @n>=9, d8, 0)", &["let @n=x6; if(@n>=9, d8, @n>=3, d4, 0)"]),
        ("let @n=d20; if(@n>=10, 1, @n<=12, 2, 3)", &[]),
        ("let @n=d20; if(@n>=10, 1, @n=21, 2, 3)", &[]),
        ("1+if(d6<7, d4+1, 0)", &[]),
        ("binom(5, d6>6)", &[]),
    ]);
}

#[test]
fn extra_dice_that_join_their_own() {
    assert_offers(&[
        ("let @p=5#d10!; @p cs>=8", &["5d10!cs>=8"]),
        ("let @p=5#d10!; 1+@p cs>=8", &["1+(5d10!cs>=8)"]),
        ("let @p=3#d6!; @p cs>=5 - @p cs=1", &[]),
        ("[(d4)#d6!p]cs>=5f=1", &["(d4)d6!pcs>=5f=1"]),
        ("[3#d6!o,2#d8x=1]cs>=5", &["sum(3d6!ocs>=5, 2d8x=1cs>=5)"]),
        ("[3#d6!]kh2", &[]),
    ]);
    assert_close(table("5d10!cs>=8").mean(), 5.0 / 3.0, 1e-12);
}

#[test]
fn nothing_to_choose_from() {
    assert_offers(&[
        ("[2d6,d8]kh2", &["[2#d6,d8]kh2"]),
        ("{3d6,d8} kl3cs>=4", &["{3#d6,d8} kl3cs>=4"]),
        ("[2d6,d8]kh3", &[]),
        ("let @p=3#d6; @p kh3", &[]),
        ("let @p=3#d6; max(@p+1)", &["let @p=3#d6; max(@p)+1"]),
        ("min(2*3d6)", &["2*min(3#d6)"]),
        ("max(d6+d8)", &["max(d6,d8)"]),
        ("2*max(d6-1)", &[]),
    ]);
}

#[test]
fn commas_that_mark_thousands() {
    assert_offers(&[
        ("min(d100*1,000,50,000)", &["min(d100*1000,50000)"]),
        ("min(d100*10,000,500,000)", &["min(d100*10000,500000)"]),
        ("min(d100*100,2,500)", &["min(d100*100,2500)"]),
        ("if(d2=1, 1,000)+d[1,000,000]*0", &["if(d2=1, 1000, 0)+d[1000000]*0"]),
    ]);
}

#[test]
fn correct_rolls_are_quiet() {
    let in_code = include_str!("../../../../docs/recipes.md").split("dice!(\"").skip(1);
    let mut recipes: Vec<&str> = in_code.filter_map(|rest| rest.split('"').next()).collect();
    recipes.extend(prd_tables_tests::recipes().map(|recipe| recipe.roll));
    assert!(recipes.len() > 30);
    let quiet = [
        "d6*3/2",
        "d6+4/2",
        "floor(7/2)*d6",
        "[d8!,d6!]kh1",
        "max(2#d6!)",
        "[3#d6!!]kh2",
        "[3#(d6!)]kh2",
        "5d10!!k5",
        "max((3d6))",
        "max(1,100)",
        "d[50,100,200]",
        "if(d2=1,1,500)",
        "max(d6*10,100)",
        "if(0, d6, d8)",
        "if(100%, d6, d8)",
        "let @n=x20; @n>=900",
        "let @n=d3; if(@n=1, 5, @n=2, 7, @n=3, 9, 0)",
        "let @r=2d6; if(@r<=6, 0, @r>=7 and @r<=9, 1, 2)",
    ];
    for roll in recipes.into_iter().chain(quiet) {
        table(roll);
        assert_eq!(warnings(roll), [""; 0], "{roll}");
    }
}

#[test]
fn the_first_offer_is_the_same_roll_in_a_broad_set() {
    let rows = reference::rows(include_str!("../../../data/spending.tsv"));
    let light = rows[1..].iter().filter(|row| row[1].parse::<u64>().unwrap() < 10_000_000);
    let mut checked = 0;
    for roll in light.map(|row| row[0]) {
        for warning in warnings(roll) {
            let help = warning.lines().last().unwrap();
            assert!(help.starts_with("help: write `"), "{warning}");
            let same = help.split('`').nth(1).unwrap();
            assert_eq!(table(same).digest(), table(roll).digest(), "{warning}");
            checked += 1;
        }
    }
    assert!(checked > 30);
}
