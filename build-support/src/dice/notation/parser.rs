//! Recursive descent through brackets, calls, names and pools.
//!
//! Whatever does not recurse is in a function of its own, since unoptimised frames are large.

use super::ambiguity::{self, Ending};
use super::cursor::{self, Cursor, END};
use super::functions::{self, Call};
use super::names::{self, Scope};
use super::operators::{Infix, Pending, Precedence};
use super::{
    Count, Doubt, Expr, Kind, Operator, Refusal, Sign, Span, chance, hints, members, modifiers,
    selection, size, term, thousands,
};

const MAX_NESTING: u32 = 64;

/// The tree, and the doubts that only the text shows.
pub(crate) fn parse(roll: &str) -> Result<(Expr, Vec<Doubt>), Refusal> {
    let cursor = Cursor::new(roll)?;
    let mut parser =
        Parser { cursor, depth: 0, scope: Scope::default(), ending: None, doubts: Vec::new() };
    let expr = parser.block()?;
    if parser.cursor.peek_token() != END {
        return Err(hints::stray(&parser.cursor, "an operator or the end", None));
    }
    Ok((expr, parser.doubts))
}

struct Parser<'a> {
    cursor: Cursor<'a>,
    depth: u32,
    scope: Scope,
    /// That of the latest operand.
    ending: Option<(Ending, Span)>,
    doubts: Vec<Doubt>,
}

type Parsed = Result<Expr, Refusal>;

