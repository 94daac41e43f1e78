//! The operators around the dice, loosest first.

use super::cursor::{self, Cursor, END};
use super::{Comparison, Count, Expr, Kind, Member, Operator, Refusal, Sign, Span};

const MOST_NESTING: u32 = 64;

pub(crate) fn parse(roll: &str) -> Result<Expr, Refusal> {
    let mut parser = Parser { cursor: Cursor::new(roll)?, depth: 0, several_dice: None };
    let expr = parser.expression()?;
    if parser.cursor.peek_token() == END {
        Ok(expr)
    } else {
        parser.stray("an operator or the end")
    }
}

pub(super) struct Parser<'a> {
    pub cursor: Cursor<'a>,
    depth: u32,
    /// The latest term that keeps several dice and has no `cs`. Other rollers treat it as a pool.
    pub several_dice: Option<Span>,
}

type Parsed = Result<Expr, Refusal>;

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed {
        self.fold(&[("or", Operator::Or), ("||", Operator::Or)], |parser| {
            parser.fold(&[("and", Operator::And), ("&&", Operator::And)], Self::comparison)
        })
    }

    fn fold(&mut self, operators: &[(&str, Operator)], operand: fn(&mut Self) -> Parsed) -> Parsed {
        let first = operand(self)?;
        let mut rest = Vec::new();
        while let Some((_, operator)) =
            operators.iter().find(|(text, _)| self.cursor.eat_token(text))
        {
            rest.push((*operator, operand(self)?));
        }
        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(first.span.start, Kind::Fold(Box::new(first), rest)))
    }

    fn comparison(&mut self) -> Parsed {
        let left = self.sum()?;
        let several_dice = self.several_dice.filter(|term| term.end == left.span.end);
        let Some((comparison, operator)) = self.comparison_operator() else {
            return Ok(left);
        };
        let right = self.sum()?;
        if let Some(term) = several_dice {
            return self.refuse_compared_dice(term, comparison, operator, &right);
        }
        if let Some((_, second)) = self.comparison_operator() {
            return second.refuse(
                "comparisons do not chain",
                "each mention of a die is a new roll, so test a range with `abs`, as in `abs(d20-10)<=3`",
            );
        }
        let rest = vec![(Operator::Compare(comparison), right)];
        Ok(self.node(left.span.start, Kind::Fold(Box::new(left), rest)))
    }

    fn comparison_operator(&mut self) -> Option<(Comparison, Span)> {
        let before = self.cursor.position;
        self.cursor.skip_spaces();
        let start = self.cursor.position;
        let comparison = self.cursor.comparison();
        if comparison.is_none() {
            self.cursor.position = before;
        }
        Some((comparison?, self.cursor.since(start)))
    }

    fn refuse_compared_dice(
        &self,
        term: Span,
        comparison: Comparison,
        operator: Span,
        right: &Expr,
    ) -> Parsed {
        let target = |offset: i64| match right.kind {
            Kind::Number(number) => (number + offset).to_string(),
            _ => "N".to_owned(),
        };
        let condition = match comparison {
            Comparison::Below => format!("<={}", target(-1)),
            Comparison::AtMost => format!("<={}", target(0)),
            Comparison::Equal => format!("={}", target(0)),
            Comparison::AtLeast => format!(">={}", target(0)),
            Comparison::Above => format!(">={}", target(1)),
        };
        let [dice, sign, value] = [term, operator, right.span].map(|span| self.cursor.text(span));
        term.to(right.span).refuse(
            "this may compare each die or their total",
            format!("write `{dice}cs{condition}` to count successes, or `({dice}){sign}{value}` to compare the total"),
        )
    }

    fn sum(&mut self) -> Parsed {
        let product = |parser: &mut Self| {
            parser.fold(&[("*", Operator::Times), ("/", Operator::Slash)], Self::negation)
        };
        let first = product(self)?;
        if !matches!(self.cursor.peek_token(), '+' | '-') {
            return Ok(first);
        }
        let start = first.span.start;
        let mut terms = vec![(Sign::Plus, first)];
        loop {
            if self.cursor.eat_token("+") {
                terms.push((Sign::Plus, product(self)?));
            } else if self.cursor.eat_token("-") {
                terms.push((Sign::Minus, product(self)?));
            } else {
                return Ok(self.node(start, Kind::Sum(terms)));
            }
        }
    }

    fn negation(&mut self) -> Parsed {
        self.cursor.skip_spaces();
        let start = self.cursor.position;
        if !self.cursor.eat("-") {
            return self.repetition();
        }
        let inner = self.nested(Self::negation)?;
        let kind = match inner.kind {
            Kind::Number(number) => Kind::Number(-number),
            _ => Kind::Sum(vec![(Sign::Minus, inner)]),
        };
        Ok(self.node(start, kind))
    }

    fn repetition(&mut self) -> Parsed {
        let first = self.primary()?;
        if !self.cursor.eat_token("#") {
            return Ok(first);
        }
        let count = literal_count(&first, "the count before `#`", "2#d20")?;
        let mut members = members(vec![self.nested(Self::negation)?]);
        for member in &mut members {
            let rolls = i64::from(member.count).saturating_mul(count.into());
            member.count = cursor::count(rolls, first.span)?;
        }
        Ok(self.node(first.span.start, Kind::Pool(members)))
    }

    fn primary(&mut self) -> Parsed {
        let start = self.cursor.position;
        if let Some(number) = self.cursor.number()? {
            let span = self.cursor.since(start);
            return if self.cursor.peek() == 'x' || self.dice_follow() {
                self.term(start, Count::Fixed(cursor::count(number, span)?))
            } else {
                Ok(self.node(start, Kind::Number(number)))
            };
        }
        match self.cursor.peek() {
            '(' => {
                self.cursor.position += 1;
                let inner = self.nested(Self::expression)?;
                self.close(")")?;
                let group = self.node(start, inner.kind);
                if self.dice_follow() { self.term(start, Count::Rolled(group)) } else { Ok(group) }
            }
            '[' => {
                self.cursor.position += 1;
                let members = members(self.list("]")?);
                Ok(self.node(start, Kind::Pool(members)))
            }
            'a'..='z' => self.word(),
            _ => self
                .cursor
                .expected("a number or dice", "write a roll such as `2d6+3` or `x20+x10`"),
        }
    }

    /// Whether a count is followed by its `d`. If so, the cursor moves to that.
    fn dice_follow(&mut self) -> bool {
        let before = self.cursor.position;
        self.cursor.skip_spaces();
        let found = self.cursor.peek() == 'd' && super::term::spells_dice(&self.cursor.peek_word());
        if !found {
            self.cursor.position = before;
        }
        found
    }

    /// The expressions between an opening bracket, already read, and `closer`.
    pub fn list(&mut self, closer: &str) -> Result<Vec<Expr>, Refusal> {
        let mut items = vec![self.nested(Self::expression)?];
        while self.cursor.eat_token(",") {
            items.push(self.nested(Self::expression)?);
        }
        self.close(closer)?;
        Ok(items)
    }

    fn close(&mut self, closer: &str) -> Result<(), Refusal> {
        if self.cursor.eat_token(closer) { Ok(()) } else { self.stray(&format!("`{closer}`")) }
    }

    /// Refuses what follows a whole operand, when it is no operator.
    fn stray<T>(&mut self, wanted: &str) -> Result<T, Refusal> {
        self.cursor.skip_spaces();
        let start = self.cursor.position;
        if self.cursor.eat("!=") || self.cursor.eat("≠") {
            return self.cursor.since(start).refuse(
                "there is no \"not equal\" operator",
                "write `1-(a=b)` for \"a is not b\"",
            );
        }
        let help = match self.cursor.peek() {
            'x' => {
                "`x` is an exploding die, never \"times\": write `*` to multiply, as in `(2d6+6)*5`, or `2x6` with no space"
            }
            '.' => "rolls use whole numbers: write `*3/2` for 1.5 times",
            END => "close each bracket",
            ')' | ']' => "match each closing bracket with an opening one",
            '!' | 'r' | 'k' | 'c' => {
                "put a modifier straight after its dice, as in `3d6!` or `4d6k3`"
            }
            _ => "join the parts with an operator such as `+`, and leave spaces out of a dice term",
        };
        self.cursor.expected(wanted, help)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Parsed) -> Parsed {
        if self.depth == MOST_NESTING {
            let opener = self.cursor.since(self.cursor.position - 1);
            return opener
                .refuse("this is past the limit of 64 levels of nesting", "remove some brackets");
        }
        self.depth += 1;
        let expr = parse(self);
        self.depth -= 1;
        expr
    }

    /// An expression from `start` to the cursor.
    pub fn node(&self, start: usize, kind: Kind) -> Expr {
        let span = self.cursor.since(start);
        Expr { kind, span }
    }
}

/// Flattens any pools among `rolls`.
pub(super) fn members(rolls: Vec<Expr>) -> Vec<Member> {
    let mut members = Vec::new();
    for roll in rolls {
        match roll.kind {
            Kind::Pool(inner) => members.extend(inner),
            _ => members.push(Member { count: 1, roll }),
        }
    }
    members
}

pub(super) fn literal_count(expr: &Expr, role: &str, example: &str) -> Result<u32, Refusal> {
    match expr.kind {
        Kind::Number(number @ 0..) => cursor::count(number, expr.span),
        _ => expr.span.refuse(
            format!("{role} must be a plain number, 0 or more"),
            format!("write it as in `{example}`"),
        ),
    }
}
