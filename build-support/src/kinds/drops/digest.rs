//! A list's digest, as `docs/porting.md` specifies it. It is a Merkle hash, so shared tables cost nothing.

use super::list::{Count, DropGroup, Form, Gives, LevelFrom, List};
use super::rule::{Move, Rule};
use crate::base::fnv::Fnv;

/// That of a list which may roll those already in `group`. `curves` are the digests of the group's.
pub(super) fn of(list: &List, group: &DropGroup, curves: &[u64]) -> u64 {
    let mut digest = Fnv::new();
    if let Form::Bands(from, bands) = &list.form {
        let (kind, value) = match *from {
            LevelFrom::Caller => (0, 0),
            LevelFrom::Fixed(level) => (1, level.into()),
            LevelFrom::Counter(counter) => (2, Fnv::of(group.counters[counter].as_bytes())),
        };
        let bands = bands.iter().flat_map(|band| [band.last.into(), group.lists[band.list].digest]);
        write(&mut digest, &[3, kind], [value].into_iter().chain(bands));
    }
    let pick = if list.form == Form::Curves { 2 } else { 1 };
    let rows =
        list.own.iter().map(|row| (0, row)).chain(list.weighted.iter().map(|row| (pick, row)));
    for (part, row) in rows {
        write(&mut digest, &[part, u8::from(row.is_lucky)], [row.threshold]);
        let gives = match row.gives {
            Gives::Nothing => (0, 0),
            Gives::Item(variant) => (1, Fnv::of(group.outcomes.variants[variant].name.as_bytes())),
            Gives::List(index) => (2, group.lists[index].digest),
            Gives::Distinct(index) => (3, group.lists[index].digest),
        };
        let count = match row.count {
            Count::Range(low, high) => (0, u64::from(low) | u64::from(high) << 32),
            Count::Dice(index) => (1, group.counts[index].digest()),
        };
        for (kind, value) in [gives, count] {
            write(&mut digest, &[kind], [value]);
        }
        if let Some(rule) = row.rule {
            write_rule(&mut digest, &group.rules[rule], &group.counters, curves);
        }
    }
    digest.finish()
}

fn write_rule(digest: &mut Fnv, rule: &Rule, counters: &[String], curves: &[u64]) {
    let name = |counter: usize| Fnv::of(counters[counter].as_bytes());
    let flags = u8::from(rule.is_rest) + 2 * u8::from(rule.no_repeats) + 4 * u8::from(rule.refills);
    let (level, step) = rule.moves.unzip();
    let (kind, amount) = match step {
        None => (0, 0),
        Some(Move::Up(steps)) => (1, steps),
        Some(Move::Down(steps)) => (2, steps),
        Some(Move::To(level)) => (3, level),
    };
    let (curve, misses) = rule.curve.unzip();
    let names = [level, misses, rule.once].map(|counter| counter.map_or(0, name));
    write(digest, &[255, flags, kind], [amount.into()].into_iter().chain(names));
    write(digest, &[], [curve.map_or(0, |curve| curves[curve]), rule.resets.len() as u64]);
    write(digest, &[], rule.resets.iter().copied().map(name));
}

fn write(digest: &mut Fnv, bytes: &[u8], numbers: impl IntoIterator<Item = u64>) {
    digest.write(bytes);
    numbers.into_iter().for_each(|number| digest.write(&number.to_le_bytes()));
}
