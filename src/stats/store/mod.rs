//! The tables of tallies and ratings.

mod count;
pub(super) mod leaderboard;
pub(super) mod ratings;
pub(super) mod records;

pub use count::count;
use gomoku_rules::Color;

use super::record::Scope;

const fn scope_name(scope: Scope) -> &'static str {
    match scope {
        Scope::All => "all",
        Scope::VsPeople => "vs_people",
        Scope::VsAi => "vs_ai",
        Scope::As(Color::Black) => "as_black",
        Scope::As(Color::White) => "as_white",
        Scope::Under(rule) => rule.name(),
    }
}
