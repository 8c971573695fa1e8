//! Ratings and their history.

use gomoku_rules::{Rule, Seat, Timestamp};

use super::{
    Result, Store, StoreError,
    games::player_key,
    sql::{Connection, sql},
};
use crate::model::{Game, Name, Page, Paging, Rating, RatingChange};

impl Store {
    /// Newest first.
    pub async fn rating_changes(
        &self,
        name: &Name,
        rule: Option<Rule>,
        paging: &Paging<i64>,
    ) -> Result<Page<RatingChange, i64>> {
        let mut select = sql!(
            "SELECT seq, rule, rating, game, at FROM rating_changes WHERE player = $1",
            name.key()
        );
        select.filter(" AND rule = ", rule.map(Rule::name)).filter(" AND seq < ", paging.after);
        select.push(" ORDER BY seq DESC LIMIT ").bind(paging.rows());
        let change = |(seq, rule, rating, game, at): (i64, String, f64, String, i64)| {
            let rule = rule.parse().map_err(StoreError::unreadable)?;
            let game = game.parse().map_err(StoreError::unreadable)?;
            Ok((seq, RatingChange { rule, rating, game, at: Timestamp::from_millis(at) }))
        };
        Ok(paging
            .page(self.pool.fetch(select).await?.into_iter().map(change).collect::<Result<_>>()?))
    }
}

/// Rates a game that has just ended. The caller holds the locks on its players.
pub async fn update(db: &mut Connection<'_>, game: &Game) -> Result<()> {
    let rule = game.play.position().rule().name();
    let before = [current(db, game, Seat::One).await?, current(db, game, Seat::Two).await?];
    for seat in Seat::ALL {
        let Some((key, verdict)) = player_key(game, seat).zip(game.verdict(seat)) else { continue };
        let rating = before[seat.index()].after(verdict, before[(!seat).index()]);
        let upsert = sql!(
            "INSERT INTO ratings (player, rule, rating, deviation, volatility, games)
             VALUES ($1, $2, $3, $4, $5, $6)
             ON CONFLICT (player, rule) DO UPDATE SET rating = $3, deviation = $4, volatility = $5, games = $6",
            key,
            rule,
            rating.value,
            rating.deviation,
            rating.volatility,
            rating.games,
        );
        db.execute(upsert).await?;
        let history = sql!(
            "INSERT INTO rating_changes (player, rule, rating, game, at) VALUES ($1, $2, $3, $4, $5)",
            key,
            rule,
            rating.value,
            game.id.to_string(),
            game.updated_at.millis(),
        );
        db.execute(history).await?;
    }
    Ok(())
}

async fn current(db: &mut Connection<'_>, game: &Game, seat: Seat) -> Result<Rating> {
    if let Some(level) = game.holder(seat).ai_level() {
        return Ok(Rating::of_ai(level));
    }
    let select = sql!(
        "SELECT rating, deviation, volatility, games FROM ratings WHERE player = $1 AND rule = $2",
        player_key(game, seat),
        game.play.position().rule().name(),
    );
    let rating =
        |(value, deviation, volatility, games)| Rating { value, deviation, volatility, games };
    Ok(db.fetch(select).await?.pop().map(rating).unwrap_or_default())
}
