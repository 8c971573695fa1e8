use gomoku_rules::Timestamp;

use crate::games::GameId;

/// A seek, as its player sees it.
pub struct Seek {
    pub id: String,
    /// Once it is matched.
    pub game: Option<GameId>,
    pub expires_at: Timestamp,
}
