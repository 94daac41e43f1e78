//! The expression of each kind of table.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;

use crate::dice::standard::{STANDARD_SIDES, standard_die};
use crate::dice::table::DiceTable;
use crate::kinds::pity::{Curve, PityTable};
use crate::kinds::prd::percent_constants;

/// Writes tables as Rust.
pub struct Emitter {
    /// The path of the runtime crate.
    pub(super) runtime: TokenStream,
}

impl Emitter {
    /// For a macro's output, where most lints do not look. `runtime` is the path of that crate.
    #[must_use]
    pub fn for_macro(runtime: TokenStream) -> Self {
        Self { runtime }
    }

    /// An expression of type `Dice`.
    #[must_use]
    pub fn dice(&self, table: &DiceTable) -> TokenStream {
        self.guided(table, 0)
    }

    /// The `Dice` that rolls an index into a loot table's outcomes.
    #[must_use]
    pub fn indexes(&self, table: &DiceTable) -> TokenStream {
        self.guided(table, table.thresholds.fine_buckets())
    }

    fn guided(&self, table: &DiceTable, buckets: usize) -> TokenStream {
        let (runtime, thresholds) = (&self.runtime, &table.thresholds);
        let (lowest, stride) = (integer(thresholds.lowest), integer(thresholds.stride));
        let last_bits = thresholds.last_bits.iter().copied().map(word);
        let mut rolls = quote!(#runtime::__v1::Rolls::new(#lowest, #stride, &[#(#last_bits),*]));
        if buckets > 0 {
            let buckets = count(buckets);
            rolls = quote! {{
                const COARSE: #runtime::__v1::Rolls = #rolls;
                static GUIDE: [u16; #buckets] = COARSE.fine_guide();
                COARSE.with_fine_guide(&GUIDE)
            }};
        }
        let (min, digest) = (integer(table.min()), word(table.digest()));
        let summary = [table.tail(), table.mean(), table.variance()].map(float);
        let pmf = table.pmf().iter().copied().map(float);
        // Statics, because a const's data is copied into each crate that uses it.
        quote! {{
            static ROLLS: #runtime::__v1::Rolls = #rolls;
            #[allow(clippy::approx_constant)]
            static ODDS: #runtime::__v1::Odds =
                #runtime::__v1::Odds::new(#min, #digest, #(#summary),*, &[#(#pmf),*]);
            #runtime::__v1::dice(&ROLLS, &ODDS)
        }}
    }

    /// An expression of type `Pity`.
    #[must_use]
    pub fn pity(&self, pity: &PityTable) -> TokenStream {
        let Curve { ref listed, base, step, soft, hard } = pity.curve;
        let (runtime, listed) = (&self.runtime, listed.iter().copied().map(word));
        let [base, step, digest] = [base, step, pity.curve.digest()].map(word);
        let (soft, hard, rate) = (integer(soft), integer(hard.unwrap_or(0)), float(pity.rate()));
        quote! {{
            #[allow(clippy::approx_constant)]
            const RATE: f64 = #rate;
            #runtime::__v1::pity(&[#(#listed),*], #base, #step, #soft, #hard, #digest, RATE)
        }}
    }

    /// The items of `prd_table!()`.
    #[must_use]
    pub fn standard_arrays(&self) -> TokenStream {
        let arrays = standard_arrays();
        quote!(#(#[allow(clippy::approx_constant)] #arrays)*)
    }
}

pub(super) fn standard_arrays() -> Vec<TokenStream> {
    let about =
        "The PRD constant of each whole percent. For display: roll with `Chance::from_percent`.";
    let mut arrays = vec![float_array("PRD_C", about, &percent_constants())];
    for sides in STANDARD_SIDES {
        let about = format!("The chance of each total of an exploding d{sides}, indexed by total.");
        let by_total = [&[0.0], standard_die(sides).table.pmf()].concat();
        arrays.push(float_array(&format!("X{sides}_PMF"), &about, &by_total));
    }
    arrays
}

pub(super) fn constant(
    name: &str,
    about: &str,
    kind: &TokenStream,
    value: &TokenStream,
) -> TokenStream {
    let (name, about) = (identifier(name), doc(about));
    quote! {
        #about
        pub const #name: #kind = #value;
    }
}

fn float_array(name: &str, about: &str, values: &[f64]) -> TokenStream {
    let (length, values) = (count(values.len()), values.iter().copied().map(float));
    constant(name, about, &quote!([f64; #length]), &quote!([#(#values),*]))
}

/// `name` is one that the config's reader has checked.
pub(super) fn identifier(name: &str) -> Ident {
    Ident::new(name, Span::call_site())
}

/// prettyplease prints this as a `///` comment.
pub(super) fn doc(text: &str) -> TokenStream {
    let text = format!(" {text}");
    quote!(#[doc = #text])
}

pub(super) fn integer(value: impl Into<i64>) -> Literal {
    Literal::i64_unsuffixed(value.into())
}

pub(super) fn count(value: usize) -> Literal {
    Literal::usize_unsuffixed(value)
}

/// In hex, with all sixteen digits.
pub(super) fn word(value: u64) -> Literal {
    format!("{value:#018x}").parse().expect("this is an integer")
}

/// `{:?}` is the shortest decimal that reads back as the same bits.
fn float(value: f64) -> Literal {
    format!("{value:?}").parse().expect("a table's numbers are finite")
}
