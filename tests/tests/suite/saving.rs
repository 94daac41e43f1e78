use std::cell::Cell;
use std::collections::BTreeMap;

use prd_tables::{Chance, Prd, Quota, Seed};
use proptest::prelude::*;

use crate::crits::any_chance;
use crate::{counter, seeded};

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn every_state_survives_every_form(chance in any_chance(), depth in 0.0..=1.0_f64, bits: u64) {
        let most_misses = chance.guaranteed_by().map_or(0, |attempt| attempt - 1);
        let misses = (most_misses as f64 * depth).round() as u32;
        let mut prd = counter(chance, misses).unwrap();
        prop_assert_eq!((prd.chance(), prd.misses()), (chance, misses));
        let mut copies: [Prd; 3] = [
            Prd::from_bytes(prd.to_bytes()).unwrap(),
            serde_json::from_str(&serde_json::to_string(&prd).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&prd).unwrap()).unwrap(),
        ];
        let hit = prd.roll(bits);
        prop_assert_eq!(copies.each_mut().map(|copy| copy.roll(bits)), [hit; 3]);
        prop_assert_eq!(copies, [prd; 3]);
    }
}

#[test]
fn bytes_load_exactly_when_they_are_a_state() {
    let states = Cell::new(0);
    let (ppm, misses) =
        (prop_oneof![0..3_u32, 0..1_100_000_u32], prop_oneof![0..40_u32, any::<u32>()]);
    proptest!(seeded(2000), |(ppm in ppm, misses in misses)| {
        let bytes = (u64::from(ppm) | u64::from(misses) << 32).to_le_bytes();
        let threshold = u128::from(Chance::from_ppm(ppm).step()) * u128::from(misses);
        let is_state = ppm <= 1_000_000 && threshold < 1 << 63 && (ppm > 0 || misses == 0);
        prop_assert_eq!(Prd::from_bytes(bytes).map(Prd::to_bytes), is_state.then_some(bytes));
        states.set(states.get() + u32::from(is_state));
    });
    assert!((500..1500).contains(&states.get()), "{states:?} of 2000 were states");
}

#[test]
fn json_holds_numbers_but_a_seed_is_text() {
    let chance = Chance::from_ppm(175_000);
    let saved = (chance, Seed::new(42), counter(chance, 3).unwrap());
    let json = r#"[175000,"42",{"ppm":175000,"misses":3}]"#;
    assert_eq!(serde_json::to_string(&saved).unwrap(), json);
    assert_eq!(serde_json::from_str::<(Chance, Seed, Prd)>(json).unwrap(), saved);
}

#[test]
fn a_corrupt_save_names_its_field() {
    for (json, field) in [
        (r#"{"ppm":1000001,"misses":0}"#, "`ppm`"),
        (r#"{"ppm":-5,"misses":0}"#, "`ppm`"),
        (r#"{"ppm":"5%","misses":0}"#, "`ppm`"),
        (r#"{"misses":0}"#, "`ppm`"),
        (r#"{"ppm":500000,"misses":4}"#, "`misses`"),
        (r#"{"ppm":0,"misses":1}"#, "`misses`"),
        (r#"{"ppm":1,"misses":4294967296}"#, "`misses`"),
        (r#"{"ppm":1,"misses":1.5}"#, "`misses`"),
    ] {
        let error = serde_json::from_str::<Prd>(json).unwrap_err().to_string();
        assert!(error.contains(field), "{json}: {error}");
    }
    assert!(serde_json::from_str::<Chance>("1000001").is_err());
}

#[test]
fn a_seed_loads_from_text_and_from_a_number() {
    let numbers = [0, 42, (1 << 53) + 1, u64::MAX];
    let seeds = numbers.map(Seed::new).to_vec();
    let (json, ron) = (
        include_str!("../../fixtures/seeds-as-text/seeds.json"),
        include_str!("../../fixtures/seeds-as-text/seeds.ron"),
    );
    assert_eq!(serde_json::to_string(&seeds).unwrap(), json.trim());
    assert_eq!(ron::to_string(&seeds).unwrap(), ron.trim());
    for text in [json, ron, &format!("{numbers:?}")] {
        assert_eq!(serde_json::from_str::<Vec<Seed>>(text).unwrap(), seeds);
        assert_eq!(ron::from_str::<Vec<Seed>>(text).unwrap(), seeds);
    }
    let compact = postcard::to_allocvec(&numbers[..]).unwrap();
    assert_eq!(postcard::to_allocvec(&seeds).unwrap(), compact);
    assert_eq!(postcard::from_bytes::<Vec<Seed>>(&compact).unwrap(), seeds);
    for bad in ["-1", "1.5", "1.8446744073709552e19", r#""18446744073709551616""#, r#""""#] {
        assert!(
            serde_json::from_str::<Seed>(bad).unwrap_err().to_string().contains("a seed"),
            "{bad}"
        );
    }
}

#[test]
fn a_chance_loads_from_what_people_write() {
    for text in ["250000", r#""25%""#, r#""1/4""#, r#"" 1 in 4""#] {
        assert_eq!(serde_json::from_str::<Chance>(text).unwrap().ppm(), 250_000);
        assert_eq!(ron::from_str::<Chance>(text).unwrap().ppm(), 250_000);
    }
    for (text, advice) in
        [(r#""25""#, "% sign"), (r#""0.25""#, "% sign"), ("0.25", "25%"), (r#""101%""#, "100%")]
    {
        assert!(
            serde_json::from_str::<Chance>(text).unwrap_err().to_string().contains(advice),
            "{text}"
        );
    }
    let compact = postcard::to_allocvec(&250_000_u32).unwrap();
    assert_eq!(postcard::from_bytes::<Chance>(&compact).unwrap().ppm(), 250_000);
}

#[test]
fn a_chance_can_be_the_key_of_a_json_map() {
    let map = BTreeMap::from([0, 101, 1_000_000].map(|ppm| (Chance::from_ppm(ppm), ppm)));
    let json = serde_json::to_string(&map).unwrap();
    assert_eq!(serde_json::from_str::<BTreeMap<Chance, u32>>(&json).unwrap(), map);
}

#[test]
fn what_csharp_saves_is_an_error_and_not_a_fresh_state() {
    let game: serde_json::Value =
        serde_json::from_str(include_str!("../../fixtures/seeds-as-text/csharp.json")).unwrap();
    assert!(serde_json::from_str::<Prd>(&game["Crit"].to_string()).is_err());
    assert!(serde_json::from_str::<Quota>(&game["Dodge"].to_string()).is_err());
    assert!(serde_json::from_str::<Chance>(&game["Chance"].to_string()).is_err());
    assert!(serde_json::from_str::<Seed>(&game["Seed"].to_string()).is_err());
}
