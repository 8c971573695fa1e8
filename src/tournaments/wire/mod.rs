//! The JSON, CSV and text that clients send and receive. Only these types fix its names and shapes.

pub mod requests;
pub mod tables;
pub mod view;

use bytes::Bytes;
use gomoku_pairing::Outcome;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Tournament, settings::System, tournament::Status};
use crate::http::words::mirror;

mirror! {
    /// A `swiss` pairs players of like score. In a `round_robin`, everyone meets everyone.
    TournamentSystem = System { Swiss, RoundRobin }
    /// A tournament is `open` until its first round starts.
    TournamentStatus = Status { Open, Running, Finished }
}

/// Who has won a pairing. With `neither`, both score nothing.
#[derive(Clone, Copy, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum PairingResult {
    First,
    Second,
    Draw,
    Neither,
}

impl From<PairingResult> for Outcome {
    fn from(result: PairingResult) -> Self {
        match result {
            PairingResult::First => Self::First,
            PairingResult::Second => Self::Second,
            PairingResult::Draw => Self::Draw,
            PairingResult::Neither => Self::Neither,
        }
    }
}

impl From<Outcome> for PairingResult {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::First => Self::First,
            Outcome::Second => Self::Second,
            Outcome::Draw => Self::Draw,
            _ => Self::Neither,
        }
    }
}

pub fn json(tournament: &Tournament) -> Bytes {
    let view = view::TournamentView::of(tournament);
    serde_json::to_vec(&view).expect("a tournament has no fallible field").into()
}
