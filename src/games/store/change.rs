//! Writes what one command does to the games, and all that follows from it.

use std::sync::Arc;

use gomoku_rules::{Seat, Timestamp};

use super::{Receipt, Snapshot, listings, outbox, undone};
use crate::{
    db::{Connection, Rollback, Write, sql},
    games::{Game, Holder, MAX_CHALLENGES},
    jobs::{NewJob, Queue, TooManyJobs},
    players, stats,
};

#[derive(Default)]
pub struct Change {
    pub revised: Option<Revision>,
    pub created: Option<Arc<Snapshot>>,
    /// The answer to keep for a repeat.
    pub receipt: Option<Receipt>,
    pub job: Option<NewJob>,
    /// Tells a tournament that its game has ended.
    pub report: Option<NewJob>,
    /// The store sets it.
    pub outbox: Option<Queue>,
}

/// A game as it was loaded, and as it is to be.
pub struct Revision {
    pub old: Arc<Snapshot>,
    pub new: Arc<Snapshot>,
}

/// What got in first.
#[derive(Debug, Clone, Copy)]
pub enum Conflict {
    /// Another change to the game.
    NewerVersion,
    /// A twin of the request, whose receipt is kept.
    Repeat,
    /// A new guest's namesake, or the registration of one, whom nobody may now seat without their consent.
    Guest,
    /// The challenger's other challenges to the same player.
    TooManyChallenges,
    /// The client's other jobs, which fill its share of the queue.
    TooManyJobs,
}

impl From<TooManyJobs> for Conflict {
    fn from(_: TooManyJobs) -> Self {
        Self::TooManyJobs
    }
}

type Written = Result<(), Rollback<Conflict>>;

impl Write for Arc<Change> {
    /// The revised game, as it is stored.
    type Output = Option<Arc<Snapshot>>;
    type Conflict = Conflict;

    /// Locks are always taken in this order, so that PostgreSQL cannot deadlock: the game, the
    /// players, then the receipt.
    async fn apply(&self, db: &mut Connection<'_>) -> Result<Self::Output, Rollback<Conflict>> {
        let revised = match &self.revised {
            Some(revision) => Some(revision.update(db).await?),
            None => None,
        };
        if let Some(game) = &self.created {
            insert(db, game).await?;
        }
        if let Some(receipt) = &self.receipt {
            let answered = &receipt.answer.game;
            let stored = revised.as_ref().filter(|revised| revised.id == answered.id);
            receipt.insert(db, stored.unwrap_or(answered)).await?;
        }
        if let Some(job) = &self.job {
            job.insert::<Conflict>(db).await?;
        }
        let mut milestones = Vec::new();
        if let Some((Revision { old, .. }, new)) = self.revised.as_ref().zip(revised.as_ref()) {
            milestones.extend(outbox::jobs(self.outbox.as_ref(), Some(old), new));
        }
        if let Some(game) = &self.created {
            milestones.extend(outbox::jobs(self.outbox.as_ref(), None, game));
        }
        NewJob::insert_all(db, &milestones).await?;
        NewJob::insert_all(db, self.report.as_slice()).await?;
        Ok(revised)
    }
}

impl Change {
    /// The revision, if it and a receipt are all that there is to write, as with an ordinary move.
    pub(super) fn as_progress(&self) -> Option<&Revision> {
        match self {
            Self { revised: Some(revision), created: None, job: None, .. }
                if revision.is_only_progress() =>
            {
                Some(revision)
            }
            _ => None,
        }
    }
}

impl Revision {
    pub(super) fn undoes_a_step(&self) -> bool {
        !self.new.play.steps().starts_with(self.old.play.steps())
    }

    /// Whether it leaves the lists and the records alone, as an ordinary move does.
    fn is_only_progress(&self) -> bool {
        self.old.status() == self.new.status() && self.old.holders == self.new.holders
    }

    /// Gives the game as it is stored, which may have gained the changes in its players' ratings.
    async fn update(&self, db: &mut Connection<'_>) -> Result<Arc<Snapshot>, Rollback<Conflict>> {
        let Self { old, new } = self;
        let update = sql!(
            "UPDATE games SET version = $3, deadline = $4, document = $5 WHERE id = $1 AND version = $2",
            old.id.to_string(),
            old.version,
            new.version,
            new.deadline().map(Timestamp::millis),
            new.document.as_str(),
        );
        if db.execute(update).await? == 0 {
            return Err(Rollback::Conflict(Conflict::NewerVersion));
        }
        undone::insert(db, vec![self]).await?;
        if self.is_only_progress() {
            return Ok(Arc::clone(new));
        }
        if old.holders != new.holders {
            let newcomers = new.holders.iter().filter(|holder| !old.holders.contains(holder));
            add_guests(db, newcomers.collect(), new.updated_at).await?;
        }
        // A player who accepts a challenge is in the row already.
        if old.holders.each_ref().map(Holder::id) != new.holders.each_ref().map(Holder::id) {
            let seat = sql!(
                "UPDATE games SET player_1 = $2, player_2 = $3 WHERE id = $1",
                new.id.to_string(),
                new.holder(Seat::One).id(),
                new.holder(Seat::Two).id(),
            );
            db.execute(seat).await?;
        }
        listings::write(db, new).await?;
        if old.play.outcome().is_none()
            && let Some(result) = new.result()
        {
            let rating_changes = Some(stats::store::count(db, &result).await?);
            if new.rated {
                let rated = Snapshot::new(Game { rating_changes, ..Game::clone(new) });
                db.execute(sql!(
                    "UPDATE games SET document = $2 WHERE id = $1",
                    new.id.to_string(),
                    rated.document.as_str()
                ))
                .await?;
                return Ok(rated);
            }
        }
        Ok(Arc::clone(new))
    }
}

async fn insert(db: &mut Connection<'_>, game: &Snapshot) -> Written {
    add_guests(db, game.holders.iter().collect(), game.created_at).await?;
    let insert = sql!(
        "INSERT INTO games (id, version, deadline, document, player_1, player_2, created_by)
         VALUES ($1, $2, $3, $4, $5, $6, $7)",
        game.id.to_string(),
        game.version,
        game.deadline().map(Timestamp::millis),
        game.document.as_str(),
        game.holder(Seat::One).id(),
        game.holder(Seat::Two).id(),
        game.created_by.as_ref().map(|maker| maker.id),
    );
    db.execute(insert).await?;
    listings::write(db, game).await?;
    limit_challenges(db, game).await
}

async fn limit_challenges(db: &mut Connection<'_>, game: &Game) -> Written {
    for seat in Seat::ALL {
        if let Holder::Invited(target) = game.holder(seat)
            && let Holder::Registered(challenger) | Holder::Guest(challenger) = game.holder(!seat)
        {
            // Challenges that come together are then counted in turn.
            players::store::lock(db, challenger.id).await?;
            if listings::open_challenges(db, target.id, challenger.id).await?
                > MAX_CHALLENGES.into()
            {
                return Err(Rollback::Conflict(Conflict::TooManyChallenges));
            }
        }
    }
    Ok(())
}

async fn add_guests(db: &mut Connection<'_>, holders: Vec<&Holder>, now: Timestamp) -> Written {
    let guests = holders.into_iter().filter_map(|holder| match holder {
        Holder::Guest(guest) => Some(guest),
        _ => None,
    });
    if players::store::add_guests(db, guests.collect(), now).await? {
        Ok(())
    } else {
        Err(Rollback::Conflict(Conflict::Guest))
    }
}
