//! Names, branches and pools, against the reference and against other ways to write them.

use prd_tables::Dice;
use prd_tables_build::{__macros::solve_roll, __tool::Analysis};
use prd_tables_tests::{assert_matches_reference, reference};

use crate::dice_systems::assert_same_odds;
use crate::{assert_close, refusal, table};

static SOLVED: [(&str, Dice); 36] = solved![
    "let @n=d20; if(@n=20, 2d8+3, @n>1 and @n+5>=15, d8+3, 0)",
    "let @n=2d20kh1; if(@n=20, 2d8+3, @n>1 and @n+5>=15, d8+3, 0)",
    "let @n=d20; max(0, min(3, (@n+7>8)+(@n+7>=18)+(@n+7>=28)+(@n=20)-(@n=1)))",
    "let @r=2d6+1; if(@r>=10, 2, @r>=7, 1, 0)",
    "let @p=3#d6; if((@p cs=6)>=2, 3, max(@p)=6, 2, max(@p)>=4, 1, 0)",
    "let @a=d6+2; (@a>d10)+(@a>d10)",
    "let @hope=d12; let @fear=d12; if(@hope=@fear, 4, 2*(@hope+@fear+2>=14)+(@hope>@fear))",
    "let @p=[x8,x6]; if((@p cs=1)=2, -1, (max(@p)+1)/4)",
    "let @p=6#d6; let @hits=@p cs>=5; if((@p cs=1)<=3, @hits, @hits>0, -1, -2)",
    "let @p=30#d6; let @hits=@p cs>=5; if((@p cs=1)<=15, @hits, @hits>0, -1, -2)",
    "let @p=5#d10; (@p cs>=6) + 2*((@p cs=10)/2)",
    "let @p=20#d10; (@p cs>=6) + 2*((@p cs=10)/2)",
    "let @p=5#d6; let @hits=@p cs=6; if(@hits>0, @hits, (5-(@p cs=1))d6cs=6)",
    "let @wild=x6; if(@wild=1, 3d6dh1, 3d6+@wild)",
    "let @t=x20+x10; if(@t=2, 0, @t+3)",
    "let @n=d10; if(@n=10, @n+d10, @n=1, @n-d10, @n)",
    "let @n=d100; if(@n>=96, @n+d100!>=96, @n<=5, @n-d100!>=96, @n)",
    "let @r=d%; (@r<=60)+(@r<=30)+(@r<=12)",
    "(2d6)#(let @hit=d6; (@hit=6 or @hit>=3 and d6>=4)*(d6<=4)*d3)",
    "let @a=3#d6; let @b=2#d6; (max(@a)>max(@b)) + ((@a dl1dh1)>min(@b))",
    "[d[0,2..6], d[0,2..8], d[0,2..10]]kh2",
    "[d4, 2#d6, 2#d8, 2#d10, d12]kh3",
    "let @p=3#d6; x20 + (@p kh2) + (min(2, @p cs=6))d6!",
    "let @a=d6; let @b=d6; let @s=d6; if(@a+@b+@s+2>=13 and (@a=@b or @a=@s or @b=@s), @s, 0)",
    "let @t=d[1000..1999]*d[1:192,2:48,3:12,4:3,5:1]; if(d2=1, 350*@t/1000, 350000/@t)",
    "let @p=5#d6; max(@p cs=1, @p cs=2, @p cs=3, @p cs=4, @p cs=5, @p cs=6)",
    "(d[2:35,3:35,4:15,5:15])#(40*d[85..100]/100)",
    "{d4,d8,d10}kh2",
    "[d4,d8,d10]dl1dh1",
    "6d8dl1dh1",
    "let @p=3#d20; (@p cs<=11)+(@p cs=1)",
    "let @n=d8; if(@n<=3, max(@n, d8), @n)",
    "(d4+1)d6k2",
    "binom(2d6, d6>=3)",
    "let @n=d6-1; if(@n!=0, 60/@n, 0)",
    "d[0:3999999, 1:1]",
];

#[test]
fn the_macro_matches_every_mechanic_and_each_has_a_recipe() {
    let (expected, recipes) = (reference::mechanics(), include_str!("../../../docs/recipes.md"));
    assert_eq!(expected.len(), SOLVED.len());
    for ((roll, dice), expected) in SOLVED.into_iter().zip(expected) {
        assert_eq!(roll, expected.expression);
        assert_matches_reference!(dice, expected);
        assert!(expected.tail > 0.0 || Analysis::with_fractions(roll).is_ok(), "{roll}");
        // Some rows are one recipe with another count of dice.
        let digitless = |text: &str| text.replace(|c: char| c.is_ascii_digit(), "");
        assert!(digitless(recipes).contains(&digitless(roll)), "no recipe for {roll}");
    }
}

