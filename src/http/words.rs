//! The enums that several features have in their wire types.

use gomoku_rules as rules;

/// Declares a wire enum with the same variants as a domain enum. The conversions are exhaustive, so
/// a rename in the domain fails to compile instead of changing the API.
macro_rules! mirror {
    ($($(#[$doc:meta])* $name:ident = $domain:ty { $($variant:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize, utoipa::ToSchema)]
        #[serde(rename_all = "snake_case")]
        pub enum $name { $($variant),* }

        impl From<$domain> for $name {
            fn from(value: $domain) -> Self {
                match value { $(<$domain>::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for $domain {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    )*};
}
pub(crate) use mirror;

mirror! {
    /// Black is `X` on the board, and white is `O`.
    Color = rules::Color { Black, White }
    /// What wins. `GET /rules` describes each.
    Rule = rules::Rule { Freestyle, Standard, Renju, Caro }
}
