//! Changes and erases accounts. One commit does all that shows, and a job does the rest.

use super::{
    Accounts, Password,
    error::{Error, Result},
    store::{
        self,
        players::{Erase, Privacy, Unchanged, Update},
    },
};
use crate::{
    db,
    jobs::{Job, NewJob, Queue},
    players::{self, Identity, Name, PlayerId},
    puzzles,
    shares::ClientId,
    stats::{self, PlayerRecord},
};

/// How many players are erased, and how many relisted, at once. Most take no time, and need not wait for one who does.
const CONCURRENCY: usize = 2;

/// What a player may change of their own account.
pub struct OwnChanges {
    pub name: Option<Name>,
    pub password: Option<Password>,
    pub current_password: Option<Password>,
    pub private: Option<bool>,
}

impl Accounts {
    pub(super) async fn change_own(
        &self,
        client: ClientId,
        player: &Identity,
        changes: OwnChanges,
    ) -> Result<PlayerRecord> {
        // An app that signs people in by name must be the one to say whose each name is.
        if changes.name.as_ref().is_some_and(|name| *name != player.name)
            && !self.policy.open_registration
        {
            return Err(Error::RegistrationClosed);
        }
        let privacy = changes
            .private
            .map(|private| Privacy { private, relisting: job_for(&self.relistings, player.id) });
        let mut update = Update { name: changes.name, privacy, ..Update::of(player.id) };
        if let Some(password) = changes.password {
            if store::players::password_hash(&self.db, player.id).await?.is_some() {
                let current = changes.current_password.ok_or(Error::WrongCredentials)?;
                self.check_password(client, &player.name, Some(player.id), current).await?;
            }
            update.password_hash = Some(self.hasher.hash(client, password).await?);
        }
        let record = self.update(player, update).await?;
        self.relistings.wake();
        Ok(record)
    }

    pub(super) async fn update(&self, player: &Identity, update: Update) -> Result<PlayerRecord> {
        let name = update.name.clone().unwrap_or_else(|| player.name.clone());
        match self.db.write(update).await? {
            Ok(()) => Ok(self.stats.record_of(player.id).await?),
            Err(Unchanged::NameTaken) => Err(Error::NameTaken(name)),
            Err(Unchanged::Erased) => Err(players::Error::NotFound(player.name.to_string()).into()),
        }
    }

    pub(super) async fn erase(&self, player: PlayerId) -> Result<()> {
        let Ok(()) = self.db.write(Erase { player, job: job_for(&self.erasures, player) }).await?;
        self.players.announce_revocation(player);
        self.erasures.wake();
        Ok(())
    }

    pub(super) async fn run_upkeep_jobs(&self) {
        let erase = async |job: &Job| -> Result<()> {
            let player = player_of(job)?;
            self.games.erase(player).await?;
            self.tournaments.erase(player).await?;
            puzzles::store::erase(&self.db, player).await?;
            Ok(stats::store::erase(&self.db, player).await?)
        };
        let relist =
            async |job: &Job| -> Result<()> { Ok(self.games.relist(player_of(job)?).await?) };
        tokio::join!(
            self.erasures.run(CONCURRENCY, erase),
            self.relistings.run(CONCURRENCY, relist)
        );
    }
}

/// It is charged to the player, who so has one at most in each queue.
fn job_for(queue: &Queue, player: PlayerId) -> NewJob {
    queue.job(ClientId(player.0), player.to_string())
}

fn player_of(job: &Job) -> db::Result<PlayerId> {
    job.payload.parse().map_err(db::Error::unreadable)
}
