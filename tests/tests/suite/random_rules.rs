//! Random rules with names, branches and pools, against a brute force that lists every hand.

use std::collections::BTreeMap;
use std::rc::Rc;

use prd_tables::{Seed, below};
use prd_tables_build::__tool::{Analysis, Budget};

use crate::brute_force::{FAINT, Roll, Term, meets, sorted};
use crate::random_rolls::{FORMS, assert_agrees, compose, plain};

/// Each sorted hand, with its chance. A number is a hand of one.
type Hands = BTreeMap<Vec<i64>, f64>;

/// A roll's text, and its hands given those that the names in reach stand for.
#[derive(Clone)]
struct Rule {
    text: String,
    hands: Rc<Walk>,
}

type Walk = dyn Fn(&[Vec<i64>]) -> Hands;

fn rule(text: String, hands: impl Fn(&[Vec<i64>]) -> Hands + 'static) -> Rule {
    Rule { text, hands: Rc::new(hands) }
}

fn certain(hand: Vec<i64>) -> Hands {
    Hands::from([(sorted(&hand), 1.0)])
}

fn then(first: &Hands, next: impl Fn(&[i64]) -> Hands) -> Hands {
    let mut all = Hands::new();
    for (hand, chance) in first {
        for (hand, share) in next(hand).into_iter().filter(|(_, share)| chance * share > FAINT) {
            *all.entry(hand).or_default() += chance * share;
        }
    }
    all
}

fn together(a: &Hands, b: &Hands) -> Hands {
    then(a, |a| then(b, |b| certain([a, b].concat())))
}

fn hands_of(roll: &Roll) -> Hands {
    roll.odds.iter().map(|(&total, &chance)| (vec![total], chance)).collect()
}

impl Rule {
    fn roll(&self, names: &[Vec<i64>]) -> Roll {
        let odds =
            (self.hands)(names).into_iter().map(|(hand, chance)| (hand[0], chance)).collect();
        Roll { text: self.text.clone(), odds }
    }

    fn map(self, text: String, number: impl Fn(&[i64]) -> i64 + 'static) -> Self {
        rule(text, move |names| then(&(self.hands)(names), |hand| certain(vec![number(hand)])))
    }
}

struct Writer {
    seed: Seed,
    draws: u32,
    /// For each name in reach, whether it is a pool.
    names: Vec<bool>,
    /// How many more dice it may write, and how many of them may explode.
    dice: u32,
    explosions: u32,
}

impl Writer {
    fn pick(&mut self, choices: u32) -> usize {
        self.draws += 1;
        below(choices, self.seed.bits([self.draws, 0, 0, 0])) as usize
    }

    fn name(&mut self, is_pool: bool) -> Option<Rule> {
        let fitting: Vec<usize> =
            (0..self.names.len()).filter(|&index| self.names[index] == is_pool).collect();
        let index = *fitting.get(self.pick(fitting.len() as u32))?;
        Some(rule(format!("@n{index}"), move |names| certain(names[index].clone())))
    }

    fn die(&mut self) -> Rule {
        let Some(dice) = self.dice.checked_sub(1) else {
            let number = self.pick(4) as i64;
            return rule(number.to_string(), move |_| certain(vec![number]));
        };
        self.dice = dice;
        let listed = |text: &str, faces: Vec<i64>, explode| {
            let term = Term {
                count: 1,
                faces,
                reroll: None,
                explode,
                clamp: None,
                keep: None,
                successes: None,
            };
            Roll { text: text.to_owned(), ..term.roll() }
        };
        let roll = match self.pick(6) {
            0 | 1 if self.explosions > 0 => {
                self.explosions -= 1;
                let face = [2, -2][self.pick(2)];
                let faces = [vec![1; 999], vec![face]].concat();
                listed(&format!("(d[1:999,{face}]!!={face})"), faces, Some(("!!", ("=", face))))
            }
            2 => listed("(d[-1..0:2,3,4:0])", vec![-1, -1, 0, 0, 3], None),
            choice => plain(2 + choice as i64 % 3),
        };
        let hands = hands_of(&roll);
        rule(format!("({})", roll.text), move |_| hands.clone())
    }

    fn named(&mut self, depth: u32, body: fn(&mut Self, u32) -> Rule) -> Rule {
        let is_pool = self.pick(2) == 0;
        let value = if is_pool { self.pool(depth - 1) } else { self.number(depth - 1) };
        self.names.push(is_pool);
        let body = body(self, depth - 1);
        self.names.pop();
        rule(format!("(let @n{}={}; {})", self.names.len(), value.text, body.text), move |names| {
            then(&(value.hands)(names), |hand| (body.hands)(&[names, &[hand.to_vec()]].concat()))
        })
    }

    fn count(&mut self, depth: u32) -> Rule {
        let number = self.number(depth.min(1));
        let text = format!("min(abs({}),2)", number.text);
        number.map(text, |hand| hand[0].abs().min(2))
    }

    fn member(&mut self, depth: u32) -> Rule {
        if self.pick(2) == 0 { self.pool(depth) } else { self.number(depth) }
    }

