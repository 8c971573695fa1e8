//! The tables of results, tallies and ratings.
//!
//! A player's rows change only while their row of `players` is locked.

mod bands;
pub(super) mod breakdown;
mod count;
pub(super) mod leaderboard;
pub(super) mod puzzles;
pub(super) mod ratings;
pub(super) mod records;
mod results;
mod tallies;
#[cfg(test)]
mod tests;
mod upkeep;

pub use count::count;
pub use puzzles::count_puzzle;
pub use upkeep::{erase, update_listing};

/// Of a row of `players`: whether leaderboards and searches show them.
const IS_LISTED: &str = "NOT anonymous AND NOT suspended";
/// The `month` of a tally that counts every game.
const ALL_TIME: i64 = 0;
