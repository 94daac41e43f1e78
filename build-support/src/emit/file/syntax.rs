//! Syntax trees. Those of which a file has one for each row are built, since parsing takes far longer.

use proc_macro2::{Literal, TokenStream};
use syn::parse::Parse;
use syn::{Expr, ExprArray, ExprCall, ExprLit, ExprMethodCall, ExprPath, Lit, Path, PathSegment};

use crate::emit::values::{identifier, integer, word};

pub(super) fn parse<T: Parse>(tokens: TokenStream) -> T {
    syn::parse2(tokens).expect("the emitter writes valid Rust")
}

pub(super) fn literal(token: Literal) -> Expr {
    Expr::Lit(ExprLit { attrs: Vec::new(), lit: Lit::new(token) })
}

pub(super) fn number(value: impl Into<i64>) -> Expr {
    literal(integer(value))
}

/// As a `Lit::Int`, syn would work out its decimal digits, which nothing reads.
pub(super) fn hex(value: u64) -> Expr {
    Expr::Lit(ExprLit { attrs: Vec::new(), lit: Lit::Verbatim(word(value)) })
}

pub(super) fn array(elements: impl IntoIterator<Item = Expr>) -> Expr {
    let elems = elements.into_iter().collect();
    Expr::Array(ExprArray { attrs: Vec::new(), bracket_token: Default::default(), elems })
}

/// A call of the function at `path`, such as `["v1", "list"]`.
pub(super) fn call(path: &[&str], arguments: impl IntoIterator<Item = Expr>) -> Expr {
    let segments = path.iter().map(|name| PathSegment::from(identifier(name))).collect();
    let path = Path { leading_colon: None, segments };
    Expr::Call(ExprCall {
        attrs: Vec::new(),
        func: Box::new(Expr::Path(ExprPath { attrs: Vec::new(), qself: None, path })),
        paren_token: Default::default(),
        args: arguments.into_iter().collect(),
    })
}

pub(super) fn method_call(
    receiver: Expr,
    method: &str,
    arguments: impl IntoIterator<Item = Expr>,
) -> Expr {
    Expr::MethodCall(ExprMethodCall {
        attrs: Vec::new(),
        receiver: Box::new(receiver),
        dot_token: Default::default(),
        method: identifier(method),
        turbofish: None,
        paren_token: Default::default(),
        args: arguments.into_iter().collect(),
    })
}
