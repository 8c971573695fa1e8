//! Records and ratings as JSON, and the queries for their lists.

use std::collections::BTreeMap;

use gomoku_rules as rules;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    leaderboard::{Ranking, Standing},
    puzzles::PuzzleRecord,
    rating::{Rating, RatingChange},
    record::{PlayerRecord, Scope, Tally},
};
use crate::{
    http::{
        bounded::digits,
        json::{Text, Time},
        list::{Cursor, Limit},
        parse::{text, word},
        words::Rule,
    },
    players::PlayerId,
};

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

impl From<Rating> for RatingView {
    fn from(rating: Rating) -> Self {
        Self {
            rating: rating.value,
            deviation: rating.deviation,
            games: rating.games,
            provisional: rating.is_provisional(),
        }
    }
}

/// The player's first tries at the puzzles.
#[derive(Serialize, ToSchema)]
#[schema(as = PuzzleRecord)]
struct PuzzleRecordView {
    /// On the scale of the puzzles' ratings. It starts at 1500.
    rating: f64,
    solved: i64,
    failed: i64,
    /// How many they have solved since they last failed.
    streak: i64,
}

impl From<PuzzleRecord> for PuzzleRecordView {
    fn from(PuzzleRecord { rating, solved, failed, streak }: PuzzleRecord) -> Self {
        Self { rating: rating.value, solved, failed, streak }
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = Player)]
#[expect(clippy::struct_excessive_bools, reason = "the API sets its fields")]
pub struct PlayerView {
    #[schema(example = "Ana")]
    name: String,
    /// Whether the player has a token. A guest's record is on trust.
    registered: bool,
    /// It never changes, whatever the name does.
    #[schema(value_type = String, example = "3f9a1c0b7d2e4a65")]
    id: Text<PlayerId>,
    /// Whether the name is still the made-up one.
    anonymous: bool,
    bot: bool,
    /// Whether their games are listed only to those games' players, unless they are `public`.
    private: bool,
    /// Whether the operator has barred them from starting and joining games.
    suspended: bool,
    #[schema(value_type = String, format = DateTime)]
    created_at: Time,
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
    puzzles: PuzzleRecordView,
}

impl From<PlayerRecord> for PlayerView {
    fn from(record: PlayerRecord) -> Self {
        let player = &record.player;
        let counts = |scope| Counts::from(record.tally(scope));
        let by_rule = rules::Rule::ALL.map(|rule| (rule.into(), counts(Scope::Under(rule))));
        Self {
            name: player.identity.name.to_string(),
            registered: player.registered,
            id: Text(player.id()),
            anonymous: player.anonymous,
            bot: player.bot,
            private: player.identity.private,
            suspended: player.suspended,
            created_at: Time(player.created_at),
            total: counts(Scope::All),
            vs_people: counts(Scope::VsPeople),
            vs_ai: counts(Scope::VsAi),
            as_black: counts(Scope::As(rules::Color::Black)),
            as_white: counts(Scope::As(rules::Color::White)),
            by_rule: by_rule.into_iter().filter(|(_, counts)| counts.games > 0).collect(),
            streak: Streak { current_wins: record.streak.current, best_wins: record.streak.best },
            ratings: record
                .ratings
                .iter()
                .map(|(&rule, &rating)| (rule.into(), rating.into()))
                .collect(),
            puzzles: record.puzzles.into(),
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
    game: String,
    #[schema(value_type = String, format = DateTime)]
    at: Time,
}

impl From<RatingChange> for RatingChangeView {
    fn from(RatingChange { rule, rating, game, at }: RatingChange) -> Self {
        Self { rule: rule.into(), rating, game, at: Time(at) }
    }
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct RatingsQuery {
    /// Only the changes under this rule.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    pub rule: Option<Rule>,
    /// How many items a page holds; 20 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<i64>>,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct LeaderboardQuery {
    /// `wins` if left out. Only `rating` cannot be inflated by playing guests.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    sort: Option<Sort>,
    /// Ranks by the games under this rule. Ratings are freestyle's if it is left out.
    #[serde(default, deserialize_with = "word")]
    #[param(inline)]
    rule: Option<Rule>,
    /// How many items a page holds; 20 if left out.
    #[serde(default, deserialize_with = "digits")]
    #[param(inline)]
    pub limit: Option<Limit>,
    /// The `next` of the page before.
    #[serde(default, deserialize_with = "text")]
    #[param(value_type = Option<String>)]
    pub cursor: Option<Cursor<Standing>>,
}

#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
enum Sort {
    Wins,
    Games,
    Rating,
}

impl LeaderboardQuery {
    pub fn ranking(&self) -> Ranking {
        let rule = self.rule.map(Into::into);
        match self.sort.unwrap_or(Sort::Wins) {
            Sort::Wins => Ranking::Wins(rule),
            Sort::Games => Ranking::Games(rule),
            Sort::Rating => Ranking::Rating(rule.unwrap_or_default()),
        }
    }
}
