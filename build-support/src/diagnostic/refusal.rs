//! What is wrong with a roll, and what to write instead.

use super::fault::Fault;
use super::wording::printable;

/// A range of characters in a roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

/// Why a roll has no table. It is boxed to keep the frames of the recursive stages small.
#[derive(Debug)]
pub(crate) struct Refusal(Box<Reason>);

#[derive(Debug)]
struct Reason {
    /// The arithmetic leaves this for the enclosing expression to fill in.
    span: Option<Span>,
    cause: String,
    /// For when no offer works.
    help: String,
    offers: Vec<Offer>,
    /// The limit of the budget that was met, if that is the cause.
    limit: Option<&'static str>,
}

/// A span, and the text that replaces it.
pub(crate) type Edit = (Span, String);

/// One reading of the roll, as edits to the user's own text.
#[derive(Debug)]
struct Offer {
    edits: Vec<Edit>,
    purpose: String,
}

impl Offer {
    fn apply(&self, roll: &str) -> String {
        let mut text: Vec<char> = printable(roll).chars().collect();
        for (span, new) in self.edits.iter().rev() {
            text.splice(span.start..span.end, new.chars());
        }
        text.into_iter().collect::<String>().trim().to_owned()
    }
}

impl Refusal {
    pub fn new(cause: impl Into<String>, help: impl Into<String>) -> Self {
        let (cause, help) = (cause.into(), help.into());
        Self(Box::new(Reason { span: None, cause, help, offers: Vec::new(), limit: None }))
    }

    pub fn past_limit(limit: &'static str, help: &str) -> Self {
        let mut refusal = Self::new(format!("this roll is past {limit}"), help);
        refusal.0.limit = Some(limit);
        refusal
    }

    /// For a limit that the budget met in something other than a roll.
    pub fn of_table(self) -> Fault {
        let cause =
            self.0.limit.map_or(self.0.cause, |limit| format!("this table is past {limit}"));
        Fault::new(cause, "use fewer entries or rounder numbers")
    }

    /// Points at `span`, unless this already points at something smaller.
    pub fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    pub fn span(&self) -> Span {
        self.0.span.unwrap_or_default()
    }

    pub fn is_out_of_work(&self) -> bool {
        self.0.limit.is_some_and(|limit| limit.contains("work limit"))
    }

    /// Makes this the reason why a larger task failed, which has a way out of its own.
    pub fn within(mut self, task: &str, help: &str) -> Self {
        self.0.cause = format!("{task}: {}", self.0.cause);
        self.0.help = help.to_owned();
        self
    }

    /// Offers a reading, unless it has no edits. They run from left to right, and do not overlap.
    pub fn offer(
        mut self,
        edits: impl IntoIterator<Item = Edit>,
        purpose: impl Into<String>,
    ) -> Self {
        let offer = Offer { edits: edits.into_iter().collect(), purpose: purpose.into() };
        if !offer.edits.is_empty() {
            self.0.offers.push(offer);
        }
        self
    }

    /// The roll as each offer would have it.
    pub fn rewrites(&self, roll: &str) -> impl Iterator<Item = String> {
        self.0.offers.iter().map(move |offer| offer.apply(roll))
    }

    /// `check` gives a rewrite with its other faults fixed too, or `None` if it does not work.
    pub fn render(self, roll: &str, mut check: impl FnMut(String) -> Option<String>) -> Fault {
        let Reason { span, cause, help, offers, .. } = *self.0;
        let underlined = span.map_or_else(String::new, |Span { start, end }| {
            let carets = "^".repeat(end.saturating_sub(start).max(1));
            format!("\n  {}\n  {}{carets}", printable(roll), " ".repeat(start))
        });
        let readings = offers.iter().filter_map(|offer| {
            Some(format!("`{}` {}", check(offer.apply(roll))?, offer.purpose).trim_end().to_owned())
        });
        let readings: Vec<String> = readings.collect();
        let help =
            if readings.is_empty() { help } else { format!("write {}", readings.join(", or ")) };
        Fault::new(format!("{cause}{underlined}"), help)
    }
}

impl Span {
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.start < other.end && other.start < self.end
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    pub fn refusal(self, cause: impl Into<String>, help: impl Into<String>) -> Refusal {
        Refusal::new(cause, help).at(self)
    }

    pub fn refuse<T>(
        self,
        cause: impl Into<String>,
        help: impl Into<String>,
    ) -> Result<T, Refusal> {
        Err(self.refusal(cause, help))
    }

    pub fn becomes(self, text: impl Into<String>) -> Edit {
        (self, text.into())
    }

    pub fn prefixed(self, text: impl Into<String>) -> Edit {
        Self { end: self.start, ..self }.becomes(text)
    }

    pub fn suffixed(self, text: impl Into<String>) -> Edit {
        Self { start: self.end, ..self }.becomes(text)
    }

    pub fn wrapped(self, before: impl Into<String>, after: impl Into<String>) -> [Edit; 2] {
        [self.prefixed(before), self.suffixed(after)]
    }

    /// What lies between this and `next`.
    pub fn gap_to(self, next: Self) -> Self {
        Self { start: self.end, end: next.start }
    }
}
