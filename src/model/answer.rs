use std::{sync::Arc, time::Duration};

use super::{Digest, Game};

/// How long the answer to a request with an idempotency key is kept.
pub const RETRY_WINDOW: Duration = Duration::from_hours(24);

/// What a command on a game came to.
#[derive(Debug, Clone)]
pub struct Answer {
    pub game: Arc<Game>,
    pub effect: Effect,
    /// Whether the game's last move is the AI's reply to this command.
    pub ai_moved: bool,
    /// Remarks for people.
    pub warnings: Vec<String>,
}

impl Answer {
    pub const fn new(game: Arc<Game>, effect: Effect) -> Self {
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
}

/// What tells a repeat of a request from a new one.
#[derive(Debug, Clone)]
pub struct Retry {
    /// Of the idempotency key, the token and the path.
    pub key: Digest,
    /// Of the body.
    pub request: Digest,
}
