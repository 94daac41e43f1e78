//! What a heading says that its column holds.

use prd_tables_build::__tool::{ROW_KEYS, constant_name, near_miss};

const COUNTS: [&str; 4] = ["count", "quantity", "amount", "qty"];
const NOTES: &str = "note notes comment comments remark remarks description desc memo todo \
    notiz notizen kommentar bemerkung nota notas commentaire comentario примечание комментарий 备注 備考";
/// Words that suggest a key, beside a row key's other names. They are offered, and never taken unasked.
const HINTS: [(&str, &str); 3] = [
    ("chance", "prob odds percent"),
    ("table", "list monster enemy boss mob npc source"),
    ("item", "reward loot drop"),
];

/// All that a column can hold.
pub fn keys() -> impl Iterator<Item = &'static str> + Clone {
    ["table"].into_iter().chain(ROW_KEYS.iter().map(|key| key.name)).chain(["min", "max"])
}

/// `MinCount (%)` has `min` and `count`.
fn words(heading: &str) -> Vec<String> {
    let name = constant_name(heading).to_lowercase();
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_owned).collect()
}

/// The key that a heading spells. `Item #` and `Weight +` are something else.
pub fn key(heading: &str) -> Option<&'static str> {
    let is_ink = |c: &char| !c.is_whitespace() && !"%％()[]:?*_-.".contains(*c);
    let word = heading.chars().filter(is_ink).collect::<String>().to_lowercase();
    let end = COUNTS.iter().find_map(|count| word.strip_prefix(count).or(word.strip_suffix(count)));
    match end.unwrap_or(&word) {
        "min" | "minimum" => Some("min"),
        "max" | "maximum" => Some("max"),
        _ if word == "quantity" || word == "amount" => Some("count"),
        _ => keys().find(|key| key.replace('_', "") == word),
    }
}

/// The key that an unknown heading probably means.
pub fn guess(heading: &str) -> Option<&'static str> {
    let words = words(heading);
    let has = |hint: &str| words.iter().any(|word| word == hint);
    // A heading's last word says what it holds, as in `Item rate`. But `Monster name` names a list.
    let is_vague = |word: &&String| ["name", "id"].contains(&word.as_str());
    let (vague, clear): (Vec<_>, Vec<_>) = words.iter().rev().partition(is_vague);
    let hinted = clear.into_iter().chain(vague).find_map(|word| {
        let named = ROW_KEYS.iter().find(|key| key.other_names.contains(&word.as_str()));
        let hint = HINTS.iter().find(|(_, hints)| hints.split(' ').any(|hint| hint == word));
        keys().find(|key| key == word).or(named.map(|key| key.name)).or(hint.map(|&(key, _)| key))
    });
    match ["min", "max"].into_iter().find(|end| has(end)) {
        Some(_) if has("level") || hinted == Some("level") => None,
        end => end.or(hinted).or_else(|| near_miss(heading, keys())),
    }
}

/// `Designer's notes` does, but `Bank note chance` does not.
pub fn holds_notes(heading: &str) -> bool {
    let (words, is_note) = (words(heading), |word: &String| NOTES.split(' ').any(|n| n == word));
    words.last().is_some_and(is_note) || (words.iter().any(is_note) && guess(heading).is_none())
}
