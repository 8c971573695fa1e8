//! The tables of tallies and ratings.

mod count;
pub(super) mod leaderboard;
pub(super) mod puzzles;
pub(super) mod ratings;
pub(super) mod records;
mod upkeep;

pub use count::count;
use gomoku_rules::Color;
pub use puzzles::count_puzzle;
pub use upkeep::{erase, rank};

use super::record::Scope;

/// From a row of `players`: what orders them among equals, or null to keep them off the leaderboards.
const SORT_KEY: &str = "CASE WHEN NOT (anonymous OR suspended) THEN key END";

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
