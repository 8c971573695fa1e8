//! The stored forms of a game's seats, steps and phase.

use std::time::Duration;

use gomoku_engine::{Level, Strength};
use gomoku_records::Termination;
use gomoku_rules::{
    Offer, OfferKind, Outcome, Phase, Reason, Seat, Timestamp,
    referee::{Play, Step},
};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use crate::games::{Holder, Source, store::cast::Role};

pub fn millis(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}

/// The game's row says who a player is.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredHolder {
    Open,
    Invited,
    Registered,
    Guest,
    Erased,
    Nameless,
    Labelled(String),
    Ai(u8),
    AiRating(u16),
}

impl From<&Holder> for StoredHolder {
    fn from(holder: &Holder) -> Self {
        match holder {
            Holder::Open => Self::Open,
            Holder::Invited(_) => Self::Invited,
            Holder::Registered(_) => Self::Registered,
            Holder::Guest(_) => Self::Guest,
            Holder::Erased(_) => Self::Erased,
            Holder::Nameless => Self::Nameless,
            Holder::Labelled(label) => Self::Labelled(label.clone()),
            Holder::Ai(strength) => {
                strength.chosen_rating().map_or(Self::Ai(strength.level().get()), Self::AiRating)
            }
        }
    }
}

impl StoredHolder {
    pub fn into_holder(self, role: Role<'_>) -> Option<Holder> {
        Some(match (self, role) {
            (Self::Open, _) => Holder::Open,
            (Self::Nameless, _) => Holder::Nameless,
            (Self::Labelled(label), _) => Holder::Labelled(label),
            (Self::Ai(level), _) => Holder::Ai(Level::new(level)?.into()),
            (Self::AiRating(rating), _) => Holder::Ai(Strength::from_rating(rating)?),
            (_, Role::Erased(id)) => Holder::Erased(id),
            (Self::Invited, _) => Holder::Invited(role.identity()?),
            (Self::Guest, Role::Player { registered: false, .. }) => {
                Holder::Guest(role.identity()?)
            }
            // A guest who has registered since is registered in all their games.
            (Self::Guest | Self::Registered | Self::Erased, _) => {
                Holder::Registered(role.identity()?)
            }
        })
    }
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct StoredSource {
    date: Option<String>,
    event: Option<String>,
    round: Option<String>,
    termination: Option<String>,
}

impl From<&Source> for StoredSource {
    fn from(Source { info, termination }: &Source) -> Self {
        Self {
            date: info.date.clone(),
            event: info.event.clone(),
            round: info.round.clone(),
            termination: termination.map(|termination| termination.name().to_owned()),
        }
    }
}

impl From<StoredSource> for Source {
    fn from(stored: StoredSource) -> Self {
        let termination = stored.termination.as_deref().and_then(Termination::from_name);
        let mut source = Self { termination, ..Self::default() };
        source.info.date = stored.date;
        source.info.event = stored.event;
        source.info.round = stored.round;
        source
    }
}

/// 1 or 2.
#[derive(Serialize, Deserialize, Clone, Copy)]
pub struct StoredSeat(u8);

impl From<Seat> for StoredSeat {
    fn from(seat: Seat) -> Self {
        Self(seat.number())
    }
}

impl From<StoredSeat> for Seat {
    fn from(seat: StoredSeat) -> Self {
        if seat.0 == 1 { Self::One } else { Self::Two }
    }
}

/// The seat, the play, when it was made counted from the game's creation, and how long it took.
#[derive(Serialize, Deserialize)]
pub struct StoredStep(
    StoredSeat,
    #[serde(serialize_with = "write_play", deserialize_with = "read_play")] Play,
    i64,
    u64,
);

impl StoredStep {
    pub fn new(step: &Step, created_at: Timestamp) -> Self {
        Self(step.seat.into(), step.play, step.at.millis() - created_at.millis(), millis(step.took))
    }

    pub fn into_step(self, created_at: Timestamp) -> Step {
        let Self(seat, play, at, took) = self;
        let at = Timestamp::from_millis(created_at.millis().saturating_add(at));
        Step::new(seat.into(), play, at, Duration::from_millis(took))
    }
}

fn write_play<S: Serializer>(play: &Play, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(play)
}

fn read_play<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Play, D::Error> {
    <&str>::deserialize(deserializer)?.parse().map_err(D::Error::custom)
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum StoredPhase {
    Waiting,
    Playing {
        since: i64,
        /// Who made it, and the plies to undo unless it is of a draw.
        offer: Option<(StoredSeat, Option<usize>)>,
    },
    Over {
        winner: Option<StoredSeat>,
        #[serde(with = "StoredReason")]
        reason: Reason,
        last_turn: u64,
    },
    Aborted,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Reason", rename_all = "snake_case")]
enum StoredReason {
    Five,
    NoMoves,
    Resignation,
    Agreement,
    Timeout,
    Recorded,
}

impl From<Phase> for StoredPhase {
    fn from(phase: Phase) -> Self {
        let stored = |Offer { by, kind }| match kind {
            OfferKind::Draw => (by.into(), None),
            OfferKind::Undo(plies) => (by.into(), Some(plies)),
        };
        match phase {
            Phase::Waiting => Self::Waiting,
            Phase::Playing { since, offer } => {
                Self::Playing { since: since.millis(), offer: offer.map(stored) }
            }
            Phase::Over(Outcome { winner, reason, last_turn }) => {
                Self::Over { winner: winner.map(Into::into), reason, last_turn: millis(last_turn) }
            }
            Phase::Aborted => Self::Aborted,
        }
    }
}

impl From<StoredPhase> for Phase {
    fn from(phase: StoredPhase) -> Self {
        let open = |(by, plies): (StoredSeat, Option<usize>)| Offer {
            by: by.into(),
            kind: plies.map_or(OfferKind::Draw, OfferKind::Undo),
        };
        match phase {
            StoredPhase::Waiting => Self::Waiting,
            StoredPhase::Playing { since, offer } => {
                Self::Playing { since: Timestamp::from_millis(since), offer: offer.map(open) }
            }
            StoredPhase::Over { winner, reason, last_turn } => {
                let last_turn = Duration::from_millis(last_turn);
                Self::Over(Outcome { winner: winner.map(Into::into), reason, last_turn })
            }
            StoredPhase::Aborted => Self::Aborted,
        }
    }
}
