//! Writes the `results` table, which has a row for each counted game of each player.

use gomoku_rules::{OpeningName, Reason};

use super::count::Entry;
use crate::{
    db::{Sql, Value, sql},
    stats::{Competitor, GameResult, PlayerResult, calendar::Month},
};

pub fn insert(game: &GameResult, entries: &[Entry<'_>]) -> Option<Sql> {
    if entries.is_empty() {
        return None;
    }
    let mut insert = sql!(
        "INSERT INTO results (game, created_at, month, plies, rated, rule, reason, opening,
             player, opponent, ai_level, result, color)
         SELECT seq, $2, $3, $4, $5, $6, $7, $8, sides.* FROM games, (",
        game.game.as_str(),
        game.created_at.millis(),
        Month::of(game.created_at).number(),
        i64::try_from(game.plies).unwrap_or(i64::MAX),
        game.rated,
        game.rule.name(),
        reason_name(game.reason),
        game.opening.map(OpeningName::code),
    );
    insert.values(entries.iter().map(side)).push(") AS sides WHERE id = $1");
    Some(insert)
}

fn side(entry: &Entry<'_>) -> [Value; 5] {
    let (opponent, ai_level) = match entry.opponent {
        Competitor::Player(opponent) => (Some(opponent), None),
        Competitor::Ai(strength) => (None, Some(i64::from(strength.level().get()))),
        Competitor::Nameless => (None, None),
    };
    let result = match entry.side.result {
        PlayerResult::Win => "win",
        PlayerResult::Loss => "loss",
        PlayerResult::Draw => "draw",
    };
    let color = entry.side.color.to_string();
    [entry.player.into(), opponent.into(), ai_level.into(), result.into(), color.into()]
}

const fn reason_name(reason: Reason) -> &'static str {
    match reason {
        Reason::Five => "five",
        Reason::NoMoves => "no_moves",
        Reason::Resignation => "resignation",
        Reason::Agreement => "agreement",
        Reason::Timeout => "timeout",
        Reason::Recorded => "recorded",
    }
}
