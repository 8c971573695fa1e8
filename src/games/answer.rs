use std::sync::Arc;

use super::Snapshot;

/// What a command on a game came to.
#[derive(Debug, Clone)]
pub struct Answer {
    pub game: Arc<Snapshot>,
    pub effect: Effect,
    /// Whether the game's last move is the AI's reply to this command.
    pub ai_moved: bool,
    /// Remarks for people.
    pub warnings: Vec<String>,
}

impl Answer {
    pub const fn new(game: Arc<Snapshot>, effect: Effect) -> Self {
        Self { game, effect, ai_moved: false, warnings: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effect {
    Done,
    Created,
    /// The other side has yet to consent.
    Offered,
    /// The AI turned a draw down.
    DrawDeclined,
    /// The AI's reply follows as the game's next version.
    ReplyPending,
}