#[test]
fn each_recipe_gives_what_the_page_says() {
    // As `dice!` does, since the page says that each roll works there.
    let solve = |roll: &str| prd_tables_build::__macros::solve_roll(roll).unwrap().table;
    // The page rounds, so a figure is right to within half of its last digit.
    let rounds_to = |value: f64, figure: &str| {
        let decimals = figure.split_once('.').map_or(0, |(_, decimals)| decimals.len());
        (value - figure.parse::<f64>().unwrap()).abs() < 0.501 / 10f64.powi(decimals as i32)
    };
    assert!(prd_tables_tests::recipes().count() > 50);
    for recipe in prd_tables_tests::recipes() {
        let table = solve(recipe.roll);
        for claim in recipe.gives.replace('−', "-").split("; ") {
            let holds = if let Some(other) = claim.strip_prefix("the same as ") {
                table.digest() == solve(other.trim_matches('`')).digest()
            } else if let Some(mean) = claim.strip_prefix("mean ") {
                rounds_to(table.mean(), mean)
            } else if let Some((total, percent)) = claim.split_once(": ") {
                let chance = table.probability(total.parse().unwrap());
                rounds_to(100.0 * chance, percent.trim_end_matches('%'))
            } else {
                claim == format!("{} to {}", table.min(), table.max())
            };
            assert!(holds, "{} does not give {claim}", recipe.roll);
        }
    }
}

#[test]
fn the_new_forms_as_people_type_them_mean_the_same() {
    for (typed, clean) in [
        ("LET @Hit_1 = D6 ;\n @hit_1 + @HIT_1", "d6*2"),
        ("(d20) != 1", "1-(d20=1)"),
        ("d20≠1", "1-(d20=1)"),
        ("[d4,d6]kh1!=1", "max(d4,d6)>1"),
        ("{ d4 , d6 } kh", "max{d4,d6}"),
        ("[d4,d6,d8]d1", "[d4,d6,d8]k2"),
        ("6d8dh1dl1", "6d8 dl dh"),
        ("d[ -1 .. 1 ]", "dF"),
        ("d[1…3:2, 2..3, 9:0]", "d[1,1,2,2,2,3,3,3]"),
        ("d[1..5, 6:0]!", "x5"),
        ("4d6max5min2k3", "4d[2,2,3,4,5,5]k3"),
        ("d6ro1min3", "max(d6ro1,3)"),
        ("2dFmin-1", "2dF"),
        ("floor((d20-10)/3)", "div_floor(d20-10,3)"),
        ("ceil(3*d6/2)", "div_ceil(3*d6,2)"),
        ("8d6[fire] + 5 [cold iron] + (d4) [Tyr's épée-thrust]", "8d6+5+d4"),
        ("let @n=d4; @n#d6", "(d4)d6"),
        ("(d3)d6dl2", "(d3=3)*3d6k1"),
        ("max((d3)#d6)", "(d3)d6k1"),
        ("max(let @n=d6; [@n, d6])", "2d6k1"),
        ("2#(let @n=d6; @n+@n)", "2d6*2"),
        ("let @p=[d6]; 2#@p", "d6*2"),
        ("(let @n=d4; @n)+(let @n=d6; @n)", "d4+d6"),
        ("if(d6>6, 1/0, 2)", "2"),
    ] {
        assert_same_odds(typed, clean);
    }
}

/// The two sides of each pair take different paths through the engine, on pools too large to list.
#[test]
fn different_methods_agree_bit_for_bit() {
    for (a, b) in [
        ("[30#d6, 30#d[1..3:2,4..6:2]]kh5", "60d6k5"),
        ("[200#d6, 200#d[1..6:3]]kl3", "400d6kl3"),
        ("[3#x6, 2#d[1..6:2]!!]kh2", "5x6k2"),
        ("[40#x4, d[1..4:5]!!]kl2", "41x4kl2"),
        ("9d10dl4dh4", "orderstat(d10,9,5)"),
        ("5x6dl2dh2", "orderstat(x6,5,3)"),
        ("let @p=12#d6; @p-max(@p)-min(@p)", "12d6dl1dh1"),
        ("let @p=100#d6; (@p cs>=5)-(@p cs=1)", "100d6cs>=5f=1"),
        ("let @p=40#d6; @p+(@p cs=6)", "40d[1..5,7]"),
        ("let @p=5#x6; @p+0*(@p cs=1)", "5x6"),
        ("let @p=300#x6; (@p cs>=8)+(@p cs=1)", "binom(300, let @n=x6; @n>=8 or @n=1)"),
        ("let @p=30#d6; [@p, 2#d6]kh3", "32d6k3"),
        ("let @p=20#d6; [@p, d6]dl1", "21d6dl1"),
        ("let @p=30#d6; let @q=[@p, d6]; (@q cs=6)+0*(@p cs=1)", "31d6cs=6"),
        ("max(10#(let @n=d6; [@n, 1]))", "10d6k1"),
        ("let @n=d6; if(@n=6, 6+x6, @n)", "x6"),
        ("let @n=x6-x6; @n+@n", "2*(x6-x6)"),
        ("let @a=x8; let @b=x6; max(@a, @b)", "max(x8,x6)"),
        ("[3#(30d6)]kh2+0*x2", "let @p=3#(30d6); 0*x2+@p-min(@p)"),
        ("3d[1:100000000000,2:7]ro1k2", "[3#d[1:100000000000,2:7]ro1]dl1"),
    ] {
        assert_same_odds(a, b);
    }
}

