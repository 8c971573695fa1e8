use serde::{Deserialize, Serialize};

use super::{Game, Holder, Status};

/// What a registered player would want to be told of, even while they are away.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Milestone {
    Challenged,
    Started,
    /// A person is to act.
    Turn,
    /// With a result, or aborted.
    Ended,
}

impl Milestone {
    /// Those of a game that is new, or that was `old`.
    pub fn between(old: Option<&Game>, new: &Game) -> impl Iterator<Item = Self> {
        let is_challenge = new.holders.iter().any(|holder| matches!(holder, Holder::Invited(_)));
        let is_playing = new.status() == Status::Playing;
        let has_started = is_playing && old.is_none_or(|old| old.status() == Status::Waiting);
        let has_moved = is_playing && old.is_some_and(|old| old.play.steps() != new.play.steps());
        let reached = [
            (Self::Challenged, is_challenge && old.is_none()),
            (Self::Started, has_started),
            (Self::Turn, (has_started || has_moved) && new.ai_to_act().is_none()),
            (Self::Ended, !new.is_live() && old.is_some_and(Game::is_live)),
        ];
        let has_audience = new.holders.iter().any(Holder::is_registered);
        reached
            .into_iter()
            .filter(move |&(_, reached)| reached && has_audience)
            .map(|(milestone, _)| milestone)
    }
}
