use crate::advice::offers;
use crate::dice_systems::assert_same_odds;
use crate::refusal;
use crate::{assert_close, table};

#[test]
fn rolls_as_people_type_them_mean_the_same() {
    for (typed, clean) in [
        (" 3 D6\t+\u{a0}2\r\n", "3d6+2"),
        ("\u{feff}D20 − 1 – 1", "d20-2"),
        ("(2d6 × 3 ÷ 2) ≥ 9", "(2d6*3/2)>=9"),
        ("6D10 CS ≥ 8 F ≤ 1", "6d10cs>=8f=1"),
        ("4d6 ro 1 kh3", "4d6ro=1k3"),
        ("4d6d1", "4d6k3"),
        ("4d6 dl", "4d6k3"),
        ("2d20dh", "2d20kl"),
        ("2dkh", "max(d,d)"),
        ("3d6k9", "3d6"),
        ("3d6dl0", "3d6"),
        ("0d6", "0"),
        ("d%", "d100"),
        ("2Df", "2d[ -1, 0, 1 ]"),
        ("4dFro-1", "4dFro<=-1"),
        ("2d6x", "2d6!"),
        ("2d6XO>=5", "2d6!o>=5"),
        ("d6x=1", "d6!<=1"),
        ("x20=1", "d20=1"),
        ("d1!o", "2"),
        ("d6ro<=6", "d6"),
        ("daro", "DARO"),
        ("(1d4) d6", "(d4)d6"),
        ("MAX[2#[d4,d6], [d8]]", "max(d4,d4,d6,d6,d8)"),
        ("max(2#3d6)", "max(3d6,3d6)"),
        ("max(sum(2#d6))", "2d6"),
        ("2#3#d6", "6d6"),
        ("(2#d20)>=15", "(2d20)>=15"),
        ("2d20k1>=15", "d20>=15 or d20>=15"),
        ("d2==1||d2==1&&d2==1", "d2=1 or (d2=1 and d2=1)"),
        ("-2#d6*2+1", "1-(2d6*2)"),
        ("d6--2", "d6+2"),
        ("12/d3/2", "(12/d3)/2"),
        ("div_floor(-7,2)*100+div_ceil(-7,2)*10+div_trunc(7,-2)", "-433"),
        ("d6/abs(d[-1,1])", "d6"),
        ("(min(x4,2))d6", "(d[1,2,2,2])d6"),
        ("-2147483648", "-2147483647-1"),
    ] {
        assert_same_odds(typed, clean);
    }
}

