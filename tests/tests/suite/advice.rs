//! What refusals offer.

use prd_tables_tests::reference;

use crate::{refusal, table};

/// The rolls in a message's help, each of which must be accepted.
#[track_caller]
pub fn offers(message: &str) -> Vec<&str> {
    let quoted = message.lines().last().unwrap().split('`').skip(1).step_by(2);
    let offers: Vec<&str> = quoted.filter(|offer| offer.contains(char::is_numeric)).collect();
    offers.iter().for_each(|offer| drop(table(offer)));
    offers
}

#[track_caller]
fn assert_says(message: &str, pieces: &[&str]) {
    // The message echoes the roll, which must not be what supplies a piece.
    let lines: Vec<&str> = message.lines().collect();
    for piece in pieces {
        assert!(lines[0].contains(piece) || lines[3].contains(piece), "no `{piece}` in: {message}");
    }
    offers(message);
}

#[test]
fn every_reference_hint_has_its_pieces() {
    let hints = reference::rows(include_str!("../../data/hints.tsv"));
    assert_eq!(hints.len(), 19);
    for row in hints.into_iter().chain(reference::rows(reference::REFUSALS)) {
        assert_says(&refusal(row[0]), &row[1..]);
    }
}

#[test]
fn a_refusal_offers_each_reading_of_the_whole_roll() {
    for (roll, expected) in [
        ("1+6d10>=8", &["1+6d10cs>=8", "1+(6d10)>=8"][..]),
        ("6d10 [fire] >= 8", &["6d10cs>=8", "(6d10)>=8"]),
        ("(2d6<4)+d8r1", &["(2d6cs<=3)+d8ro1", "((2d6)<4)+d8ro1"]),
        ("d20 != 1", &["(d20) != 1", "d20x=1"]),
        ("let @p=3#d10; @p>=8", &["let @p=3#d10; @p cs>=8", "let @p=3#d10; (@p)>=8"]),
        ("[d4,d8,d10]kh2>=10", &["[d4,d8,d10]kh2cs>=10", "([d4,d8,d10]kh2)>=10"]),
        ("4d6dl1dh1=7", &["4d6dl1dh1cs=7", "(4d6dl1dh1)=7"]),
        ("{4d6+3d8}k4", &["[4#d6,3#d8]k4", "(4d6+3d8)"]),
        ("[[4d6]]cs>=5", &["4d6cs>=5", "((4d6)>=5)"]),
        ("let @p=3d6; max(@p)", &["let @p=3#d6; max(@p)", "let @p=3d6; @p"]),
        ("let @p=3d6; [@p]kh2", &["let @p=3#d6; [@p]kh2", "let @p=3d6; @p"]),
        ("max(3d6 [fire])", &["3d6kh1", "3d6"]),
        ("max(let @n=d6; 3d6)", &["max(let @n=d6; 3d6kh1)", "max(let @n=d6; (3d6))"]),
        ("max([d4,d6,d8]kh2)", &["[d4,d6,d8]kh2"]),
        ("let @n=d4; @nd6", &["let @n=d4; (@n)d6"]),
        ("let @n=d4; @n d6", &["let @n=d4; (@n) d6"]),
        ("let @p=3#d6; @pkh2", &["let @p=3#d6; @p kh2"]),
        ("let @hit=d6; hit+hit", &["let @hit=d6; @hit+@hit"]),
        ("if(d2=1, 2#d6, 0)", &["if(d2=1, sum(2#d6), 0)"]),
        ("2d6#d4", &["(2d6)#d4"]),
        ("(2#d20)kh1", &["[2#d20]kh1"]),
        ("(d4, d6)kh1", &["[d4, d6]kh1"]),
        ("2d [1,2]", &["2d[1,2]"]),
        ("8d6 fire", &["8d6 [fire]"]),
        ("3..12", &["d[3..12]"]),
        ("d6-3 … 12", &["d6-d[3..12]"]),
        ("max(0, -3..=3)", &["max(0, d[-3..3])"]),
        ("3 to 12", &["d[3..12]"]),
        ("d100*1,000", &["d100*1000"]),
        ("binom(70, 1 in 1,000)", &["binom(70, 1 in 1000)"]),
        ("d[1-6]", &["d[1..6]"]),
        ("(x4)d6", &["(min((x4), 20))d6"]),
        ("3 x (2d4+1)", &["3#(2d4+1)", "3 * (2d4+1)"]),
        ("3x(2d4+1)", &["3#(2d4+1)", "3*(2d4+1)"]),
        ("3x1d6", &["3#1d6", "3*1d6"]),
        ("6x4d6k3", &["6#4d6k3", "6*4d6k3"]),
        ("d8!1=8", &["d8!o"]),
        ("d8x1>=7", &["d8!o>=7"]),
        ("2d6!!p", &["2d6!p"]),
        ("d00", &["d100", "d[0..9]*10"]),
        ("230%", &["2+binom(1, 30%)"]),
        ("binom(1, 102.5%)", &["1+binom(1, 2.5%)"]),
        ("d=1 or d=2", &["d [a]=1 or d [b]=2", "let @roll=d; @roll=1 or @roll=2"]),
        // Keeping the best 50 is past the work limit, so that is not offered.
        ("100d6!k50", &["2d6!!kh1"]),
    ] {
        assert_eq!(offers(&refusal(roll)), expected, "{roll}");
    }
}

#[test]
fn only_a_near_miss_is_asked_about() {
    for (roll, near) in [("flor(d6/2)", true), ("mni(1,2)", true), ("sqrt(4)", false), ("n", false)]
    {
        assert_eq!(refusal(roll).contains("did you mean"), near, "{roll}");
    }
}
