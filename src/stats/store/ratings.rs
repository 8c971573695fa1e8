//! Ratings and their history.

use gomoku_rules::{Rule, Timestamp};

use super::{
    IS_LISTED,
    bands::{Moves, band},
    tallies,
};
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

/// A rating, and the band that it is counted in.
#[derive(Clone, Copy, Default)]
struct Banded {
    rating: Rating,
    band: Option<i64>,
}

pub async fn current(db: &Database, competitor: Competitor, rule: Rule) -> db::Result<Rating> {
    Ok(load(competitor, rule, async |select| db.fetch(select).await).await?.rating)
}

/// Rates a game that has just ended, and gives each side's change. The caller holds the locks on
/// its players, and gives the key of each that is listed.
pub(super) async fn update(
    db: &mut Connection<'_>,
    game: &GameResult,
    sort_keys: &[Option<String>; 2],
) -> db::Result<[f64; 2]> {
    let mut before = [Banded::default(); 2];
    for (banded, side) in before.iter_mut().zip(game.sides) {
        *banded = load(side.competitor, game.rule, async |select| db.fetch(select).await).await?;
    }
    let mut changes = [0.0; 2];
    let mut moves = Moves::default();
    for (index, side) in game.sides.into_iter().enumerate() {
        let Competitor::Player(player) = side.competitor else { continue };
        let sort_key = sort_keys[index].as_deref();
        let old = before[index];
        let rating = old.rating.after(side.result, before[1 - index].rating);
        let new = Banded { rating, band: band(rating, sort_key.is_some()) };
        save(db, player, sort_key, new, game).await?;
        if old.band.is_some() != new.band.is_some() {
            tallies::relist(db, player).await?;
        }
        moves.add(game.rule, old.band, new.band);
        changes[index] = rating.value - old.rating.value;
    }
    moves.write(db).await?;
    Ok(changes)
}

/// Gives the player's ratings the sort key and bands that their account now calls for.
pub(super) async fn relist(db: &mut Connection<'_>, player: PlayerId) -> db::Result<Moves> {
    let mut update =
        sql!("UPDATE ratings SET sort_key = (SELECT key FROM players WHERE id = $1 AND ", player);
    update.push(IS_LISTED).push(
        ") WHERE player = $1
         RETURNING rule, rating, deviation, volatility, games AS rated_games, band, sort_key",
    );
    let mut moves = Moves::default();
    for row in db.fetch(update).await? {
        let rule: Rule = row.parse("rule")?;
        let old: Option<i64> = row.get("band")?;
        let new = band(rating(&row)?, row.get::<Option<&str>>("sort_key")?.is_some());
        if new != old {
            let update = sql!(
                "UPDATE ratings SET band = $3 WHERE player = $1 AND rule = $2",
                player,
                rule.name(),
                new
            );
            db.execute(update).await?;
            moves.add(rule, old, new);
        }
    }
    Ok(moves)
}

async fn save(
    db: &mut Connection<'_>,
    player: PlayerId,
    sort_key: Option<&str>,
    Banded { rating, band }: Banded,
    game: &GameResult,
) -> db::Result<()> {
    let upsert = sql!(
        "INSERT INTO ratings (player, rule, rating, deviation, volatility, games, band, sort_key, best)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $3)
         ON CONFLICT (player, rule) DO UPDATE
         SET rating = $3, deviation = $4, volatility = $5, games = $6, band = $7,
             best = CASE WHEN $3 > ratings.best THEN $3 ELSE ratings.best END",
        player,
        game.rule.name(),
        rating.value,
        rating.deviation,
        rating.volatility,
        rating.games,
        band,
        sort_key,
    );
    db.execute(upsert).await?;
    let history = sql!(
        "INSERT INTO rating_changes (player, rule, rating, game, at) VALUES ($1, $2, $3, $4, $5)",
        player,
        game.rule.name(),
        rating.value,
        game.game.as_str(),
        game.ended_at.millis(),
    );
    db.execute(history).await.map(drop)
}

async fn load(
    competitor: Competitor,
    rule: Rule,
    fetch: impl AsyncFnOnce(Sql) -> db::Result<Vec<Row>>,
) -> db::Result<Banded> {
    let player = match competitor {
        Competitor::Player(player) => player,
        Competitor::Ai(strength) => {
            return Ok(Banded { rating: Rating::of_ai(strength), band: None });
        }
        Competitor::Nameless => return Ok(Banded::default()),
    };
    let select = sql!(
        "SELECT rating, deviation, volatility, games AS rated_games, band FROM ratings
         WHERE player = $1 AND rule = $2",
        player,
        rule.name(),
    );
    let Some(row) = fetch(select).await?.pop() else { return Ok(Banded::default()) };
    Ok(Banded { rating: rating(&row)?, band: row.get("band")? })
}

pub(super) fn rating(row: &Row) -> db::Result<Rating> {
    Ok(Rating {
        value: row.get("rating")?,
        deviation: row.get("deviation")?,
        volatility: row.get("volatility")?,
        games: row.get("rated_games")?,
    })
}
