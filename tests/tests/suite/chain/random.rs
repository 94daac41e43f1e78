//! Seeded random lists, against the oracle and against the runtime's rolls.

use std::collections::BTreeMap;

use prd_tables::{Catalog, Seed, below};
use prd_tables_build::__tool::{Circumstances, read_config};

use super::oracle::{ITEMS, Lists, Memory};
use super::{assert_near, solve};
use crate::waits::ask;

const CASES: u32 = 400;

type Bag = [u32; ITEMS.len()];

/// A list, from a memory that it can come to, with every step from there on.
struct Case {
    text: String,
    circumstances: Circumstances,
    steps: Vec<Vec<(usize, Bag, f64)>>,
}

fn cases() -> impl Iterator<Item = (u32, Case)> {
    (0..CASES).filter_map(|number| {
        let lists = Lists::random(number);
        let text = crate::literally(&lists.toml());
        let config = read_config(&text, "").ok()?;
        let prd_tables_build::__tool::Table::Drops(list) = crate::find(&config, "t2") else {
            return None;
        };
        let list = &list.group.lists[list.index];
        (list.remembers && !list.is_by_level).then_some(())?;
        let mut memory = Memory::new();
        for _ in 0..number % 3 {
            memory = lists.endings(&memory).pop_last().unwrap().0.0;
        }
        let (mut memories, mut steps) = (vec![memory.clone()], Vec::new());
        while let Some(memory) = memories.get(steps.len()).filter(|_| steps.len() < 100) {
            let endings = lists.endings(memory);
            let step = |((memory, bag), chance): ((Memory, Bag), f64)| {
                let known = memories.iter().position(|known| *known == memory);
                memories.extend(known.is_none().then_some(memory));
                (known.unwrap_or(memories.len() - 1), bag, chance)
            };
            steps.push(endings.into_iter().map(step).collect());
        }
        let circumstances = Circumstances { luck: lists.luck, level: 0, memory };
        println!("{number}: {circumstances:?}\n{text}");
        (steps.len() == memories.len()).then_some((number, Case { text, circumstances, steps }))
    })
}

/// Staying put half of the time keeps the long run, and takes away any period. Squaring then finds it.
fn long_run(steps: &[Vec<(usize, Bag, f64)>]) -> Vec<f64> {
    let mut matrix = vec![vec![0.0; steps.len()]; steps.len()];
    for (from, steps) in steps.iter().enumerate() {
        matrix[from][from] = 0.5;
        steps.iter().for_each(|&(to, _, chance)| matrix[from][to] += chance / 2.0);
    }
    for _ in 0..20 {
        let squared = |row: &Vec<f64>| {
            let (mut sums, total) = (vec![0.0; row.len()], row.iter().sum::<f64>());
            for (chance, onward) in row.iter().zip(&matrix).filter(|(chance, _)| **chance > 1e-100)
            {
                sums.iter_mut().zip(onward).for_each(|(sum, next)| *sum += chance * next / total);
            }
            sums
        };
        matrix = matrix.iter().map(squared).collect();
    }
    matrix.swap_remove(0)
}

#[test]
fn both_figures_match_brute_force() {
    let mut checked = 0;
    for (_, Case { text, circumstances, steps }) in cases() {
        let ((nothing, found), shares) =
            (solve(&crate::config(&text), "t2", &circumstances), long_run(&steps));
        let mean = |steps: &[(usize, Bag, f64)], of: &dyn Fn(&Bag) -> u32| {
            steps.iter().map(|(_, bag, chance)| chance * f64::from(of(bag))).sum::<f64>()
        };
        assert_near(nothing, mean(&steps[0], &|bag| u32::from(*bag == Bag::default())));
        for (item, name) in ITEMS.into_iter().enumerate() {
            let most = steps.iter().flatten().map(|(_, bag, _)| bag[item]).max();
            assert_eq!(found.contains_key(name), most > Some(0), "{name}");
            let Some(&(next, Some(overall))) = found.get(name) else { continue };
            assert_near(next.chance, mean(&steps[0], &|bag| bag[item].min(1)));
            assert_near(next.mean, mean(&steps[0], &|bag| bag[item]));
            let counts = || {
                steps[0].iter().map(|(_, bag, _)| u64::from(bag[item])).filter(|&count| count > 0)
            };
            assert_eq!(
                [next.min, next.max],
                [counts().min(), counts().max()].map(Option::unwrap_or_default)
            );
            let each = steps
                .iter()
                .zip(&shares)
                .map(|(steps, share)| share * mean(steps, &|bag| bag[item]));
            assert_near(overall.mean, each.sum());
            assert_eq!(overall.is_single, most == Some(1), "{name}");
        }
        checked += 1;
    }
    assert!(checked > CASES / 5, "{checked}");
}

