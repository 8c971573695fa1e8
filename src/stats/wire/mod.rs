//! The statistics' requests and answers.

mod player;
mod queries;
mod statistic;
pub(super) mod table;

pub use player::{Counts, PlayerView, RatingChangeView};
pub use queries::{LeaderboardQuery, RatingsQuery, StatsQuery};
pub use statistic::Statistic;
