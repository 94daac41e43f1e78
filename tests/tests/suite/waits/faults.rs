use prd_tables::{Catalog, Chance};
use prd_tables_build::__tool::{prd_step, rust_file};
use prd_tables_build::Tables;

use super::ask;
use crate::assert_faults;
use crate::drops::REFERENCE;

#[test]
fn every_fault_of_a_wait_is_named() {
    assert_faults(&[
        ("prd.crit = ['5%', '9%']", &[]),
        ("loot.item.gems = { Ruby = 1, Opal = 1 }", &[]),
        ("loot.other = { x = 1 }", &[]),
        ("[waits]", &[]),
        ("gems = { from = '5%' }", &["collides"]),
        ("a = '5%'", &["not a wait"]),
        ("b = { count = 2 }", &["no gate"]),
        ("c = { from = [] }", &["empty"]),
        ("d = { form = '5%' }", &["did you mean `from`"]),
        ("e = { from = 'gmes' }", &["did you mean `gems`"]),
        ("f = { from = 'crit' }", &["`CRIT[0]`"]),
        ("g = { from = '0.5' }", &["no % sign"]),
        ("h = { from = '3/2' }", &["above 100%"]),
        ("i = { from = 'd6-2' }", &["negative"]),
        ("j = { from = ['2d6', '5%'] }", &["only be the last"]),
        ("k = { from = 'gems' }", &["`get`", "`Ruby`"]),
        ("l = { from = '5%', get = 'Ruby' }", &["need loot"]),
        ("m = { from = 'gems', get = 'Rubby' }", &["did you mean `Ruby`"]),
        ("n = { from = 'gems', get = '@other' }", &["no outcome of `Item`"]),
        ("o = { from = 'gems', get = ['Ruby', 'Opal'], count = [1, 2, 3] }", &["one for each"]),
        (
            "p = { from = 'gems', get = ['Ruby', 'Opal'], count = [1, 2], any = true }",
            &["just one"],
        ),
        ("q = { from = '5%', count = 0 }", &["from 1"]),
        ("r = { from = '5%', count = -1 }", &["whole number"]),
        ("s = { from = '5%', luck = 50 }", &["only a drop list"]),
        ("t = { from = '5%', promise = '99%' }", &["needs `within`"]),
        ("u = { from = '5%', within = 9, promise = 0.99 }", &["no % sign"]),
        ("v = { from = '5%', within = 0 }", &["out of range"]),
        ("w = { from = ['crit[1]', '@gems'], get = ['ruby', '@gems'], within = 1_000 }", &[]),
    ]);
}

#[test]
fn a_wait_changes_no_code_and_is_left_unsolved_by_a_game() {
    let waits = format!(
        "{REFERENCE}\n[waits]\nnever = {{ from = 'gems', get = 'Pearl', within = 1, promise = '100%' }}"
    );
    let [with, without] = [&waits, REFERENCE].map(|text| rust_file(&crate::config(text)));
    assert_eq!(with, without);
    assert!(Catalog::load(&waits).unwrap().names().all(|name| name != "NEVER"));
}

#[test]
fn a_build_script_checks_promises() {
    let promised = |share: &str| {
        Tables::from_toml(&format!(
            "waits.pet = {{ from = '1%', within = 10, promise = '{share}' }}"
        ))
    };
    // 1 − 0.99^10 is 9.5618%.
    assert!(promised("9.56%").is_ok());
    let message = promised("99%").unwrap_err().to_string();
    assert!(message.starts_with("tables.toml:1: in `pet`, the promise of 99%"), "{message}");
    assert!(message.contains("9.5618%"), "{message}");
}

#[test]
fn a_wait_has_the_runtimes_step() {
    for ppm in
        (0..=1_000_000).step_by(397).chain([1, 350_000, 350_001, 666_666, 666_667, 1_000_000])
    {
        assert_eq!(prd_step(ppm), Chance::from_ppm(ppm).step(), "{ppm}");
    }
}

#[test]
fn luck_that_changes_nothing_warns() {
    let text =
        "drops.wolf = [{ item = 'Pelt' }]\nwaits.w = { from = 'wolf', get = 'Pelt', luck = 50 }";
    let catalog = Catalog::load(text).unwrap();
    let [warning] = catalog.warnings() else { panic!("{:?}", catalog.warnings()) };
    assert!(warning.line() == 2 && warning.message().contains("luck changes nothing"));
}

#[test]
fn a_wait_with_no_end_or_past_a_limit_is_refused() {
    let unequal: String = (1..=30).map(|weight| format!("o{weight} = {weight}\n")).collect();
    let tables = format!("{REFERENCE}\n[loot.unequal]\n{unequal}");
    for (keys, piece) in [
        ("from = ['0%', 'crit']", "`0%` never succeeds"),
        ("from = '0'", "always 0"),
        ("from = 'gems', get = ['Ruby', 'Pearl']", "never gives `Pearl`"),
        ("from = 'dragon', get = 'Draconic visage', luck = -100", "at this luck"),
        ("from = ['1/1000000000', '1/1000000000']", "each gate on its own"),
        ("from = 'unequal', get = '@unequal'", "ask for 16 of these 30 outcomes"),
        ("from = 'd6', count = 1000000000", "ask with a `count` of 10"),
    ] {
        let fault = ask(&tables, keys).map(drop).map_err(|fault| fault.to_string());
        assert!(fault.as_ref().is_err_and(|fault| fault.contains(piece)), "{keys}: {fault:?}");
    }
}
