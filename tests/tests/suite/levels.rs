use prd_tables::{Catalog, Dice};
use prd_tables_tests::reference;

use crate::{assert_faults, config};

fn levels(roll: &str, values: &str) -> Vec<Dice> {
    let catalog = Catalog::load(&format!("dice.a = {{ roll = '{roll}', n = {values} }}"))
        .unwrap_or_else(|error| panic!("{error}"));
    (0..).map_while(|index| catalog.dice(&format!("a[{index}]"))).collect()
}

#[test]
fn earthdawn_by_step_equals_the_published_table() {
    let steps = reference::rows(reference::EARTHDAWN).into_iter().skip(1);
    let expected: Vec<Dice> = steps.map(|row| row[2].replace('d', "x").parse().unwrap()).collect();
    assert_eq!((levels("earthdawn4(@n)", "'1..40'"), 40), (expected.clone(), expected.len()));
}

#[test]
fn a_parameter_stands_wherever_a_number_does() {
    for (roll, values, expected) in [
        ("(@N+2)d6", "'1..2'", &["3d6", "4d6"][..]),
        ("2d@n!", "[8, 4]", &["2x8", "2x4"]),
        ("6d10cs>=@n", "' 7 ..= 8 '", &["6d10cs>=7", "6d10cs>=8"]),
        ("max(@n#d6)+4d6k@n", "[2]", &["2d6k1+4d6k2"]),
        ("d6-@n*@n-@n", "'-2..-1'", &["d6-2", "d6"]),
        ("d[@n..1:2, 5]min@n", "[-1]", &["d[-1,-1,0,0,1,1,5]"]),
        ("4dFcs>=@n", "[-1]", &["4"]),
        ("let @n2=d6; @n2*@n", "[3]", &["d6*3"]),
    ] {
        let expected: Vec<Dice> = expected.iter().map(|roll| roll.parse().unwrap()).collect();
        assert_eq!(levels(roll, values), expected, "{roll}");
    }
    assert_eq!(
        config("dice.a = { roll = 'd@n', n = '4..5' }").digest(),
        config("dice.a = ['d4', 'd5']").digest()
    );
}

#[test]
fn every_fault_of_a_parameter_is_named() {
    assert_faults(&[
        ("[dice]", &[]),
        ("a = { roll = 'd6', n = '1..5' }", &["unused"]),
        ("b = { roll = '@nd6', n = '1..5' }", &["unused", "`@nd6`"]),
        ("c = { roll = 'd@n+@m', n = '1..5' }", &["unknown name `@m`"]),
        ("d = { roll = 'd@n', n = [] }", &["empty"]),
        ("e = { roll = 'd@n', n = '5..1' }", &["backwards", "\"1..5\""]),
        ("f = { roll = 'd@n', n = '1..1000000' }", &["10,000"]),
        ("g = { roll = 'd@n', n = '1-5' }", &["not a range"]),
        ("h = { roll = 'd@n', n = [4, 4] }", &["twice"]),
        ("i = { roll = 'earthdawn4(@n)', n = '39..42' }", &["at n 41", "1 to 40"]),
        ("j = { roll = 'd@n', n = [-2] }", &["at n -2", "negative"]),
        ("k = { roll = '@n#d6', n = [-2] }", &["negative"]),
        ("l = { roll = '1@n', n = [2] }", &["straight after a number"]),
        ("m = { roll = 'let @n=d6; @n', n = [2] }", &["already"]),
        ("n = { roll = 'd@n', n = [2], m = [3] }", &["only one parameter"]),
        ("o = { roll = 'd6' }", &["no parameter"]),
        ("p.q = 'd6'", &["no `roll`", "no dots"]),
        ("q = { roll = 'd@n', n = [1.5] }", &["whole number"]),
    ]);
    let wide = "dice.a = { roll = '@n', n = '1..6000' }\ndice.b = { roll = '@n', n = '1..6000' }";
    assert!(Catalog::load(wide).unwrap_err().to_string().contains("10,000 tables"));
}
