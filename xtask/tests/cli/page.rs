//! `[output] html`. What needs a browser is in `tests/page`.

use crate::Folder;

const GAME: &str = include_str!("../../../tests/page/tables.toml");

pub fn page(tables: &str) -> String {
    let all = if tables.contains("publish") { "" } else { "publish = true\n" };
    let config = format!("[output]\nhtml = 'odds.html'\n{all}{tables}");
    let folder = Folder::with(&[("tables.toml", &config)]);
    folder.run(&["gen"]).expect(0, &["wrote odds.html"]);
    folder.read("odds.html")
}

/// The text of the cards, as they are laid out in lines.
pub fn words(page: &str) -> String {
    let main = &page[page.find("<main").unwrap()..page.find("</main>").unwrap()];
    let lines = main.lines().filter(|line| !line.starts_with("<rect")).map(|line| {
        let pieces = line.split('<').filter_map(|piece| Some(piece.split_once('>')?.1.trim()));
        pieces.filter(|piece| !piece.is_empty()).collect::<Vec<_>>().join(" | ")
    });
    lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

#[track_caller]
pub fn assert_has(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(text.contains(piece), "no `{piece}` in:\n{text}");
    }
}

#[test]
fn every_kind_is_in_a_players_words() {
    let folder = Folder::with(&[("tables.toml", GAME)]);
    folder.run(&["gen"]).expect(0, &[]);
    insta::assert_snapshot!(words(&folder.read("odds.html")));
}

#[test]
fn gen_checks_the_page_and_spares_a_file_that_it_did_not_write() {
    let config = "[output]\nhtml = 'odds.html'\npublish = true\nreport = 'odds.md'\n[chance]\ndodge = '5%'\n";
    let folder = Folder::with(&[("tables.toml", config)]);
    folder.run(&["gen"]).expect(0, &[]);
    let report = folder.read("odds.md");
    assert_has(&folder.read("odds.html"), &[&report[report.find("0x").unwrap()..][..18]]);
    folder.write("odds.html", &folder.read("odds.html").replace('\n', "\r\n"));
    folder.run(&["gen", "--check"]).expect(0, &[]);
    folder.write("tables.toml", &format!("{config}[labels]\ndodge = \"Side\\r\\nstep\""));
    folder.run(&["gen", "--check"]).expect(1, &["odds.html is stale", "odds.md is up to date"]);
    folder.run(&["gen"]).expect(0, &["wrote odds.html"]);
    folder.run(&["gen", "--check"]).expect(0, &[]);
    folder.write("odds.html", "<!DOCTYPE html>\n<title>Ours</title>");
    folder.run(&["gen"]).expect(2, &["refuses to overwrite"]);
}

#[test]
fn it_holds_only_what_is_published_in_that_order() {
    let page = page(
        "publish = ['Pet', 'boss', 'tiers[1]', 'pouch']
        [labels]
        secret_table = 'Secret label'
        secret_item = 'Secret too'
        'tiers[0]' = 'Secret tier'
        [chance]
        secret_gate = '12.34%'
        tiers = ['43.21%', '5%']
        [loot.secret_group]
        secret_table = { ruby = 1, opal = 1 }
        secret_other = { secret_item = 1 }
        pouch = { ruby = 1, secret_unreleased = 0 }
        [drops.secret_group]
        boss = [{ item = '@secret_table' }, { item = 'secret_soon', chance = '0%' }]
        [waits]
        pet = { from = ['secret_gate', 'boss'], get = '@secret_table', within = 900, promise = '76.54%' }
        secret_wait = { from = 'boss', get = 'ruby' }",
    );
    for hidden in ["secret", "12.34%<", "43.21%<", "76.54%<", "76.54%.", "promise ="] {
        assert!(!page.to_lowercase().contains(hidden), "{hidden}");
    }
    let ids = page.split("<article class=\"card\" id=\"").skip(1);
    let ids: Vec<_> = ids.filter_map(|rest| rest.split('"').next()).collect();
    assert_eq!(ids, ["pet", "boss", "tiers.2", "pouch"]);
}

