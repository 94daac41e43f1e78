//! The JSON for peers in other languages. `docs/porting.md` specifies it.
//!
//! It is laid out here, not by a pretty-printer, to keep each row on one line of a diff.

use prd_tables::Chance;
use prd_tables_build::__tool::{
    Analysis, Config, Curve, DropGroup, DropList, Entry, Layout, Levels, ListRecord, LootTable,
    Outcome, PityTable, Record, RuleRecord, Table, thresholds,
};
use prd_tables_build::DiceTable;
use serde_json::json;

use crate::render::joined;

/// The start of the file. `gen` knows its own files by it, so it never changes.
pub const HEADER: &str = "{\n  \"generator\": \"prd-tables gen\",";
const FORMAT: u32 = 1;

pub fn render(config: &Config) -> String {
    let mut sections = vec![("chances", Vec::new()), ("dice", Vec::new())];
    for Entry { name, is_list, tables, .. } in &config.entries {
        let (keys, mut values): (Vec<_>, Vec<_>) = tables.iter().map(table).unzip();
        let value = if *is_list { block('[', values.into_iter(), ']') } else { values.remove(0) };
        let field = format!("\"{name}\": {value}");
        match sections.iter_mut().find(|(key, _)| *key == keys[0]) {
            Some((_, fields)) => fields.push(field),
            None => sections.push((keys[0], vec![field])),
        }
    }
    let mut fields =
        vec![format!("\"format\": {FORMAT}"), format!("\"digest\": \"{}\"", config.digest())];
    for (key, entries) in sections {
        fields.push(format!("\"{key}\": {}", block('{', entries.into_iter(), '}')));
    }
    let by_level = config.entries.iter().filter_map(|entry| {
        let Levels { name, values, .. } = entry.levels.as_ref()?;
        Some(format!("\"{}\": {{ \"name\": \"{name}\", \"values\": {values:?} }}", entry.name))
    });
    let by_level: Vec<String> = by_level.collect();
    if !by_level.is_empty() {
        fields.push(format!("\"levels\": {}", block('{', by_level.into_iter(), '}')));
    }
    if !config.drop_groups.is_empty() {
        let groups = config.drop_groups.iter().map(|group| drop_group(group));
        fields.push(format!("\"drop_groups\": {}", block('{', groups, '}')));
    }
    if !config.enums.is_empty() {
        let enums = config
            .enums
            .iter()
            .map(|group| format!("\"{}\": {}", group.name, names(group.variants.iter())));
        fields.push(format!("\"enums\": {}", block('{', enums, '}')));
    }
    if config.standard {
        let percents = (0..=100).map(|percent| chance(Chance::from_percent(percent)));
        fields.push(format!("\"percents\": {}", block('[', percents, ']')));
    }
    format!("{HEADER}\n  {}\n}}\n", fields.join(",\n").replace('\n', "\n  "))
}

/// The key of a table's section, and its value.
fn table(table: &Table) -> (&'static str, String) {
    match table {
        &Table::Chance(ppm) | &Table::Prd(ppm) | &Table::Quota(ppm) => {
            ("chances", chance(Chance::from_ppm(ppm)))
        }
        Table::Dice(roll) => ("dice", dice(roll)),
        Table::Pity(table) => ("pity", pity(table)),
        Table::Drops(list) => ("drops", drop_list(list)),
        Table::Loot(table) => ("loot", loot(table)),
    }
}

fn chance(chance: Chance) -> String {
    format!("{{ \"ppm\": {}, \"step\": \"{}\" }}", chance.ppm(), chance.step())
}

fn dice(analysis: &Analysis) -> String {
    let fields = [format!("\"roll\": {}", json!(analysis.roll))];
    block('{', fields.into_iter().chain(pairs(&analysis.table)), '}')
}

fn pity(table: &PityTable) -> String {
    let Curve { listed, base, step, soft, hard } = &table.curve;
    let fields = [
        format!("\"curve\": {}", json!(table.keys)),
        format!("\"digest\": \"{}\"", table.curve.digest()),
        format!(
            "\"listed\": {}",
            block('[', listed.iter().map(|threshold| format!("\"{threshold}\"")), ']')
        ),
        format!("\"base\": \"{base}\""),
        format!("\"step\": \"{step}\""),
        format!("\"soft\": {soft}"),
        format!("\"hard\": {}", json!(hard)),
    ];
    block('{', fields.into_iter(), '}')
}

fn loot(table: &LootTable) -> String {
    let fields = [
        format!("\"enum\": \"{}\"", table.group.name),
        format!("\"outcomes\": {}", names(table.outcomes())),
    ];
    block('{', fields.into_iter().chain(pairs(&table.indexes)), '}')
}

fn drop_list(list: &DropList) -> String {
    let (name, index, list) = (&list.group.outcomes.name, list.index, list.list());
    let sorts = [("by_level", list.is_by_level), ("remembers", list.remembers)];
    let sorts =
        sorts.iter().filter(|(_, is_so)| *is_so).map(|(key, _)| format!(", \"{key}\": true"));
    let (digest, sorts) = (list.digest, joined(sorts, ""));
    format!("{{ \"enum\": \"{name}\", \"digest\": \"{digest}\", \"list\": {index}{sorts} }}")
}

