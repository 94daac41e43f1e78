//! Help for text that is not the notation, much of which is another roller's.

use super::cursor::{Cursor, END};
use super::{Edit, Faces, Refusal, Span, Term, chance, modifiers, thousands};

const MODIFIERS: &str = "the modifiers are `ro`, `rr`, `!`, `!!`, `!p`, `!o`, `min`, `max`, `kh`, `kl`, `dh`, `dl`, `cs` and `f`";

/// Another roller's words, ours for them, and what they do. A number after them carries over.
const TRANSLATIONS: [(&[&str], &str, &str); 12] = [
    (&["drop lowest", "pl", "-l"], "dl", "to drop the lowest"),
    (&["drop highest", "ph", "-h"], "dh", "to drop the highest"),
    (&["keep highest", "keep best", "keep"], "kh", "to keep the highest"),
    (&["keep lowest", "keep worst"], "kl", "to keep the lowest"),
    (&["t"], "cs>=", "to count successes"),
    (&["tl"], "cs<=", "to count successes"),
    (&["mi"], "min", "for a floor on each die"),
    (&["ma"], "max", "for a ceiling on each die"),
    (&["ir"], "rr<=", "to reroll until clear"),
    (&["reroll"], "ro", "to reroll once"),
    (&["e", "ie", "explode"], "!>=", "to explode"),
    (&["s", "sa", "sd"], "", "since sorting does not change the total"),
];

/// What stands between the ends of a range. Longer spellings come before their prefixes.
const RANGE_SIGNS: [&str; 5] = ["..=", "...", "..", "…", "to"];

/// Refuses unknown letters after a dice term or, for `None`, after a pool.
pub(super) fn check_foreign_modifier(
    cursor: &Cursor<'_>,
    term: Option<&Term>,
) -> Result<(), Refusal> {
    let mut rest = cursor.clone();
    rest.skip_spaces();
    let start = rest.position;
    if term.is_some_and(|term| term.faces == Faces::range(-1, 1)) && rest.eat(".") {
        let blanks = if rest.number()? == Some(1) { "d[-1,0:4,1]" } else { "dF" };
        let help = "list the faces, as in `4d[-1,0:4,1]`";
        let refusal = rest.since(start).refusal("a Fate die takes no variant", help);
        return Err(refusal.offer(
            term.map(|term| term.spans.die.to(rest.since(start)).becomes(blanks)),
            "for those faces",
        ));
    }
    let compounds = cursor.before(start) == '!' && cursor.before(start - 1) == '!';
    if compounds && rest.eat("p") {
        let sign = rest.since(start - 2);
        let refusal = sign.refusal("a die cannot both compound and penetrate", MODIFIERS);
        return Err(refusal.offer([sign.becomes("!p")], "to penetrate, which has the same total"));
    }
    let dash = if rest.eat("-") { "-" } else { "" };
    rest.skip_spaces();
    let mut word = rest.peek_word();
    let is_ours = matches!(modifiers::strip(&word), "" | "and" | "or");
    if is_ours || (!dash.is_empty() && word != "l" && word != "h") {
        return Ok(());
    }
    rest.position += word.len();
    if let Some(end) =
        ["lowest", "highest", "best", "worst"].into_iter().find(|end| rest.eat_token(end))
    {
        word = format!("{word} {end}");
    }
    let letters = rest.since(start);
    let refusal =
        letters.refusal(format!("unknown modifier `{}`", cursor.text(letters)), MODIFIERS);
    let word = format!("{dash}{word}");
    let Some(&(_, ours, purpose)) =
        TRANSLATIONS.iter().find(|(theirs, ..)| theirs.contains(&&*word))
    else {
        let is_label = word.len() > 3 && start > cursor.position;
        return Err(refusal.offer(
            letters.wrapped("[", "]").into_iter().filter(|_| is_label),
            "if it is a label",
        ));
    };
    if word.len() > 3 && rest.peek_token().is_ascii_digit() {
        rest.skip_spaces();
    }
    let top = term.map(|term| term.faces.top());
    let text = match (ours, rest.number()?) {
        ("", _) => String::new(),
        ("!>=", face) if face.is_none() || face == top => "!".to_owned(),
        (_, number) => format!("{ours}{}", number.unwrap_or(1)),
    };
    // After a name, the space must stay.
    let from = if term.is_some() { cursor.position } else { start };
    Err(refusal.offer([rest.since(from).becomes(text)], purpose))
}

