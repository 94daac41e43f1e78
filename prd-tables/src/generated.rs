//! The macros that declare a generated file's public items.
//!
//! A game may forbid `dead_code` or `unreachable_pub`, and an `allow` is then an error. So each item is
//! given a use, and its `pub` is written here: rustc does not lint what another crate's macro wrote.
//!
//! Each item has exactly one attribute. A repetition inside a repetition takes rustc quadratic time to match.

/// Declares constants that the game need not use or export.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_constants {
    ($(#[$about:meta] pub const $name:ident: $kind:ty = $value:expr;)*) => {
        $(
            #[$about]
            #[allow(clippy::all, clippy::pedantic)]
            pub const $name: $kind = $value;
        )*

        const _: () = {
            // `used` makes this count as a use. It has no size, so it links none of the tables.
            #[used]
            static __USED: () = {
                let _ = || {
                    $(let _ = $name;)*
                };
            };
        };
    };
}

/// Declares an enum of outcomes, with their names.
#[doc(hidden)]
#[macro_export]
macro_rules! __v1_outcomes {
    (
        #[$attribute:meta]
        pub enum $name:ident { $(#[$about:meta] $variant:ident,)* }
        static NAMES: [&str; $length:literal] = $names:expr;
    ) => {
        #[$attribute]
        #[allow(clippy::all, clippy::pedantic)]
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $(#[$about] $variant,)*
        }

        // An enum may be named `Option`, so this names nothing from the prelude.
        #[allow(clippy::all, clippy::pedantic)]
        impl $name {
            /// Every outcome, in order.
            pub const ALL: [Self; $length] = [$(Self::$variant),*];

            /// Its name in the config, as written.
            pub const fn name(self) -> &'static str {
                static NAMES: [&str; $length] = $names;
                NAMES[self as usize]
            }

            /// The outcome with exactly that name.
            pub fn from_name(name: &str) -> ::core::option::Option<Self> {
                Self::ALL.iter().copied().find(|outcome| outcome.name() == name)
            }
        }

        // To derive this, rustc takes memory in the square of the variants: 6 GiB for 16,384.
        impl ::core::fmt::Debug for $name {
            fn fmt(&self, f: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result {
                static VARIANTS: [&str; $length] = [$(::core::stringify!($variant)),*];
                f.write_str(VARIANTS[*self as usize])
            }
        }

        const _: () = {
            #[used]
            static __USED: () = {
                let _ = $name::ALL;
            };
        };
    };
}