fn drop_group(group: &DropGroup) -> String {
    let layout = Layout::new(group);
    let lists = layout.lists.iter().map(|&record| list(record, &layout));
    let counts = group.counts.iter().map(|count| block('{', pairs(count).into_iter(), '}'));
    let mut fields = vec![
        format!("\"lists\": {}", block('[', lists, ']')),
        format!("\"counts\": {}", block('[', counts, ']')),
    ];
    if !(group.rules.is_empty() && group.counters.is_empty()) {
        let rules = layout.rules.iter().map(|&record| rule(record, &layout));
        let counters = group.counters.iter().map(|name| json!(name).to_string());
        fields.extend([
            format!("\"rules\": {}", block('[', rules, ']')),
            format!("\"curves\": {}", block('[', group.curves.iter().map(pity), ']')),
            format!("\"counters\": {}", block('[', counters, ']')),
        ]);
    }
    format!("\"{}\": {}", group.outcomes.name, block('{', fields.into_iter(), '}'))
}

fn list(record: ListRecord, layout: &Layout) -> String {
    let [first, first_weighted, end] = record.bounds().map(|row| row as usize);
    let (own, weighted) = (&layout.rows[first..first_weighted], &layout.rows[first_weighted..end]);
    let (own, bands) =
        if record.has(ListRecord::BANDS) { (&[][..], Some(own)) } else { (own, None) };
    let rows = [("own", own), ("weighted", weighted)]
        .map(|(key, rows)| format!("\"{key}\": {}", block('[', rows.iter().map(row), ']')));
    let level = [(ListRecord::FIXED, "level"), (ListRecord::COUNTER, "counter")]
        .into_iter()
        .find(|&(flag, _)| record.has(flag))
        .map(|(_, key)| format!("\"{key}\": {}", record.level));
    let band =
        |band: &Record| format!("{{ \"last\": {}, \"list\": {} }}", band.threshold, band.target);
    let bands =
        bands.map(|bands| format!("\"bands\": {}", block('[', bands.iter().map(band), ']')));
    block('{', rows.into_iter().chain(level).chain(bands), '}')
}

fn rule(rule: RuleRecord, layout: &Layout) -> String {
    let RuleRecord { curve, misses, once, resets: [first, end], level, amount, .. } = rule;
    let numbers = [
        (RuleRecord::CURVE, "curve", curve),
        (RuleRecord::CURVE, "misses", misses),
        (RuleRecord::ONCE, "once", once),
        (RuleRecord::UP | RuleRecord::DOWN | RuleRecord::TO, "moves", level),
        (RuleRecord::UP, "up", amount),
        (RuleRecord::DOWN, "down", amount),
        (RuleRecord::TO, "to", amount),
    ];
    let numbers = numbers.into_iter().filter(|&(flag, ..)| rule.has(flag));
    let numbers = numbers.map(|(_, key, number)| format!("\"{key}\": {number}"));
    let switches = [
        (RuleRecord::REST, "rest"),
        (RuleRecord::NO_REPEATS, "no_repeats"),
        (RuleRecord::REFILLS, "refills"),
    ];
    let switches = switches.map(|(flag, key)| format!("\"{key}\": {}", rule.has(flag)));
    let resets = format!("\"resets\": {:?}", &layout.resets[first as usize..end as usize]);
    format!("{{ {} }}", joined(numbers.chain(switches).chain([resets]), ", "))
}

fn row(row: &Record) -> String {
    let Record { threshold, target, low, high, .. } = row;
    let keys = [(Record::ITEM, "item"), (Record::TABLE, "table"), (Record::DISTINCT, "distinct")];
    let gives = keys.into_iter().find(|&(flag, _)| row.has(flag));
    let gives = gives.map_or(String::new(), |(_, key)| format!("\"{key}\": {target}, "));
    let count = if row.has(Record::ROLLED) {
        format!("\"roll\": {low}")
    } else {
        format!("\"range\": [{low}, {high}]")
    };
    let rule = row.rule().map_or(String::new(), |rule| format!(", \"rule\": {rule}"));
    let is_lucky = row.has(Record::LUCKY);
    format!("{{ \"threshold\": \"{threshold}\", \"lucky\": {is_lucky}, {gives}{count}{rule} }}")
}

fn names<'o>(outcomes: impl Iterator<Item = &'o Outcome>) -> String {
    block('[', outcomes.map(|outcome| json!(outcome.name).to_string()), ']')
}

/// The fields that say which bits roll what.
fn pairs(table: &DiceTable) -> [String; 2] {
    let pairs = thresholds(table).pairs().map(|(total, last)| format!("[{total}, \"{last}\"]"));
    [
        format!("\"digest\": \"{}\"", table.digest()),
        format!("\"pairs\": {}", block('[', pairs, ']')),
    ]
}

fn block(open: char, lines: impl Iterator<Item = String>, close: char) -> String {
    match joined(lines, ",\n") {
        body if body.is_empty() => format!("{open}{close}"),
        body => format!("{open}\n  {}\n{close}", body.replace('\n', "\n  ")),
    }
}
