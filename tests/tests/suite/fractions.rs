use prd_tables_build::__tool::Analysis;

fn fraction(roll: &str, total: i32) -> String {
    let (analysis, fractions) =
        Analysis::with_fractions(roll).unwrap_or_else(|error| panic!("{error}"));
    fractions[((total - analysis.table.min()) as u32 / analysis.table.stride()) as usize].clone()
}

#[test]
fn fractions_match_closed_forms() {
    for (roll, total, expected) in [
        ("4d6k3", 12, "167/1296".to_owned()),
        ("p(x20+x10>=20)", 1, "44/125".into()),
        ("p(20<=x20+x10)", 0, "81/125".into()),
        ("p(x20=1 and x10=1)", 1, "1/200".into()),
        ("ladder(d4,d6,d8,d10,d12,d20)", 41, "1/460800".into()),
        ("ladder(d12,x20)", 33, "1/4800".into()),
        ("x6", 6, "0".into()),
        ("x6", 152, format!("1/{}", 6_u128.pow(26))),
        ("x4-2", 129, format!("1/{}", 4_u128.pow(33))),
        ("2*x6", 14, "1/36".into()),
        ("d6!p", 127, format!("1/{}", 6_u128.pow(26))),
        ("d6ro1!", 7, "7/216".into()),
        ("DARO", 3, "1/18".into()),
        ("max(x4,x6)", 1, "1/24".into()),
        ("3x6k2", 2, "1/216".into()),
        ("2d6!!cs>=8", 2, "25/1296".into()),
        ("d10!cs>=8", 2, "27/1000".into()),
        ("x10>=201", 0, format!("{}/1{}", "9".repeat(20), "0".repeat(20))),
        ("x10>=101", 1, "1/10000000000".into()),
        ("7", 7, "1".into()),
        ("1200d6cs>=4", 0, format!("1/{}", num_bigint::BigUint::from(2_u8).pow(1200))),
        ("1000d6", 1001, format!("125/{}", num_bigint::BigUint::from(6_u8).pow(1000) / 8_u8)),
        ("d65521", 5, "1/65521".into()),
    ] {
        assert_eq!(fraction(roll, total), expected, "{roll}");
    }
}

#[test]
fn fractions_are_refused_where_they_cannot_be_proved() {
    for roll in ["x6-x6", "x6>x6", "x6/x6"] {
        assert!(Analysis::with_fractions(roll).unwrap_err().to_string().contains("--exact"));
    }
}
