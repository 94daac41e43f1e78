//! Rolls that can be solved as they are written, but have a second reading.

use prd_tables::{Catalog, Dice};
use prd_tables_build::__macros::solve_roll;
use prd_tables_build::__tool::{Levels, read_config};
use prd_tables_tests::reference;

use crate::advice::offers;
use crate::{as_written, assert_close, config, refusal, table};

fn doubts() -> Vec<Vec<&'static str>> {
    reference::rows(include_str!("../../data/doubts.tsv"))
}

/// The digest of a config that is refused, once the line that the message ends with is pasted in.
#[track_caller]
fn migrated(text: &str) -> u64 {
    let message = read_config(text, "tables.toml").map(drop).unwrap_err().to_string();
    let line = message.lines().last().unwrap().trim();
    assert!(line.starts_with("as_written = ["), "{message}");
    config(&format!("{line}\n{text}")).digest()
}

#[test]
fn a_doubt_is_refused_with_a_spelling_of_each_reading() {
    for row in doubts() {
        let (roll, message) = (row[0], refusal(row[0]));
        assert_eq!(offers(&message), row[2..], "{message}");
        let written = as_written(roll).digest();
        let same = row[2..].iter().filter(|offer| table(offer).digest() == written);
        assert_eq!(same.count(), 1, "{message}");
        assert_eq!(solve_roll(roll).unwrap_err().to_string(), message);
        assert!(roll.parse::<Dice>().is_err(), "{roll}");
    }
}

#[test]
fn the_readings_have_their_own_odds() {
    assert_close(table("d20[a]=20 or d20[b]=1").mean(), 1.0 - 0.95 * 0.95, 1e-15);
    assert_close(table("let @roll=d20; @roll=20 or @roll=1").mean(), 0.1, 1e-15);
    assert_close(table("8#2d6").mean(), 56.0, 1e-12);
    assert_close(table("5d10!cs>=8").mean(), 5.0 / 3.0, 1e-12);
}

#[test]
fn a_config_with_a_doubt_opens_with_its_released_digest_once_it_is_as_written() {
    for row in doubts() {
        assert_eq!(migrated(&format!("dice.a = '{}'", row[0])).to_string(), row[1], "{}", row[0]);
    }
    assert_eq!(migrated("dice.a = { roll = '@n/100*10d6', n = [100, 150] }"), 0xe1a2e30ed1a77e6c);
    // The roll is solved once, but each list has to be named.
    let counts =
        "[drops.g]\na = [{ item = 'X', count = 'd66' }]\nb = [{ item = 'X', count = 'd66' }]";
    assert_eq!(migrated(counts), 0xaf2b1b0a44ee06cf);
    assert!(Catalog::load(&format!("as_written = ['a']\n{counts}")).is_err());
}

#[test]
fn a_roll_with_one_reading_is_taken() {
    let in_code = include_str!("../../../docs/recipes.md").split("dice!(\"").skip(1);
    let mut recipes: Vec<&str> = in_code.filter_map(|rest| rest.split('"').next()).collect();
    recipes.extend(prd_tables_tests::recipes().map(|recipe| recipe.roll));
    assert!(recipes.len() > 30);
    recipes.into_iter().for_each(|roll| drop(table(roll)));
    for (roll, same) in [
        ("d20+5>=30", "0"),
        ("1<2", "1"),
        ("2-2", "0"),
        ("15/2", "7"),
        ("floor(1/128)", "0"),
        ("floor(7/2)*d6", "3*d6"),
        ("d6+4/2", "d6+2"),
        ("[d6,d8]kh2", "d6+d8"),
        ("[2d6,d8]kh3", "2d6+d8"),
        ("let @p=3#d6; @p kh3", "3d6"),
        ("d6+d10k2", "d6+d10"),
        ("2#d20kh2", "2d20"),
        ("1d20kh1", "d20"),
        ("max(d20+5)", "d20+5"),
        ("max((3d6))", "3d6"),
        ("max(sum(3#d6))", "3d6"),
        ("[d20+5]>=15", "d20>=10"),
        ("orderstat([d6],2,2)", "2d6kh1"),
        ("4x6d1", "4x6k3"),
        ("d660", "d[1..660]"),
        ("5+d20cs>=19", "5+(d10=1)"),
        ("[3#(d6!)]kh2", "3x6kh2"),
        ("max(2#d6!)", "2x6kh1"),
        ("max(1,100)", "100"),
        ("if(d2=1,1,500)", "d[1,500]"),
        ("if(0, d6, d8)", "d8"),
        ("binom(5, d6>6)", "0"),
        ("let @n=d20; if(@n=20, 2, @n+5>=25, 1, 0)", "2*(d20=1)"),
        ("let @n=d20; if(@n=1, 0, @n=20, 2, @n+5>=25, 1, 0)", "2*(d20=1)"),
        ("let @n=d6+10; if(@n>=10, 2, @n>=5, 1, 0)", "2"),
        ("let @n=d4; if(@n>=3, 1, @n=5, 2, 0)", "d2-1"),
        ("let @n=d3; if(@n=1, 5, @n=2, 7, @n=3, 9, 0)", "d[5,7,9]"),
        ("d2>d2", "d4=1"),
        ("2d2cs=1>2d2cs=2", "d16<=5"),
        ("(d6>=4)+(d6>=4)", "2d6cs>=4"),
        ("d6>=3 and d6>=4", "d3=1"),
        ("if(d2=1, d4>=2, d4>=4)", "d2=1"),
        ("binom(binom(2, d6>=3), d6>=4)", "binom(2, 1 in 3)"),
        ("d4[attack]>=3 and d4 [save]<3", "d4=1"),
        ("let @a=d4; @a=4 or d4=1", "d16<=7"),
    ] {
        assert_eq!(table(roll).digest(), table(same).digest(), "{roll}");
    }
}

