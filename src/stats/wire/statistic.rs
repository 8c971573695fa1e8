//! One group of a player's games, as JSON.

use gomoku_rules::OpeningName;
use serde::Serialize;
use utoipa::ToSchema;

use crate::stats::breakdown::{Dimension, Group};

/// A player's counted games that have something in common.
#[derive(Serialize, ToSchema)]
pub struct Statistic {
    /// What they have in common, such as `2026-12-25`, `2026-W52`, `2026-12`, `Chloe`, `3` or `D4`.
    #[schema(example = "2026-12")]
    pub(super) key: String,
    /// Only by `opening_name`: the name whose code is the `key`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false, example = "Kagetsu")]
    pub(super) name: Option<&'static str>,
    pub(super) games: i64,
    pub(super) wins: i64,
    pub(super) losses: i64,
    pub(super) draws: i64,
    /// The mean number of stones that both sides placed.
    pub(super) mean_plies: f64,
}

impl Statistic {
    pub fn new(Group { key, tally, mean_plies }: Group, by: Dimension) -> Self {
        let name = match by {
            Dimension::OpeningName => OpeningName::ALL.into_iter().find(|name| name.code() == key),
            _ => None,
        };
        Self {
            key,
            name: name.map(OpeningName::name),
            games: tally.games,
            wins: tally.wins,
            losses: tally.losses,
            draws: tally.draws(),
            mean_plies,
        }
    }
}