#[test]
fn a_branch_is_judged_only_where_it_can_be_reached() {
    assert_eq!(table("let @n=d6-1; if(@n=0, 0, 60/@n)").max(), 60);
    // The lowest total is too rare for an open roll to weigh, but the name is closed.
    assert_eq!(table("let @n=100d6; if(@n!=100, 1/(@n-100), x6)").min(), 0);
    assert_eq!(table("let @n=x6; if(@n>1, 60/(@n-1), 0)").max(), 60);
    assert_eq!(table("let @n=x6; if(@n<4, (@n)d6, 0)").max(), 18);
    assert!(refusal("let @n=d6-1; if(@n!=1, 60/@n, 0)").contains("zero"));
}

#[test]
fn guards_cover_totals_too_rare_to_have_a_weight() {
    for (roll, cause) in [
        ("let @n=x6; div_floor(60, @n-1000)", "zero"),
        ("let @n=x6; if(@n>5000, 1/0, 1)", "zero"),
        ("let @n=-x6; if(@n< -5000, 1/0, 1)", "zero"),
        ("let @n=x6; (1000-@n)/2", "negative"),
        ("let @n=x6; (@n)d2", "unbounded"),
        ("let @n=x6; if(@n/1000, 1, 2)", "0 or 1"),
        ("let @n=min(x6,1000); div_floor(1, 1000-@n)", "zero"),
        ("let @n=100d2*1000+0*x2; div_floor(1, @n-100000)", "zero"),
        ("let @p=2#x6; div_floor(1, 1000-max(@p))", "zero"),
        ("let @a=x6; let @b=@a+d6; div_floor(1, 1000-@b)", "zero"),
        ("max((1-(x6>1000))#d6)", "no rolls"),
        (
            "div_floor(1, [(1+(x6>1000))#(-1), 2]kh2)+div_floor(1, [(1+(x6>1000))#(-1), 2]kh3)",
            "zero",
        ),
    ] {
        assert!(refusal(roll).contains(cause), "{}", refusal(roll));
    }
}

#[test]
fn moments_count_the_whole_of_a_named_roll() {
    // Σ over k explosions and a last face f of (6k + f)^n / 6^(k+1)
    let moment = |n: i32| -> f64 {
        let totals = (0..200).flat_map(|k| (1..6).map(move |face| (k, f64::from(6 * k + face))));
        totals.map(|(k, total)| total.powi(n) / 6_f64.powi(k + 1)).sum()
    };
    let square = table("let @n=x6; @n*@n");
    assert_close(square.mean(), moment(2), 1e-12 * moment(2));
    assert_close(square.variance(), moment(4) - moment(2).powi(2), 1e-12 * moment(4));
    // A payout of 2^59 with a chance of 2^-70 lies beyond the table.
    let rare = table("let @n=x2; if(@n>140, 576460752303423488, 0)");
    assert_eq!((rare.max(), rare.mean()), (0, 0.5_f64.powi(11)));
}

#[test]
fn large_weights_have_exact_fractions() {
    let (_, fractions) = Analysis::with_fractions("2d[0:999999999988, 1]").unwrap();
    assert_eq!(fractions[2], format!("1/{}", 999_999_999_989_u128.pow(2)));
    let (_, fractions) = Analysis::with_fractions("let @n=d3; if(@n=1, d2, @n=2, d4, 1)").unwrap();
    assert_eq!(fractions, ["7/12", "1/4", "1/12", "1/12"]);
}

#[test]
fn the_new_forms_pay_the_budget() {
    let names = || (b'a'..=b'j').map(|name| format!("@{}", char::from(name)));
    let lets: String = names().map(|name| format!("let {name}=d100; ")).collect();
    let ten = format!("{lets}{}", names().collect::<Vec<_>>().join("+"));
    assert!(refusal(&ten).contains("work limit of 1,500,000,000"));
    let doubled: String = (1..40).map(|n| format!("let @p{n}=[@p{0},@p{0}];", n - 1)).collect();
    for roll in [
        ten,
        format!("let @p0=[d6];{doubled}@p39"),
        "let @p=4000000000#d1; [@p,d6]kh3999999999".into(),
        "[4000000000#d2, d6]kh2".into(),
        "max(4000000000#(let @n=d2; [@n]))".into(),
        "[(min(x6,4000000000))#d6]kh2".into(),
        "(d60000)d100k50".into(),
        "let @p=99#d100; (@p kh50)+(@p kl50)".into(),
        "d[-2147483648..2147483647]".into(),
        "d[1:1000000000000000,2]".into(),
        "d[1..999999:999999999999999999]".into(),
    ] {
        assert!(solve_roll(&roll).unwrap_err().to_string().contains("limit"), "{roll}");
    }
}