#[test]
fn a_roll_by_level_is_checked_at_every_level() {
    for (roll, values, expected) in [
        ("d66+@n", "1..3", &["d[1..66]+@n", "(d6*10+d6)+@n"][..]),
        ("@n#d10>=8", "1..6", &["(@n#d10)>=8", "[@n#d10]cs>=8"]),
        ("@n#d20kh1", "1..3", &["@n#d20", "@n d20kh1"]),
        ("[@n d6,d8]kh2", "1..3", &["sum[@n d6,d8]", "[@n#d6,d8]kh2"]),
        ("@n/100*10d6", "100,150", &["floor(@n/100)*10d6", "@n*10d6/100"]),
        ("10d6*(1+@n/100)", "0,25", &["10d6*(1+floor(@n/100))", "10d6*(100+@n)/100"]),
        ("min(@n,9)/2*d6", "2..3", &["floor(min(@n,9)/2)*d6", "min(@n,9)*d6/2"]),
        ("binom(7,1/@n)", "1..2", &["binom(7,floor(1/@n))", "binom(7,1 in @n)"]),
        ("@n=19-20", "1..20", &["@n=-1", "@n>=19 and @n<=20"]),
        ("@n=20 or 1", "1..20", &["1", "@n=20 or @n=1"]),
        ("if(@n>=5,8,@n>=10,9,6)", "1..20", &["if(@n>=5,8,6)", "if(@n>=10,9,@n>=5,8,6)"]),
    ] {
        let message = Levels::solve_all(roll, &format!("n={values}")).unwrap_err().to_string();
        let quoted = message.lines().last().unwrap().split('`').skip(1).step_by(2);
        assert!(quoted.eq(expected.iter().copied()), "{message}");
        assert!(message.starts_with("at n ") && message.is_ascii(), "{message}");
        for offer in expected.iter().filter(|offer| offer.contains('@')) {
            Levels::solve_all(offer, &format!("n={values}")).unwrap();
        }
    }
}

#[test]
fn what_comes_only_of_a_parameters_value_is_no_doubt() {
    for (roll, values) in [
        ("d@n", "66"),
        ("@n-20", "10"),
        ("@n/2", "1..5"),
        ("(@n/2)d6", "1..5"),
        ("(@n/2+1)d6*2", "1..5"),
        ("d20+@n/2>=15", "1..5"),
        ("@n/100*10d6", "100,200"),
        ("@n d20kh1", "1..3"),
        ("@n d20cs>=19+5", "1..3"),
        ("[2d6,d8]kh@n", "1..2"),
        ("max(@n#(d6+d8))", "1..3"),
        ("min(d100*5,@n,400)", "1..3"),
        ("d20=@n-20", "19..25"),
        ("d20=20 or @n", "0..1"),
        ("d@n=1 or d6=6", "4..8"),
        ("if(@n%, 2d6, d6)", "0,50,100"),
        ("if(@n>=5, d8, @n>=3, d6, d4)", "5..9"),
        ("let @r=d20; if(@r>=@n, 1, @r>=15, 2, 0)", "10..20"),
    ] {
        if let Err(fault) = Levels::solve_all(roll, &format!("n={values}")) {
            panic!("{fault}");
        }
    }
}
