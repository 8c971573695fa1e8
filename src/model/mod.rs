//! What the service knows about games and players, apart from HTTP and SQL.

mod answer;
mod game;
mod game_id;
mod holder;
mod listing;
mod name;
mod player;
mod rating;
mod secret;

use std::time::SystemTime;

pub use answer::{Answer, Effect, RETRY_WINDOW, Retry};
pub use game::{Game, MAX_WAIT, Seed, Status};
pub use game_id::GameId;
use gomoku_rules::Timestamp;
pub use holder::Holder;
pub use listing::{GameFilter, Page, Paging, Ranking, Standing};
pub use name::Name;
pub use player::{Player, Scope, Streak, Tally, Verdict};
pub use rating::{Rating, RatingChange};
pub use secret::{Digest, Token};

pub fn now() -> Timestamp {
    Timestamp::from_millis(0) + SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}
