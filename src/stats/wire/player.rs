//! Records and ratings as JSON.

use std::collections::BTreeMap;

use gomoku_rules as rules;
use serde::Serialize;
use utoipa::ToSchema;

use crate::{
    http::{
        json::{Text, Time},
        words::Rule,
    },
    players::PlayerId,
    stats::{
        puzzles::PuzzleRecord,
        rating::RatingChange,
        record::{PlayerRecord, RatingRecord, Scope, Tally},
    },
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
#[schema(as = Rating, example = json!({"rating": 1662.3, "deviation": 290.3, "games": 1, "provisional": true, "best": 1662.3, "rank": null}))]
struct RatingView {
    rating: f64,
    deviation: f64,
    /// How many rated games it rests on.
    games: i64,
    /// Whether the deviation is still above 110.
    provisional: bool,
    /// The highest that any game has left it.
    best: f64,
    /// One more than the number of ranked players with a higher rating. It is null while the
    /// rating is provisional, and for an anonymous or suspended player.
    #[schema(required)]
    rank: Option<i64>,
}

impl From<RatingRecord> for RatingView {
    fn from(RatingRecord { current: rating, best, rank }: RatingRecord) -> Self {
        Self {
            rating: rating.value,
            deviation: rating.deviation,
            games: rating.games,
            provisional: rating.is_provisional(),
            best,
            rank,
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
    /// Only on a month's leaderboard: the games that it counts.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    month: Option<Counts>,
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
            month: record.month.map(Counts::from),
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