    fn pool(&mut self, depth: u32) -> Rule {
        let (choice, inner) = (self.pick(7), depth.saturating_sub(1));
        if let Some(name) = self.name(true).filter(|_| choice < 3 || depth == 0) {
            return name;
        }
        let (count, member) = match choice {
            _ if depth == 0 => (rule("3".into(), |_| certain(vec![3])), self.die()),
            0 | 3 => return self.named(depth, Self::pool),
            4 => (self.count(inner), self.member(inner)),
            5 => (rule("2".into(), |_| certain(vec![2])), self.member(inner)),
            _ => {
                let (a, b) = (self.member(inner), self.member(inner));
                let text = format!("[{}, {}]", a.text, b.text);
                return rule(text, move |names| together(&(a.hands)(names), &(b.hands)(names)));
            }
        };
        rule(format!("({}#{})", count.text, member.text), move |names| {
            let one = (member.hands)(names);
            then(&(count.hands)(names), |count| {
                (0..count[0]).fold(certain(vec![]), |all, _| together(&all, &one))
            })
        })
    }

    fn selection(&mut self, depth: u32) -> Rule {
        let pool = self.pool(depth);
        let (keep, n) = (self.pick(8), 1 + self.pick(2));
        let counts = keep == 0 || (keep < 6 && self.pick(3) == 0);
        let name = ["", "kh", "kl", "dl", "dh", "dl1dh", "max", "sum"][keep];
        let text = match (keep, if counts { "cs>=2f<=0" } else { "" }) {
            (6.., _) => format!("{name}({})", pool.text),
            (0, cs) => format!("({{{}}}{cs})", pool.text),
            (_, cs) => format!("([{}]{name}{n}{cs})", pool.text),
        };
        pool.map(text, move |hand| {
            let (rising, falling) = (hand.iter().copied(), hand.iter().copied().rev());
            let kept: Vec<i64> = match name {
                "kh" => falling.take(n).collect(),
                "kl" => rising.take(n).collect(),
                "dl" => rising.skip(n).collect(),
                "dh" => falling.skip(n).collect(),
                "dl1dh" => rising.skip(1).rev().skip(n).collect(),
                "max" => falling.take(1).collect(),
                _ => rising.collect(),
            };
            let score =
                |value| i64::from(meets((">=", 2), value)) - i64::from(meets(("<=", 0), value));
            kept.into_iter().map(|value| if counts { score(value) } else { value }).sum()
        })
    }

    fn number(&mut self, depth: u32) -> Rule {
        let choice = self.pick(8);
        if depth == 0 {
            return match self.name(false) {
                Some(name) if choice < 4 => name,
                _ if choice < 7 && self.names.contains(&true) => self.selection(0),
                _ => self.die(),
            };
        }
        match choice {
            0 | 1 => self.named(depth, Self::number),
            2 | 3 => self.selection(depth),
            4 => {
                let [test, yes, no] = [(); 3].map(|()| self.number(depth - 1));
                let text = format!("if({0}>2, {1}, {0}=2, 7, {2})", test.text, yes.text, no.text);
                rule(text, move |names| {
                    let [test, yes, no] = [&test, &yes, &no].map(|rule| (rule.hands)(names));
                    let rest =
                        then(
                            &test,
                            |again| if again[0] == 2 { certain(vec![7]) } else { no.clone() },
                        );
                    then(&test, |first| if first[0] > 2 { yes.clone() } else { rest.clone() })
                })
            }
            5 => {
                let (count, is_binom) = (self.count(depth - 1), self.pick(2) == 0);
                let times = &count.text;
                let text = if is_binom {
                    format!("binom({times}, d3>1)")
                } else {
                    format!("(({times})d3kl1)")
                };
                rule(text, move |names| {
                    let dice = |count: &[i64]| {
                        (0..count[0])
                            .fold(certain(vec![]), |all, _| together(&all, &hands_of(&plain(3))))
                    };
                    then(&then(&(count.hands)(names), dice), |hand| {
                        let successes = hand.iter().filter(|&&face| face > 1).count() as i64;
                        certain(vec![if is_binom {
                            successes
                        } else {
                            hand.first().copied().unwrap_or(0)
                        }])
                    })
                })
            }
            _ => {
                let (form, a, b) =
                    (self.pick(FORMS.into()) as u8, self.number(depth - 1), self.number(depth - 1));
                let blank =
                    |rule: &Rule| Roll { text: format!("({})", rule.text), odds: BTreeMap::new() };
                let text = compose(form, &blank(&a), &blank(&b), 2).text;
                rule(text, move |names| hands_of(&compose(form, &a.roll(names), &b.roll(names), 2)))
            }
        }
    }
}

#[test]
fn the_engine_agrees_with_brute_force() {
    const CASES: u64 = 1500;
    let (mut closed, mut open) = (0, 0);
    for case in 0..CASES {
        let explosions = (case % 3) as u32;
        let mut writer =
            Writer { seed: Seed::new(case), draws: 0, names: Vec::new(), dice: 4, explosions };
        let rule = writer.named(3 + u32::from(case % 5 == 0), Writer::number);
        let table = match Analysis::literal(&rule.text, &mut Budget::for_macro()) {
            Ok(roll) => roll.table,
            Err(error) => {
                let causes =
                    ["every die is dropped", "no rolls", "limit", "one total", "one number"];
                assert!(causes.iter().any(|cause| error.to_string().contains(cause)), "{error}");
                continue;
            }
        };
        assert_agrees(&table, &rule.roll(&[]));
        if rule.text.contains("!!") {
            open += 1;
        } else {
            closed += 1;
            Analysis::with_fractions(&rule.text).unwrap();
        }
    }
    assert!(closed >= CASES / 3 && open >= CASES / 4, "{closed} closed and {open} open");
}
