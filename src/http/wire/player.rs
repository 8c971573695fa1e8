//! Players, their records and their accounts.

use std::collections::BTreeMap;

use gomoku_rules as rules;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Text, Time, parse::text, words::Rule};
use crate::model::{GameId, Name, Player, Rating, RatingChange, Scope, Tally, Token};

/// Counted games, and how they went.
#[derive(Serialize, ToSchema)]
pub struct Counts {
    games: i64,
    wins: i64,
    losses: i64,
    draws: i64,
}

impl From<Tally> for Counts {
    fn from(tally: Tally) -> Self {
        Self { games: tally.games, wins: tally.wins, losses: tally.losses, draws: tally.draws() }
    }
}

/// Wins in a row. A draw ends a streak too.
#[derive(Serialize, ToSchema)]
struct Streak {
    current_wins: i64,
    best_wins: i64,
}

/// A Glicko-2 rating.
#[derive(Serialize, ToSchema)]
#[schema(as = Rating, example = json!({"rating": 1662.3, "deviation": 290.3, "games": 1, "provisional": true}))]
struct RatingView {
    rating: f64,
    deviation: f64,
    /// How many rated games it rests on.
    games: i64,
    /// Whether the deviation is still above 110.
    provisional: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
pub struct PlayerView {
    /// As it was first written.
    #[schema(example = "Ana")]
    name: String,
    /// Whether the player has a token. A guest's record is on trust.
    registered: bool,
    #[serde(flatten)]
    total: Counts,
    vs_people: Counts,
    vs_ai: Counts,
    as_black: Counts,
    as_white: Counts,
    /// For each rule that the player has finished a game under.
    by_rule: BTreeMap<Rule, Counts>,
    streak: Streak,
    /// For each rule that the player has finished a rated game under.
    ratings: BTreeMap<Rule, RatingView>,
}

impl From<Player> for PlayerView {
    fn from(player: Player) -> Self {
        let counts = |scope| Counts::from(player.tally(scope));
        let by_rule = rules::Rule::ALL.map(|rule| (rule.into(), counts(Scope::Under(rule))));
        let rated = |(&rule, rating): (&rules::Rule, &Rating)| {
            let Rating { value, deviation, games, .. } = *rating;
            (
                rule.into(),
                RatingView {
                    rating: value,
                    deviation,
                    games,
                    provisional: rating.is_provisional(),
                },
            )
        };
        Self {
            name: player.name.to_string(),
            registered: player.registered,
            total: counts(Scope::All),
            vs_people: counts(Scope::VsPeople),
            vs_ai: counts(Scope::VsAi),
            as_black: counts(Scope::As(rules::Color::Black)),
            as_white: counts(Scope::As(rules::Color::White)),
            by_rule: by_rule.into_iter().filter(|(_, counts)| counts.games > 0).collect(),
            streak: Streak { current_wins: player.streak.current, best_wins: player.streak.best },
            ratings: player.ratings.iter().map(rated).collect(),
        }
    }
}

/// A rating as one game left it.
#[derive(Serialize, ToSchema)]
#[schema(as = RatingChange)]
pub struct RatingChangeView {
    rule: Rule,
    rating: f64,
    /// The game's id.
    #[schema(value_type = String)]
    game: Text<GameId>,
    #[schema(value_type = String, format = DateTime)]
    at: Time,
}

impl From<RatingChange> for RatingChangeView {
    fn from(RatingChange { rule, rating, game, at }: RatingChange) -> Self {
        Self { rule: rule.into(), rating, game: Text(game), at: Time(at) }
    }
}

/// A player and their token, which is shown this once.
#[derive(Serialize, ToSchema)]
pub struct Account {
    #[serde(flatten)]
    pub player: PlayerView,
    /// Send it as `Authorization: Bearer TOKEN`.
    pub token: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"name": "Chloe"}))]
pub struct RegisterRequest {
    /// In any script. Letter case and Unicode form do not tell names apart.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = String, required, min_length = 1, max_length = 32)]
    pub name: Option<Name>,
    /// A random token of your own, so that repeating the request is safe.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, pattern = "^[!-~]{32,256}$")]
    pub token: Option<Token>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({}))]
pub struct TokenRequest {
    /// A random token of your own, so that repeating the request is safe.
    #[serde(default, deserialize_with = "text")]
    #[schema(value_type = Option<String>, pattern = "^[!-~]{32,256}$")]
    pub token: Option<Token>,
}