#[test]
fn waits_match_brute_force() {
    let (mut solved, mut endless) = (0, 0);
    for (number, Case { text, circumstances, steps }) in cases() {
        let pick = |nth, cases: u32| below(cases, Seed::new(28).bits([number, nth, 0, 0])) as usize;
        let can_drop = |&item: &usize| steps.iter().flatten().any(|(_, bag, _)| bag[item] > 0);
        let wanted: Vec<usize> =
            (0..ITEMS.len()).filter(can_drop).skip(pick(0, 2)).take(1 + pick(1, 3)).collect();
        let Some(tallied) = (0..ITEMS.len()).rfind(can_drop).filter(|_| !wanted.is_empty()) else {
            continue;
        };
        let (any, gate) = (pick(2, 3) == 0, [1.0, 0.75][pick(3, 2)]);
        let counts: Vec<u32> = (0..if any { 1 } else { wanted.len() as u32 })
            .map(|nth| [1, 1, 1, 2, 3][pick(4 + nth, 5)])
            .collect();
        let memory = circumstances.memory.iter().map(|(name, value)| format!("'{name}' = {value}"));
        let keys = format!(
            "from = ['{}%', 't2'], get = {:?}, any = {any}, count = {counts:?}, tally = '{}', luck = {}, memory = {{ {} }}",
            100.0 * gate,
            wanted.iter().map(|&item| ITEMS[item]).collect::<Vec<_>>(),
            ITEMS[tallied],
            circumstances.luck,
            memory.collect::<Vec<_>>().join(", ")
        );
        println!("{keys}");
        let found = ask(&text, &keys);

        let (mut players, mut done, mut mean, mut tally, mut attempt) =
            (BTreeMap::from([((0, [0; 3]), 1.0)]), 0.0, 0.0, 0.0, 0);
        let mut left_by = Vec::new();
        while attempt < 600
            && (players.values().sum::<f64>() > 1e-13 || (attempt < 50 && !players.is_empty()))
        {
            let mut next = BTreeMap::new();
            for ((memory, had), share) in players {
                *next.entry((memory, had)).or_default() += share * (1.0 - gate);
                mean += share;
                for (to, bag, chance) in &steps[memory] {
                    let (mut has, share) = (had, share * gate * chance);
                    for (nth, &item) in wanted.iter().enumerate() {
                        let nth = if any { 0 } else { nth };
                        has[nth] = counts[nth].min(has[nth] + bag[item]);
                    }
                    tally += share * f64::from(bag[tallied]);
                    *if has[..counts.len()] == counts {
                        &mut done
                    } else {
                        next.entry((*to, has)).or_default()
                    } += share;
                }
            }
            next.retain(|_, share| *share > 0.0);
            (players, attempt) = (next, attempt + 1);
            left_by.push(players.values().sum::<f64>());
            found.iter().for_each(|found| assert_near(found.chance_within(attempt), done));
        }
        match found {
            Ok(found) if attempt < 600 => {
                assert_near(found.mean, mean);
                assert_near(found.tally[0], tally);
                assert_eq!(found.longest, players.is_empty().then_some(attempt));
                solved += 1;
            }
            Ok(_) => assert!(left_by[599] < 0.9 * left_by[299]),
            Err(fault) => {
                assert!(
                    fault.cause().contains("never end") && left_by[599] > 0.5 * left_by[499],
                    "{fault}"
                );
                endless += 1;
            }
        }
    }
    assert!(solved > CASES / 10 && endless > 0, "{solved}, {endless}");
}

#[test]
fn rolls_come_as_often_as_the_odds_say() {
    const ROLLS: u32 = 2000;
    for (number, Case { text, circumstances, .. }) in cases() {
        let (_, odds) = solve(&crate::config(&text), "t2", &circumstances);
        let (list, mut given) =
            (Catalog::load(&text).unwrap().list("t2", 0).unwrap(), BTreeMap::<_, u32>::new());
        for roll in 0..ROLLS {
            let (mut memory, mut bag) = (circumstances.memory.clone(), BTreeMap::new());
            let bits = Seed::new(29).bits([number, roll, 0, 0]);
            list.roll_with(
                &mut memory,
                circumstances.luck,
                |_| true,
                bits,
                |item, _| _ = bag.insert(item, 1),
            );
            bag.into_keys().for_each(|item| *given.entry(item).or_default() += 1);
        }
        assert!(given.keys().all(|item| odds.contains_key(*item)));
        for (name, (next, _)) in &odds {
            let share = f64::from(given.get(&**name).copied().unwrap_or(0)) / f64::from(ROLLS);
            let deviation = (next.chance * (1.0 - next.chance) / f64::from(ROLLS)).sqrt();
            crate::assert_close(share, next.chance, 5.0 * deviation);
        }
    }
}