/// Refuses what follows a whole operand, when it is no operator. `opener` is the bracket that waits.
pub(super) fn stray(cursor: &Cursor<'_>, wanted: &str, opener: Option<Span>) -> Refusal {
    let spaces = Span { start: cursor.position, end: cursor.position + cursor.spaces() };
    let (here, before) = (cursor.at(spaces.end), cursor.at(spaces.start.saturating_sub(1)).peek());
    let character = Span { start: spaces.end, end: spaces.end + 1 };
    let refusal = |help: &str| here.expected(wanted, help);
    let word = here.peek_word();
    match here.peek() {
        'x' if word == "x" => {
            let help = "`x` is an exploding die, never \"times\": write `*` to multiply";
            let mut after = cursor.at(character.end);
            after.skip_spaces();
            let sign = after.since(spaces.start);
            let repeats = before.is_ascii_digit() && has_dice_next(&after);
            let sides = after.number().ok().flatten();
            let dice = sides.map(|sides| after.since(spaces.start).becomes(format!("d{sides}!")));
            refusal(help)
                .offer(repeats.then(|| sign.becomes("#")), "to roll it that many times")
                .offer([character.becomes("*")], "for \"times\"")
                .offer(dice, "for that many exploding dice")
        }
        _ if RANGE_SIGNS.iter().any(|sign| here.clone().eat_token(sign)) => {
            refusal("a range is a die with those faces, as in `d[3..12]`")
                .offer(as_die(cursor), "for a range")
        }
        _ if ends_a_chance(&here) => refusal(
            "a chance must be a whole condition of `binom` or `if`, as in `binom(10, 25%)` or `if(1 in 4, 2d6, d6)`",
        )
        .offer(
            chance::as_count(cursor, cursor.whole()).map(|count| cursor.whole().becomes(count)),
            "for a count with that average",
        ),
        '.' => refusal("rolls use whole numbers: for half as much again, write it as in `d6*3/2`"),
        '%' => refusal("there is no remainder operator: write it as in `let @n=d100; @n-@n/10*10`"),
        '^' => refusal("there are no powers: name the roll and multiply, as in `let @n=d6; @n*@n`"),
        END => refusal("close each bracket"),
        ')' | ']' | '}' => refusal("match each closing bracket with an opening one"),
        ';' | ':' | '|' => {
            refusal("a table holds one roll, so give each its own, or add them with `+`")
        }
        ',' => {
            let help = "a pool goes in square brackets, as in `[d4,d6]kh1`";
            let pool = opener.filter(|&opener| cursor.text(opener) == "(");
            refusal(help)
                .offer(
                    pool.into_iter().flat_map(|opener| as_brackets(cursor, opener)),
                    "for a pool",
                )
                .offer(thousands::joined(cursor, cursor.whole()), "for thousands")
        }
        '(' | '@' if before == 'd' => refusal(
            "a die's sides are a plain number: choose between dice with `if`, as in `if(d2=1, d4, d8)`",
        ),
        '[' => refusal(
            "a label holds only letters, spaces, `-` and `'`, and faces come straight after `d`",
        )
        .offer((before == 'd').then(|| spaces.becomes("")), "for a die with those faces"),
        '0'..='9' if before == 'd' => {
            refusal("leave spaces out of a dice term").offer([spaces.becomes("")], "with no spaces")
        }
        '!' => refusal("put a modifier straight after its dice, as in `3d6!`")
            .offer([spaces.becomes("")], "to explode"),
        _ if !word.is_empty()
            && !modifiers::spells_dice(&word)
            && modifiers::strip(&word).is_empty() =>
        {
            refusal(
                "put a modifier straight after its dice or its pool, as in `4d6k3` or `[d4,d6]kh1`",
            )
        }
        _ => {
            let help =
                "join the parts with an operator such as `+`, and leave spaces out of a dice term";
            let may_drop = word == "d" && !spaces.is_empty();
            let is_operand = here.peek().is_ascii_digit() || modifiers::spells_dice(&word);
            refusal(help)
                .offer(may_drop.then(|| spaces.to(character).becomes("dl")), "to drop dice")
                .offer(is_operand.then(|| spaces.becomes("+")), "to add them")
                .offer((here.peek() == '(').then(|| spaces.becomes("*")), "to multiply")
        }
    }
}

/// Whether a bracket or a dice term comes next.
pub(super) fn has_dice_next(cursor: &Cursor<'_>) -> bool {
    let next = cursor.at(cursor.position + cursor.spaces());
    next.peek() == '(' || next.peek_ahead(next.digits()) == 'd'
}

/// Whether the rest of a chance comes next, after its first digits.
fn ends_a_chance(here: &Cursor<'_>) -> bool {
    let mut rest = here.clone();
    if rest.eat(".") {
        rest.position += rest.digits();
    }
    let is_percent = rest.eat_token("%") || rest.eat_token("％");
    // With an operand after it, `%` is a remainder.
    rest.eat_token("in")
        || (is_percent && !matches!(rest.peek_token(), '0'..='9' | '(' | '@' | 'd'))
}

/// `d[3..12]` for `3..12`, whose first number ends at the cursor.
fn as_die(cursor: &Cursor<'_>) -> Option<Edit> {
    let mut start = cursor.position;
    while cursor.before(start).is_ascii_digit() {
        start -= 1;
    }
    if cursor.before(start).is_alphabetic() {
        return None;
    } else if cursor.before(start) == '-' {
        let sign = cursor.with_spaces_before(Span { start: start - 1, end: start });
        let before = cursor.before(sign.start);
        let subtracts = before.is_alphanumeric() || ")]}!%".contains(before);
        start -= usize::from(!subtracts);
    }
    let mut rest = cursor.at(start);
    let first = rest.signed_number().ok()??;
    RANGE_SIGNS.iter().find(|sign| rest.eat_token(sign))?;
    rest.skip_spaces();
    let last = rest.signed_number().ok()??;
    Some(rest.since(start).becomes(format!("d[{}..{}]", first.min(last), first.max(last))))
}

/// The edits that turn a pair of parentheses into square brackets.
pub(super) fn as_brackets(cursor: &Cursor<'_>, opener: Span) -> Vec<(Span, String)> {
    let (mut rest, mut depth) = (cursor.at(opener.start), 0);
    while rest.peek() != END {
        depth += i32::from(rest.peek() == '(') - i32::from(rest.peek() == ')');
        rest.position += 1;
        if depth == 0 {
            return vec![opener.becomes("["), rest.since(rest.position - 1).becomes("]")];
        }
    }
    Vec::new()
}

/// Refuses what stands where an operand should.
pub(super) fn missing_operand(cursor: &Cursor<'_>) -> Refusal {
    let refusal = cursor.expected("a number or dice", "write a roll such as `2d6+3` or `x20+x10`");
    let plus = Span { start: cursor.position, end: cursor.position + 1 };
    refusal.offer((cursor.peek() == '+').then(|| plus.becomes("")), "without that sign")
}
