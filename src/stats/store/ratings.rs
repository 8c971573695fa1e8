//! Ratings and their history.

use gomoku_rules::{Rule, Timestamp};

use crate::{
    db::{self, Connection, Database, Page, Paging, Row, Sql, sql},
    players::PlayerId,
    stats::{Competitor, GameResult, Rating, rating::RatingChange},
};

/// Newest first.
pub async fn history(
    db: &Database,
    player: PlayerId,
    rule: Option<Rule>,
    paging: &Paging<i64>,
) -> db::Result<Page<RatingChange, i64>> {
    let mut select =
        sql!("SELECT seq, rule, rating, game, at FROM rating_changes WHERE player = $1", player);
    select.filter(" AND rule = ", rule.map(Rule::name)).filter(" AND seq < ", paging.after);
    select.push(" ORDER BY seq DESC LIMIT ").bind(paging.rows());

    let mut changes = Vec::new();
    for row in db.fetch(select).await? {
        let change = RatingChange {
            rule: row.parse("rule")?,
            rating: row.get("rating")?,
            game: row.get("game")?,
            at: Timestamp::from_millis(row.get("at")?),
        };
        changes.push((row.get("seq")?, change));
    }
    Ok(paging.page(changes))
}

/// Rates a game that has just ended, and gives each side's change. The caller holds the locks on its players.
pub async fn update(db: &mut Connection<'_>, result: &GameResult) -> db::Result<[f64; 2]> {
    let mut before = [Rating::default(); 2];
    for (rating, side) in before.iter_mut().zip(result.sides) {
        *rating =
            current(side.competitor, result.rule, async |select| db.fetch(select).await).await?;
    }
    let mut changes = [0.0; 2];
    for (index, side) in result.sides.into_iter().enumerate() {
        if let Competitor::Player(player) = side.competitor {
            let after = before[index].after(side.result, before[1 - index]);
            save(db, player, after, result).await?;
            changes[index] = after.value - before[index].value;
        }
    }
    Ok(changes)
}

async fn save(
    db: &mut Connection<'_>,
    player: PlayerId,
    rating: Rating,
    result: &GameResult,
) -> db::Result<()> {
    let upsert = sql!(
        "INSERT INTO ratings (player, rule, rating, deviation, volatility, games, sort_key)
         VALUES ($1, $2, $3, $4, $5, $6, (SELECT sort_key FROM tallies WHERE player = $1 AND scope = $2))
         ON CONFLICT (player, rule) DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = $6",
        player,
        result.rule.name(),
        rating.value,
        rating.deviation,
        rating.volatility,
        rating.games,
    );
    db.execute(upsert).await?;
    let history = sql!(
        "INSERT INTO rating_changes (player, rule, rating, game, at) VALUES ($1, $2, $3, $4, $5)",
        player,
        result.rule.name(),
        rating.value,
        result.game.as_str(),
        result.ended_at.millis(),
    );
    db.execute(history).await.map(drop)
}

pub async fn current(
    competitor: Competitor,
    rule: Rule,
    fetch: impl AsyncFnOnce(Sql) -> db::Result<Vec<Row>>,
) -> db::Result<Rating> {
    let player = match competitor {
        Competitor::Player(player) => player,
        Competitor::Ai(level) => return Ok(Rating::of_ai(level)),
        Competitor::Nameless => return Ok(Rating::default()),
    };
    let select = sql!(
        "SELECT rating, deviation, volatility, games AS rated_games FROM ratings WHERE player = $1 AND rule = $2",
        player,
        rule.name(),
    );
    fetch(select).await?.first().map_or(Ok(Rating::default()), rating)
}

pub(super) fn rating(row: &Row) -> db::Result<Rating> {
    Ok(Rating {
        value: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("rated_games")?,
    })
}