impl Parser<'_> {
    /// An expression that `let` may open.
    fn block(&mut self) -> Parsed {
        self.cursor.skip_spaces();
        if self.cursor.peek_word() == "let" { self.binding() } else { self.expression() }
    }

    fn binding(&mut self) -> Parsed {
        let start = self.cursor.position;
        self.cursor.position += "let".len();
        let name = self.scope.declaration(&mut self.cursor)?;
        let value = self.nested(Self::expression)?;
        self.close(";", None)?;
        self.scope.enter(name, value)?;
        self.nested(Self::block).map(|body| self.scope.leave(body, self.cursor.since(start)))
    }

    fn expression(&mut self) -> Parsed {
        let mut pending = Pending::default();
        loop {
            let operand = self.negation()?;
            match Infix::read(&mut self.cursor) {
                Some(infix) => self.hold(&mut pending, operand, infix)?,
                None => return Ok(pending.reduce(operand, None)),
            }
        }
    }

    fn hold(
        &mut self,
        pending: &mut Pending,
        operand: Expr,
        (infix, span): (Infix, Span),
    ) -> Result<(), Refusal> {
        // In a pool of one die, that die is the total.
        let is_one_die = matches!(self.ending, Some((Ending::Brackets | Ending::Repetition, _)))
            && operand.pool_size() == Some(1)
            && !ambiguity::has_several_dice(&operand);
        let left = pending.reduce(operand, Some(infix.precedence()));
        if let Infix::Fold(Operator::Compare(comparison)) = infix {
            if pending.precedence() == Some(Precedence::Comparison) {
                let help = "name the roll to test it twice, as in `let @n=d20; 7<=@n and @n<=13`";
                return span.refuse("comparisons do not chain", help);
            }
            if let Some(ending) = self.ending.filter(|_| !is_one_die) {
                self.doubts.extend(ambiguity::compared(&self.cursor, ending, (comparison, span))?);
            }
        }
        pending.push(left, infix);
        Ok(())
    }

    fn negation(&mut self) -> Parsed {
        self.cursor.skip_spaces();
        let start = self.cursor.position;
        if self.cursor.eat("-") {
            return self.nested(Self::negation).map(|inner| negated(start, inner));
        }
        let first = self.primary(start)?;
        self.cursor.skip_label();
        if !self.cursor.eat_token("#") {
            return Ok(first);
        }
        self.check_count(&first)?;
        self.nested(Self::negation).and_then(|roll| self.repetition(first, roll))
    }

    fn check_count(&self, count: &Expr) -> Result<(), Refusal> {
        if self.ending.is_none() {
            return Ok(());
        }
        let cause = "the count before `#` must be a plain number, or a roll in parentheses";
        let refusal = count
            .span
            .refusal(cause, "write it as in `2#d20`. A note goes in brackets, as in `8d6 [fire]`");
        Err(refusal.offer(count.span.wrapped("(", ")"), "for a rolled count"))
    }

    fn repetition(&mut self, count: Expr, roll: Expr) -> Parsed {
        let span = count.span.to(roll.span);
        if matches!(
            self.ending,
            None | Some((Ending::Dice | Ending::Brackets | Ending::Repetition, _))
        ) {
            self.ending = Some((Ending::Repetition, span));
        }
        let mut members = members(vec![roll]);
        if !matches!(count.kind, Kind::Number(_)) {
            return Ok(Expr::new(Kind::Repeat(Box::new(count), members), span));
        }
        let times = functions::literal_count(&count, "the count before `#`", "2#d20")?;
        for member in &mut members {
            member.count =
                cursor::count(i64::from(member.count).saturating_mul(times.into()), count.span)?;
        }
        Ok(Expr::new(Kind::Pool(members), span))
    }

    fn primary(&mut self, start: usize) -> Parsed {
        match self.cursor.peek() {
            '0'..='9' => self.number(start),
            '(' => self.parentheses(start),
            '[' | '{' => self.pool(start),
            '@' => self.name(),
            'a'..='z' if modifiers::spells_dice(&self.cursor.peek_word()) => {
                self.term(start, Count::Fixed(1))
            }
            'a'..='z' => self.word(start),
            _ => Err(hints::missing_operand(&self.cursor)),
        }
    }

    fn number(&mut self, start: usize) -> Parsed {
        let number = self.cursor.number()?.unwrap_or_default();
        let span = self.cursor.since(start);
        if self.cursor.peek() == 'x' || self.dice_follow() {
            return self.term(start, Count::Fixed(cursor::count(number, span)?));
        }
        Ok(self.operand(start, Kind::Number(number), None))
    }

    fn parentheses(&mut self, start: usize) -> Parsed {
        self.cursor.position += 1;
        self.nested(Self::block).and_then(|inner| self.after_parentheses(start, inner))
    }

    fn after_parentheses(&mut self, start: usize, inner: Expr) -> Parsed {
        let opener = Span { start, end: start + 1 };
        self.close(")", Some(opener))?;
        let group = self.operand(start, inner.kind, None);
        if self.dice_follow() {
            return self.term(start, Count::Rolled(group));
        }
        let next = modifiers::read(&mut self.cursor.clone(), false);
        if group.is_pool()
            && next.is_ok_and(|next| next.first().is_some_and(|first| first.action.selects()))
        {
            let refusal = hints::stray(&self.cursor, "an operator", None);
            return Err(refusal.offer(hints::as_brackets(&self.cursor, opener), "for a pool"));
        }
        Ok(group)
    }

    fn pool(&mut self, start: usize) -> Parsed {
        let is_braces = self.cursor.peek() == '{';
        let (closer, ending) =
            if is_braces { ("}", Ending::Braces) } else { ("]", Ending::Brackets) };
        self.cursor.position += 1;
        self.list(closer, "").and_then(|rolls| {
            let pool = self.operand(start, Kind::Pool(members(rolls)), Some(ending));
            self.modified(pool)
        })
    }

    fn name(&mut self) -> Parsed {
        let name = self.scope.mention(&mut self.cursor)?;
        self.ending = name.is_pool().then_some((Ending::NamedPool, name.span));
        let word = self.cursor.at(self.cursor.position + self.cursor.spaces()).peek_word();
        if !name.is_pool() && (word == "d" || word == "df") {
            let refusal = name.span.refusal(
                "a name as a count of dice goes in parentheses",
                "write it as in `let @n=d4; (@n)d6`",
            );
            return Err(refusal.offer(name.span.wrapped("(", ")"), ""));
        }
        self.modified(name)
    }

    /// Applies any keep, drop and count that follow a pool or a name.
    fn modified(&mut self, pool: Expr) -> Parsed {
        let (span, modifiers) = (pool.span, modifiers::read(&mut self.cursor, false)?);
        if pool.is_pool() {
            hints::check_foreign_modifier(&self.cursor, None)?;
        }
        if modifiers.is_empty() {
            return Ok(pool);
        }
        if let Some(other) = modifiers.iter().find(|modifier| !modifier.action.selects()) {
            let help = "put this on each die, as in `[d4ro1,d6ro1]kh1`";
            return other.span.refuse("a pool takes only keep, drop, `cs` and `f`", help);
        }
        modifiers::check_order(&self.cursor, &modifiers)?;
        let members = members(vec![pool]);
        if let Some(member) = ambiguity::single_member(&members) {
            let as_total =
                ambiguity::as_total(&self.cursor, span, self.cursor.text(member.span), &modifiers);
            self.scope.check_not_a_number(
                &self.cursor,
                member,
                self.cursor.since(span.start),
                as_total,
            )?;
            ambiguity::check_single_member(&self.cursor, span, member, &modifiers)?;
        }
        let selection = selection::read(&modifiers, size(&members))?;
        self.doubts.extend(ambiguity::keeps_all(
            &self.cursor,
            span,
            &members,
            &modifiers,
            selection,
        ));
        let ending = selection.adds_several(size(&members)).then_some(Ending::SeveralKept);
        Ok(self.operand(span.start, Kind::Select(members, Box::new(selection)), ending))
    }

    fn term(&mut self, start: usize, count: Count) -> Parsed {
        let times = ambiguity::times_dice(&self.cursor, start);
        let (kind, is_several) = match term::read(&mut self.cursor, start, count) {
            Ok(term) => term,
            Err(refusal) => return Err(times.unwrap_or(refusal)),
        };
        self.doubts.extend(times);
        Ok(self.operand(
            start,
            kind,
            Some(if is_several { Ending::SeveralDice } else { Ending::Dice }),
        ))
    }

    fn word(&mut self, start: usize) -> Parsed {
        let word = self.known_word()?;
        let arguments = match functions::opener(&mut self.cursor, word)? {
            Some(closer) => self.list(closer, word.0)?,
            None => Vec::new(),
        };
        self.call(start, word, arguments)
    }

    fn known_word(&mut self) -> Result<functions::Word, Refusal> {
        let signs = if self.scope.has(&self.cursor.peek_name()) {
            names::with_signs(&self.cursor)
        } else {
            Vec::new()
        };
        functions::word(&mut self.cursor).map_err(|refusal| refusal.offer(signs, "for that name"))
    }

    fn call(&mut self, start: usize, word: functions::Word, arguments: Vec<Expr>) -> Parsed {
        let Self { cursor, scope, ending, .. } = &*self;
        let kind = Call { cursor, scope, ending: *ending, span: cursor.since(start) }
            .kind(word, arguments)
            .map_err(|refusal| {
                refusal.offer(thousands::joined(cursor, cursor.since(start)), "for thousands")
            })?;
        Ok(self.operand(start, kind, None))
    }

    /// Whether a count is followed by its `d`. If so, the cursor moves to that.
    fn dice_follow(&mut self) -> bool {
        let before = self.cursor.position;
        self.cursor.skip_spaces();
        let found = self.cursor.peek() == 'd' && modifiers::spells_dice(&self.cursor.peek_word());
        if !found {
            self.cursor.position = before;
        }
        found
    }

    /// The expressions between an opening bracket, already read, and `closer`. They are the
    /// arguments of `function`, which is empty for a pool.
    fn list(&mut self, closer: &str, function: &str) -> Result<Vec<Expr>, Refusal> {
        let mut items = Vec::new();
        while items.is_empty() || self.cursor.eat_token(",") {
            let is_chance = chance::is_next(&self.cursor, function, items.len());
            items.push(self.nested(if is_chance { Self::chance } else { Self::block })?);
        }
        self.close(closer, None)?;
        Ok(items)
    }

    fn chance(&mut self) -> Parsed {
        self.ending = None;
        chance::read(&mut self.cursor)
    }

    fn close(&mut self, closer: &str, opener: Option<Span>) -> Result<(), Refusal> {
        if self.cursor.eat_token(closer) {
            return Ok(());
        }
        let wanted = format!("`{closer}`");
        if closer == ";" && matches!(self.cursor.peek_token(), END | ',' | '@' | ')') {
            self.cursor.skip_spaces();
            return Err(self.cursor.expected(
                &wanted,
                "end the named roll with `;`, then use it, as in `let @n=d6; @n*@n`",
            ));
        }
        Err(hints::stray(&self.cursor, &wanted, opener))
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MAX_NESTING {
            let opener = self.cursor.since(self.cursor.position - 1);
            return opener
                .refuse("this is past the limit of 64 levels of nesting", "remove some brackets");
        }
        self.depth += 1;
        let expr = parse(self);
        self.depth -= 1;
        expr
    }

    /// An operand from `start` to the cursor.
    fn operand(&mut self, start: usize, kind: Kind, ending: Option<Ending>) -> Expr {
        let span = self.cursor.since(start);
        self.ending = ending.map(|ending| (ending, span));
        Expr::new(kind, span)
    }
}

fn negated(start: usize, inner: Expr) -> Expr {
    let span = Span { start, ..inner.span };
    let kind = match inner.kind {
        Kind::Number(number) => Kind::Number(-number),
        _ => Kind::Sum(vec![(Sign::Minus, inner)]),
    };
    Expr::new(kind, span)
}
