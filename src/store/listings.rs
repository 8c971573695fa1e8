//! The lists of games: one for each player, and one that anyone sees.

use std::collections::HashMap;

use gomoku_rules::{Rule, Seat};

use super::{
    Result, Store, StoreError,
    games::{self, player_key},
    sql::{Connection, Sql, sql},
};
use crate::model::{Game, GameFilter, GameId, Holder, Name, Page, Paging, Status, Verdict};

const EVERYONE: &str = "";

impl Store {
    /// The games that match `filter` and that `viewer` may see listed, newest first.
    pub async fn games(
        &self,
        filter: &GameFilter,
        viewer: Option<&Name>,
        paging: &Paging<i64>,
    ) -> Result<Page<Game, i64>> {
        let owners = match &filter.player {
            Some(player) => vec![player.key()],
            None => viewer.map(Name::key).into_iter().chain([EVERYONE]).collect(),
        };
        let mut select = sql!("SELECT seq, id FROM games WHERE seq IN (");
        for (index, owner) in owners.into_iter().enumerate() {
            select.push(if index == 0 { "" } else { " UNION " }).push("SELECT game FROM (");
            push_list(&mut select, owner, filter, viewer.map(Name::key), paging);
            select.push(") AS list");
        }
        select.push(") ORDER BY seq DESC LIMIT ").bind(paging.rows());

        let parse =
            |(seq, id): (i64, String)| Ok((seq, id.parse().map_err(StoreError::unreadable)?));
        let listed = self.pool.fetch(select).await?.into_iter().map(parse);
        let Page { items: ids, next } = paging.page::<GameId>(listed.collect::<Result<_>>()?);
        let rows: HashMap<_, _> =
            games::rows(&self.pool, ids.iter().copied()).await?.into_iter().collect();
        let items = ids.iter().filter_map(|id| rows.get(id)).map(games::GameRow::decode);
        let skip = |error: &StoreError| tracing::error!(%error, "a game is left out of a list");
        Ok(Page { items: items.filter_map(|game| game.inspect_err(skip).ok()).collect(), next })
    }
}

fn push_list(
    select: &mut Sql,
    owner: &str,
    filter: &GameFilter,
    viewer: Option<&str>,
    paging: &Paging<i64>,
) {
    select.push("SELECT game FROM listings WHERE owner = ").bind(owner);
    if viewer != Some(owner) {
        select.push(" AND accepted AND (shown").filter(" OR opponent = ", viewer).push(")");
    }
    let opponent = filter.opponent.as_ref().map(Name::key);
    if opponent.is_some() && opponent != viewer {
        select.push(" AND opponent_accepted");
    }
    select
        .filter(" AND opponent = ", opponent)
        .filter(" AND outcome = ", filter.verdict.map(verdict_name))
        .filter(" AND status = ", filter.status.map(status_name))
        .filter(" AND rule = ", filter.rule.map(Rule::name))
        .filter(" AND counted = ", filter.counted)
        .filter(" AND game < ", paging.after)
        .push(" ORDER BY game DESC LIMIT ")
        .bind(paging.rows());
}

/// Enters a stored game in its lists, or brings its entries up to date.
pub async fn write(db: &mut Connection<'_>, game: &Game) -> Result<()> {
    if game.imported && !game.public {
        return Ok(());
    }
    // Nobody can put a player's name before the public by challenging them.
    let challenge = game.holders.iter().any(|holder| matches!(holder, Holder::Invited(_)));
    let shown = game.public && !challenge || game.status() == Status::Finished;
    let players =
        Seat::ALL.into_iter().filter_map(|seat| Some((player_key(game, seat)?, Some(seat))));
    for (owner, seat) in players.chain(shown.then_some((EVERYONE, None))) {
        let upsert = sql!(
            "INSERT INTO listings
                 (owner, game, status, rule, counted, outcome, opponent, shown, accepted, opponent_accepted)
             VALUES ($1, (SELECT seq FROM games WHERE id = $2), $3, $4, $5, $6, $7, $8, $9, $10)
             ON CONFLICT (owner, game) DO UPDATE SET status = $3, counted = $5, outcome = $6,
                 opponent = $7, shown = $8, accepted = $9, opponent_accepted = $10",
            owner,
            game.id.to_string(),
            status_name(game.status()),
            game.play.position().rule().name(),
            game.is_counted(),
            seat.and_then(|seat| game.verdict(seat)).map(verdict_name),
            seat.and_then(|seat| player_key(game, !seat)),
            shown,
            seat.is_none_or(|seat| game.holder(seat).is_seated()),
            seat.is_none_or(|seat| game.holder(!seat).is_seated()),
        );
        db.execute(upsert).await?;
    }
    Ok(())
}

const fn status_name(status: Status) -> &'static str {
    match status {
        Status::Waiting => "waiting",
        Status::Playing => "playing",
        Status::Finished => "finished",
        Status::Aborted => "aborted",
    }
}

const fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Win => "win",
        Verdict::Loss => "loss",
        Verdict::Draw => "draw",
    }
}
