//! What refusals and warnings offer.

mod misreads;

use prd_tables_build::__tool::{Analysis, Budget};
use prd_tables_tests::reference;

use crate::{refusal, table};

fn warnings(roll: &str) -> Vec<String> {
    Analysis::literal(roll, &mut Budget::full())
        .unwrap()
        .doubts
        .iter()
        .map(ToString::to_string)
        .collect()
}

/// The rolls in a message's help, each of which must be accepted with no warning. A rewrite keeps
/// the user's own conditions, so one of those may still be constant.
#[track_caller]
pub fn offers(message: &str) -> Vec<&str> {
    let quoted = message.lines().last().unwrap().split('`').skip(1).step_by(2);
    let offers: Vec<&str> = quoted.filter(|offer| offer.contains(char::is_numeric)).collect();
    for offer in &offers {
        table(offer);
        assert!(
            warnings(offer).iter().all(|other| other.starts_with("this condition")),
            "{message}"
        );
    }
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
fn every_reference_hint_and_warning_has_its_pieces() {
    let hints = reference::rows(include_str!("../../data/hints.tsv"));
    let doubts = reference::rows(include_str!("../../data/warnings.tsv"));
    assert_eq!([hints.len(), doubts.len()], [19, 9]);
    for row in hints.into_iter().chain(reference::rows(reference::REFUSALS)) {
        assert_says(&refusal(row[0]), &row[1..]);
    }
    for row in doubts {
        let ([warning], digest) = (&warnings(row[0])[..], table(row[0]).digest()) else {
            panic!("{} has not just one warning", row[0]);
        };
        assert_says(warning, &row[1..]);
        assert_eq!(table(offers(warning)[0]).digest(), digest, "{warning}");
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
        ("max(let @n=d6; 3d6)", &["let @n=d6; 3d6kh1", "max(let @n=d6; (3d6))"]),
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

#[test]
fn a_warning_offers_spellings_that_do_not_warn() {
    for (roll, expected) in [
        ("d20kh1", &["d20", "2d20kh1"][..]),
        ("1+2d6+d10 k2", &["1+2d6+d10", "1+[2#d6,d10]k2"]),
        ("2*d66", &["2*d[1..66]", "2*(d6*10+d6)"]),
        ("2d66", &["2d[1..66]", "2d[11..16,21..26,31..36,41..46,51..56,61..66]"]),
        ("d666", &["d[1..666]", "d6*100+d6*10+d6"]),
        ("d66+d20k1", &["d[1..66]+d20", "(d6*10+d6)+d20"]),
        ("2d20kh1cs>=19 + 5", &["(2d20kh1cs>=19) + 5", "2d20kh1 + 5"]),
        ("orderstat(3#d6,3,1)", &["orderstat(sum(3#d6),3,1)", "[3#d6]dl0dh2"]),
        ("(d4)#d6>=3", &["((d4)#d6)>=3", "[(d4)#d6]cs>=3"]),
    ] {
        assert_eq!(offers(&warnings(roll)[0]), expected, "{roll}");
    }
    let mechanics = reference::mechanics().into_iter().chain(reference::dice());
    let quiet = ["floor(1/128)", "d6-1", "6d10cs>=8+1", "5+d20cs>=19", "max(2#d20)>=15", "d660"];
    for roll in mechanics.map(|table| table.expression).chain(quiet.map(String::from)) {
        assert_eq!(warnings(&roll), [""; 0], "{roll}");
    }
}