#[test]
fn a_wait_for_any_lists_only_what_can_drop() {
    let page = page(
        "publish = ['first', 'jinxed']
        [drops.item]
        boss = [{ item = 'ruby' }, { item = 'secret', chance = '0%' }, { item = 'secret_2', count = 0 }]
        next_year = [{ item = 'secret_3' }]
        fickle = [{ item = 'opal' }, { item = 'secret_4', chance = '5%', lucky = true }]
        [waits]
        first = { from = 'boss', get = ['ruby', 'secret', 'secret_2', '@next_year'], any = true }
        jinxed = { from = 'fickle', get = '@fickle', any = true, luck = -100 }",
    );
    assert_has(&page, &[">ruby<", ">opal<"]);
    assert!(!page.contains("secret"));
}

#[test]
fn nothing_uncertain_reads_as_certain_or_impossible() {
    let text = words(&page(
        "[loot.a]\nlikely = 99999999999\nrare = 1\n[dice]\nsure = '(12d100)>12'\nnever = 'd6>6'",
    ));
    assert_has(&text, &["likely | &#62;99.9999%", "rare | 0.000000001% | 1 in 100,000,000,000"]);
    assert_has(&text, &["Each attempt | &#62;99.9999%", "Each attempt | 0% | never"]);
    assert!(!text.contains("100%"), "{text}");
}

#[test]
fn the_edges_of_each_kind_have_words() {
    assert_has(&page(""), &["No odds are published yet."]);
    let text = words(&page(
        "[prd]\nends = ['0%', '100%', '0.0001%']
        [pity]\nflat = { base = '1/512' }
        [dice]\nfixed = '-7'\nwide = '(d6*2-7)*350000000'
        [drops]\nempty = [{ item = 'a', chance = '0%' }]
        [waits]\nsure = { from = '100%' }\nkill = { from = ['65%', '2d6+3'], count = 1000 }",
    ));
    assert_has(&text, &["This never happens.", "This happens every time.", "1 in 512"]);
    assert_has(&text, &["Range | −7", "−1,750,000,000 to 1,750,000,000", "No item at all | 100%"]);
    assert_has(&text, &["never takes more than 1 attempt.", "reach a total of 1,000"]);
    assert!(!text.contains("2d6"), "{text}");
}

#[test]
fn a_page_past_the_limit_is_refused() {
    let lists: String = (0..40).map(|list| format!("l{list} = [{{ item = 'a' }}]\n")).collect();
    let label = "x".repeat(1 << 20);
    let config = format!(
        "output.html = 'a.html'\noutput.publish = true\nlabels.a = '{label}'\n[drops.item]\n{lists}"
    );
    let folder = Folder::with(&[("tables.toml", &config)]);
    folder.run(&["gen"]).expect(2, &["tables.toml:1:", "32 MiB", "publish"]);
    assert!(!folder.path("a.html").exists());
}

#[test]
fn a_published_wait_that_cannot_end_is_refused_with_its_cause() {
    let config =
        "output.html = 'a.html'\noutput.publish = true\nchance.off = '0%'\nwaits.pet.from = 'off'";
    Folder::with(&[("tables.toml", config)])
        .run(&["gen"])
        .expect(2, &["tables.toml:4:", "never", "help:"]);
}

#[test]
fn notes_go_under_their_headings_and_change_no_digest() {
    let tables = "[chance]\ncrit = ['5%', '9%']\nhidden = '1%'
        [drops.item]\nzombie = [{ item = 'Ash', level = '0..9' }, { item = 'Sun', level = '10+' }]";
    let publish = "publish = ['crit[1]', 'zombie']";
    let noted = page(&format!(
        "{publish}\nnote = \"As of\\r\\nMay.\\r\\n \\r\\n\\r\\nBy law.\"\n{tables}
        [notes]\nCRIT = 'Any rank.'\n'crit[0]' = 'Secret'\n'crit[1]' = 'Top rank.'\nhidden = 'Secret'\n'zombie[85]' = 'Late.'"
    ));
    assert_has(&noted, &[">As of May.</p>\n<p class=\"note\" dir=\"auto\">By law.</p>"]);
    assert_has(&words(&noted), &["Chance\nAny rank.", "Top rank.", "Level 10 and up\nLate."]);
    assert!(!noted.contains("Secret"));
    let digest = |page: &str| page[page.find("<code>").unwrap()..][..24].to_owned();
    assert_eq!(digest(&noted), digest(&page(&format!("{publish}\n{tables}"))));
}

