//! What a heading says that its column holds.

use prd_tables_build::__tool::{ROW_KEYS, constant_name, near_miss};

const COUNTS: [&str; 4] = ["count", "quantity", "amount", "qty"];
const VAGUE: [&str; 2] = ["name", "id"];
const NOTES: &str = "note notes comment comments remark remarks description desc memo todo \
    notiz notizen kommentar bemerkung nota notas commentaire comentario примечание комментарий 备注 備考";
/// Words that suggest a key, beside a row key's other names. They are offered, and never taken unasked.
const HINTS: [(&str, &str); 5] = [
    ("chance", "prob odds percent percentage pct per droprate dropchance"),
    ("table", "list monster enemy boss mob npc source entry creature class chest banner"),
    ("item", "reward loot drop prize"),
    ("pick", "group pool slot"),
    ("count", "num stack"),
];
/// The keys whose two columns give one key of a row.
pub const RANGES: [(&str, [&str; 2]); 2] =
    [("count", ["min", "max"]), ("level", ["min_level", "max_level"])];

/// All that a column can hold.
pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
    let ends = RANGES.into_iter().flat_map(|(_, ends)| ends);
    ["table"].into_iter().chain(ROW_KEYS.iter().map(|key| key.name)).chain(["pick"]).chain(ends)
}

/// `MinCount (%)` has `min` and `count`, and `groupid` has `group` and `id`.
pub fn words(heading: &str) -> Vec<String> {
    let name = constant_name(heading).to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric());
    let parts = words.flat_map(|word| {
        let start = ["minimum", "maximum", "min", "max"].iter().find(|end| word.starts_with(*end));
        let stem = VAGUE.iter().find_map(|vague| word.strip_suffix(vague));
        <[_; 2]>::from(word.split_at(start.copied().or(stem).map_or(0, str::len)))
    });
    parts.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

/// The key that a heading spells. `Item #` and `Weight +` are something else.
pub fn key(heading: &str) -> Option<&'static str> {
    let is_ink = |c: &char| !c.is_whitespace() && !"%％()[]:?*_-.".contains(*c);
    let word = heading.chars().filter(is_ink).collect::<String>().to_lowercase();
    let beside = |nouns: &[&str]| {
        nouns.iter().find_map(|noun| word.strip_prefix(noun).or(word.strip_suffix(noun)))
    };
    let level = beside(&["level", "lvl"]);
    let [low, high] = RANGES[usize::from(level.is_some())].1;
    match level.or(beside(&COUNTS)).unwrap_or(&word) {
        "min" | "minimum" => Some(low),
        "max" | "maximum" => Some(high),
        _ if word == "quantity" || word == "amount" => Some("count"),
        _ => keys().find(|key| key.replace('_', "") == word),
    }
}

/// Whether it says only `Name` or `ID`, and not of what.
pub fn is_vague(heading: &str) -> bool {
    words(heading).iter().all(|word| VAGUE.contains(&&**word))
}

/// The key that an unknown heading probably means.
pub fn guess(heading: &str) -> Option<&'static str> {
    let words = words(heading);
    let has = |hints: [&str; 2]| words.iter().any(|word| hints.contains(&&**word));
    // A heading's last word says what it holds, as in `Item rate`. But `Monster name` names a list.
    let (vague, clear): (Vec<_>, Vec<_>) = words.iter().rev().partition(|word| is_vague(word));
    let vague = vague.into_iter().filter(|_| clear.is_empty());
    let hinted = clear.iter().copied().chain(vague).find_map(|word| {
        let named = ROW_KEYS.iter().find(|key| key.other_names.contains(&word.as_str()));
        let hint = HINTS.iter().find(|(_, hints)| hints.split(' ').any(|hint| hint == word));
        keys().find(|key| key == word).or(named.map(|key| key.name)).or(hint.map(|&(key, _)| key))
    });
    let ends = RANGES[usize::from(has(["level", "lvl"]))].1;
    let end = [["min", "minimum"], ["max", "maximum"]].into_iter().position(has);
    key(heading).or(end.map(|end| ends[end])).or(hinted).or_else(|| near_miss(heading, keys()))
}

/// The number in a heading such as `Item3`, which `Item#` stands for.
pub fn number_in(heading: &str, pattern: &str) -> Option<u32> {
    let [heading, pattern] =
        [heading, pattern].map(|text| text.to_lowercase().replace(char::is_whitespace, ""));
    let mut marks = pattern.match_indices('#');
    marks.find_map(|(at, _)| {
        let digits = heading.strip_prefix(&pattern[..at])?.strip_suffix(&pattern[at + 1..])?;
        digits.parse().ok()
    })
}

/// `Designer's notes` does, but `Bank note chance` does not.
pub fn holds_notes(heading: &str) -> bool {
    let (words, is_note) = (words(heading), |word: &String| NOTES.split(' ').any(|n| n == word));
    words.last().is_some_and(is_note) || (words.iter().any(is_note) && guess(heading).is_none())
}
