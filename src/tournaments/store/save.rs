//! Writes one version of a tournament, and all that goes with it.

use std::collections::BTreeSet;

use super::{Document, receipts, status_word};
use crate::{
    db::{Connection, Rollback, Sql, Write, sql},
    games::TournamentId,
    http::idempotency::IdempotencyKey,
    jobs::NewJob,
    players::{self, PlayerId},
    tournaments::{MAX_UNFINISHED, Tournament},
};

pub struct Save {
    /// It changes one row, unless another version has got in first.
    row: Sql,
    /// The organiser, if the tournament is new.
    founder: Option<PlayerId>,
    links: Vec<Sql>,
    receipt: Option<Sql>,
    jobs: Vec<NewJob>,
}

/// What got in first.
pub enum Conflict {
    NewerVersion,
    /// A twin of the request, whose receipt is kept.
    Repeat,
    /// The organiser's other tournaments.
    TooManyTournaments,
}

impl Save {
    /// `new` follows `old`, or is a new tournament.
    pub fn new(
        old: Option<&Tournament>,
        new: &Tournament,
        key: Option<IdempotencyKey>,
        jobs: Vec<NewJob>,
    ) -> Self {
        let header = &new.header;
        let organiser = header.organiser.as_ref().map(|organiser| organiser.id);
        let progress = new.progress();
        let count = |count| i64::try_from(count).unwrap_or(i64::MAX);
        let row = sql!(
            if old.is_some() {
                "UPDATE tournaments SET version = $2, organiser = $3, public = $4, status = $5, round = $6,
                     entrants = $7, created_at = $8, updated_at = $9, settings = $10, document = $11
                 WHERE id = $1 AND version = $2 - 1"
            } else {
                "INSERT INTO tournaments
                     (id, version, organiser, public, status, round, entrants, created_at, updated_at, settings, document)
                 VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)"
            },
            header.id.to_string(),
            header.version,
            organiser,
            header.settings.public,
            status_word(progress.status),
            count(progress.round),
            count(progress.entrants),
            header.created_at.millis(),
            header.updated_at.millis(),
            serde_json::json!(header.settings).to_string(),
            Document::text_of(new),
        );

        let before: BTreeSet<_> = old.into_iter().flat_map(Tournament::players).collect();
        let after: BTreeSet<_> = new.players().collect();
        let came = after.difference(&before).map(|&player| link(header.id, player));
        let left = before.difference(&after).map(|&player| unlink(header.id, player));
        Self {
            row,
            founder: organiser.filter(|_| old.is_none()),
            links: came.chain(left).collect(),
            receipt: key.map(|key| receipts::insert(&key, header.id, header.updated_at)),
            jobs,
        }
    }
}

impl Write for Save {
    type Output = ();
    type Conflict = Conflict;

    async fn apply(&self, db: &mut Connection<'_>) -> Result<(), Rollback<Conflict>> {
        if let Some(organiser) = self.founder {
            limit_tournaments(db, organiser).await?;
        }
        if db.execute(self.row.clone()).await? != 1 {
            return Err(Rollback::Conflict(Conflict::NewerVersion));
        }
        for link in &self.links {
            db.execute(link.clone()).await?;
        }
        if let Some(receipt) = &self.receipt
            && db.execute(receipt.clone()).await? != 1
        {
            return Err(Rollback::Conflict(Conflict::Repeat));
        }
        Ok(NewJob::insert_all(db, &self.jobs).await?)
    }
}

async fn limit_tournaments(
    db: &mut Connection<'_>,
    organiser: PlayerId,
) -> Result<(), Rollback<Conflict>> {
    // Tournaments that are made together are then counted in turn.
    players::store::lock(db, organiser).await?;
    let unfinished = sql!(
        "SELECT seq FROM tournaments WHERE organiser = $1 AND status <> 'finished'",
        organiser
    );
    if db.fetch(unfinished).await?.len() >= usize::from(MAX_UNFINISHED) {
        return Err(Rollback::Conflict(Conflict::TooManyTournaments));
    }
    Ok(())
}

fn link(id: TournamentId, player: PlayerId) -> Sql {
    sql!(
        "INSERT INTO tournament_players (player, tournament) SELECT $2, seq FROM tournaments WHERE id = $1",
        id.to_string(),
        player
    )
}

/// Takes the tournament off the player's list.
pub fn unlink(id: TournamentId, player: PlayerId) -> Sql {
    sql!(
        "DELETE FROM tournament_players WHERE player = $2 AND tournament = (SELECT seq FROM tournaments WHERE id = $1)",
        id.to_string(),
        player
    )
}