#[test]
fn a_note_or_a_label_that_fits_nothing_is_refused() {
    for (keys, cause) in [
        ("notes.gemz = 'a'", "did you mean `gems`?"),
        ("notes.Ruby = 'a'", "names no table or wait"),
        ("notes.gems = 'a'\nnotes.GEMS = 'b'", "has a note already"),
        ("output.note = ' '", "empty"),
        ("output.note = 2026-05-01", "in quotes"),
        ("labels.item.Rubi = 'a'", "did you mean `Ruby`?"),
    ] {
        let config = format!("output.report = 'a.md'\n{keys}\n[loot.item]\ngems = {{ Ruby = 1 }}");
        Folder::with(&[("tables.toml", &config)]).run(&["gen"]).expect(2, &[cause]);
    }
}

#[test]
fn a_label_can_be_for_one_group() {
    let text = words(&page(
        "[labels]\ngold = 'Coins'\n[labels.card_rank]\ngold = 'Gold card'
        [loot.item]\npurse = { gold = 1 }\n[loot.card_rank]\npack = { gold = 1, tin = 3 }",
    ));
    assert_has(&text, &["Coins | 100%", "Gold card | 25%"]);
}

#[test]
fn an_items_guarantee_is_its_longest_wait() {
    let text = words(&page(
        "publish = ['banner', 'sparked']
        [pity]\ntop = { base = '10%', hard = 9 }\nhalf = { base = '50%', hard = 2 }\nspark = { base = '0%', hard = 20 }
        [drops.item]
        banner = [{ item = '@tops', weight = '@top' }, { item = 'Scrap', weight = 'rest' }]
        tops = [{ item = 'Hero', weight = '@half' }, { item = 'Monk', weight = 'rest' }]
        sparked = [{ item = 'Hero', chance = '@spark' }, { item = '@banner' }]",
    ));
    // Two top prizes take at most 2 × 9 attempts, which is before the spark.
    let ends = |start| {
        let lines = text.lines().filter(|it| it.starts_with(start));
        lines.filter_map(|it| Some(it.split_once("| attempt ")?.1)).collect::<Vec<_>>()
    };
    assert_eq!(ends("Hero |"), ["18", "18"]);
}

#[test]
fn every_bar_of_a_chart_is_in_text() {
    for tables in [
        "dice.a = 'x6'",
        "dice.a = 'x20+x10'",
        "dice.a = 'd1000'",
        "dice.a = 'd20*d20'",
        "pity.a = { base = '0.1%', soft = 333, step = '1%', hard = 451 }",
        "waits.a = { from = '1/300' }",
    ] {
        let (section, key) = tables.split_once('.').unwrap();
        let page = page(&format!("[{section}]\n{key}"));
        let text = words(&page);
        let tips =
            page.split("><title>").skip(1).filter_map(|it| it.split_once("</")?.0.split_once(": "));
        let chances: Vec<_> = tips.map(|(_, chance)| chance.replace("&gt;", "&#62;")).collect();
        assert!(chances.len() > 20, "{tables}");
        for chance in chances.iter().filter(|it| *it != "0%" && it.ends_with('%')) {
            assert_has(&text, &[&format!("| {chance}")]);
        }
    }
}

#[test]
fn an_exploding_die_keeps_its_shape() {
    // An x6 gives 7 by a 6 and then a 1, and never gives 6.
    let text = words(&page("[dice]\na = 'x6'\nb = 'x20+x10'"));
    assert_has(
        &text,
        &["5 | 16.667% | 33.333%\n7 | 2.7778% | 16.667%", "2 | 0.5% | 100%\n3 | 1% |"],
    );
    assert!(!text.contains("group"), "{text}");
}

#[test]
fn a_curve_says_where_it_climbs_and_how_it_goes_on() {
    let text = words(&page(
        "[pity]\nsoft = { base = '0.6%', soft = 74, step = '6%', hard = 90 }\nopen = { attempts = ['1%', '1%', '30%'] }
        [chance]\nplain = '5%'",
    ));
    assert_has(
        &text,
        &["climb at attempt 74, from 0.6% to 6.6%.", "From attempt 3 on, the chance stays at 30%."],
    );
    assert_has(&text, &["and later | 30% | never certain"]);
    assert!(!text.contains("whatever came before"));
}