#[test]
fn each_refusal_underlines_its_fault_and_names_the_cause() {
    for (roll, underlined, cause) in [
        ("", "", "the end"),
        ("1+2d6 >= 7", "2d6 >= 7", "(2d6)>=7"),
        ("6d10>7", "6d10>7", "6d10cs>=8"),
        ("(d4)d6=3", "(d4)d6=3", "each die"),
        ("min(2x6)", "2x6", "kl1"),
        ("3 x 10", "x", "times"),
        ("3x 10", "3x", "times"),
        ("2d6x 10", "x", "times"),
        ("2x6x10", "x10", "times"),
        ("10xd6", "10x", "times"),
        ("4d6k3x2", "x2", "`*`"),
        ("d6!r1", "r1", "order"),
        ("4d6k3r1", "r1", "order"),
        ("6d10cs>8!", "!", "order"),
        ("d6ro1ro2", "ro2", "one kind"),
        ("d6ro<2", "ro<2", "ro<=1"),
        ("d6!>= 5", "!>=", "(d6!)"),
        ("d6!! = 5", "!!", "(d6!!)"),
        ("d6!p6", "!p6", ">="),
        ("d20 != 1", "!=", "not equal"),
        ("x6!=1", "!=1", "not equal"),
        ("6d10cs8", "cs8", "cs>=8"),
        ("6d10cs", "cs", "condition"),
        ("6d10f=1", "f=1", "`cs`"),
        ("x6ro1", "ro1", "already explodes"),
        ("x1", "x1", "explodes"),
        ("d[2,2]!p", "!p", "explodes"),
        ("d6ro7", "ro7", "no face"),
        ("4d6!ok3", "k3", "!!"),
        ("4d6dl4", "dl4", "dropped"),
        ("4d6k0", "k0", "dropped"),
        ("4d6k", "k", "number"),
        ("4d6 d1", "d", "operator"),
        ("d 6", "6", "spaces"),
        ("(x4)d6", "(x4)", "unbounded"),
        ("(d4-2)d6", "(d4-2)", "negative"),
        ("1<d6<5", "<", "chain"),
        ("d6 and d2=1", "d6", "0 or 1"),
        ("binom(3, x2-1)", "x2-1", "0 or 1"),
        ("(1000-x6)/2", "(1000-x6)", "div_floor"),
        ("d6/-2", "-2", "div_floor"),
        ("div_floor(1, 1000-x6)", "1000-x6", "zero"),
        ("d4#d6", "d4", "plain number"),
        ("max(0#d6)", "max(0#d6)", "no rolls"),
        ("orderstat(d6,3,4)", "4", "rank"),
        ("ladder(2d4,d6)", "2d4", "single plain die"),
        ("abs(1,2)", "abs(1,2)", "arguments"),
        ("div_flor(1,2)", "div_flor", "div_floor"),
        ("dar0", "dar", "DARO"),
        ("d6*1.5", ".", "whole numbers"),
        ("(d6", "", "`)`"),
        ("d[]", "]", "a face"),
        ("1+let @n=d6; @n", "let", "only open"),
        ("let @n=d6 @n", "@", "`;`"),
        ("let @1=d6; 1", "1", "a letter"),
        ("[let @n=d6; @n, @n]", "@n", "unknown name"),
        ("let @n=@n; 1", "@n", "unknown name"),
        ("[d4,d6]ro1", "ro1", "only keep"),
        ("[d4,d6]dl1dh1", "dh1", "dropped"),
        ("6d8dl1dh1dl1", "dl1", "one kind"),
        ("6d8kh3dl1", "dl1", "one kind"),
        ("4d6!min2", "min2", "explosion"),
        ("4d6min5max2", "max2", "floor"),
        ("4d6min", "min", "number"),
        ("d[1:0]", "d[1:0]", "no face"),
        ("d[1:-2]", "-", "a weight"),
        ("ladder(d4min2,d6)", "d4min2", "single plain die"),
        ("floor(d6/2+1)", "d6/2+1", "one division"),
        ("ceil(d6/2/2)", "d6/2/2", "one division"),
        ("max((d2-1)#d6)", "max((d2-1)#d6)", "no rolls"),
        ("d6 [d20]", "[", "only letters"),
        ("2×d6+é", "é", "number or dice"),
    ] {
        let message = refusal(roll);
        let lines: Vec<&str> = message.lines().collect();
        let marked = lines[1].chars().zip(lines[2].chars()).filter(|&(_, mark)| mark == '^');
        assert_eq!(marked.map(|(c, _)| c).collect::<String>(), underlined, "{message}");
        assert!(lines[0].contains(cause) || lines[3].contains(cause), "no {cause} in: {message}");
        offers(&message);
    }
}

#[test]
fn control_characters_are_not_echoed() {
    assert!(!refusal("d6\u{1b}[2J\0").contains(['\u{1b}', '\0']));
}

#[test]
fn a_whole_condition_may_be_a_chance() {
    for (roll, same) in [
        ("binom(10,25%)", "10d4cs=1"),
        ("binom(d4, 2 IN 6 )", "(d4)d3cs=1"),
        ("if(25%, 2d6, d6)", "if(d4=1, 2d6, d6)"),
        ("if(12.5 %, 1, .5％, 2, 1in2.5, 3, 4)", "if(d8=1, 1, d200=1, 2, d5<=2, 3, 4)"),
        ("if(0%, 1, 100%, 2, 3)", "2"),
        ("if(1 in 4,100,0)", "100*(d4=1)"),
    ] {
        assert_eq!(table(roll), table(same), "{roll}");
    }
    let at_least_one = 1.0 - (511.0_f64 / 512.0).powi(700);
    assert_close(table("binom(700, 1 in 512)>=1").mean(), at_least_one, 1e-12);
    for (roll, piece) in [
        ("if(101%, 1, 0)", "not a chance"),
        ("if(1 in 0, 1, 0)", "not a chance"),
        ("if(1 in 2.500, 1, 0)", "thousands"),
        ("if(1 in 9999999999999999, 1, 0)", "10^15"),
        ("binom(25%, 10)", "whole condition"),
        ("if(d2=1, 25%, 0)", "whole condition"),
        ("if(d2=1, 1, 2.5%)", "whole condition"),
        ("if(1 in 3 and d2=1, 1, 0)", "whole condition"),
        ("d100 % 10", "remainder"),
    ] {
        assert!(refusal(roll).contains(piece), "{}", refusal(roll));
    }
}
